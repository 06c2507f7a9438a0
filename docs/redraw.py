"""Redraws the README's pictures by playing the real bot: `make pictures`. It needs Chromium."""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright, expect

from bot.demo_page import open_page
from solitaire.moves import write_moves
from tests.browser import CHROMIUM, QUIET
from tests.room import open_room
from tests.winning import WINNING_MOVES

HERE = Path(__file__).parent
MOVES_SHOWN = 131


async def photograph(room, player, file):
    preview = open_page(
        room.env, room.channel, viewers=[player.actor], presentation_time=room.clock.now
    )
    async with preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(
            viewport={"width": 640, "height": 1200}, device_scale_factor=2
        )
        await page.goto(preview.url)
        message = page.get_by_role("article").last
        await expect(message.locator("img").last).to_have_js_property("naturalWidth", 1100)
        await message.screenshot(path=file)


async def main(folder):
    async with open_room(f"sqlite:///{folder}/games.db", "2026-01-01T00:00Z") as room:
        await room.app.client.user.edit(username="Forty Thieves")
        await room.set_daily()
        player = room.player("You")
        await player.slash("settings", autoplay=False)
        table = await player.slash("daily")
        table = await table.type(write_moves(WINNING_MOVES[: MOVES_SHOWN - 1]))
        table = await table.type(str(WINNING_MOVES[MOVES_SHOWN - 1]))
        await photograph(room, player, HERE / "table.png")
        won = await table.type(write_moves(WINNING_MOVES[MOVES_SHOWN:]))
        return (await won.tap("Replay")).file


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        (HERE / "replay.gif").write_bytes(asyncio.run(main(scratch)))
