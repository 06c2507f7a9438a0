"""Redraws the README's pictures by playing the real bot: `make pictures`. It needs Chromium."""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright, expect

from bot.demo.page import open_page
from solitaire.deals import deal
from solitaire.moves import write_moves
from solitaire.solver import play_plain
from tests.browser import CHROMIUM, QUIET
from tests.puzzles import hard_puzzle
from tests.room import open_room
from tests.winning import WINNING_MOVES

HERE = Path(__file__).parent
MOVES_SHOWN = 125
LOST_DEAL = 6


async def photograph(room, player, file):
    preview = open_page(
        room.env, room.channel, viewers=[player.actor], presentation_time=room.clock.now
    )
    async with preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(
            viewport={"width": 420, "height": 1200}, device_scale_factor=2
        )
        await page.clock.set_fixed_time(room.clock.now)
        await page.goto(preview.url)
        message = page.get_by_role("article").last
        await expect(message.locator("img").last).to_have_js_property(
            "naturalWidth", 1100, timeout=60_000
        )
        await message.screenshot(path=file)


async def pad(room, player):
    await player.slash("settings", autoplay=False)
    table = await player.slash("daily")
    table = await table.type(write_moves(WINNING_MOVES[: MOVES_SHOWN - 1]))
    await table.type(str(WINNING_MOVES[MOVES_SHOWN - 1]))
    await photograph(room, player, HERE / "table.png")


async def puzzle(room, player):
    table = await player.slash("puzzle")
    await table.type(hard_puzzle().solution.split()[0])
    await photograph(room, player, HERE / "puzzle.png")


async def review(room, player):
    table = await player.slash("practice", deal=str(LOST_DEAL))
    lost = await table.type(write_moves(play_plain(deal(LOST_DEAL), seed=1).moves))
    await lost.tap("Review")
    await photograph(room, player, HERE / "review.png")


async def main(folder):
    async with open_room(f"sqlite:///{folder}/games.db", "2026-01-01T00:00Z") as room:
        await room.app.client.user.edit(username="Forty Thieves")
        await room.set_daily()
        await room.set_puzzle()
        for scene in (pad, puzzle, review):
            await scene(room, room.player("You"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(scratch))
