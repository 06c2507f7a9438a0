"""Redraws the docs' pictures by playing the real bot: `make pictures`. It needs Chromium."""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright, expect

from bot.demo.page import keep_time, open_page
from solitaire.deals import deal
from solitaire.moves import write_moves
from solitaire.solver import play_plain
from tests.support import habit
from tests.support.browser import CHROMIUM, QUIET
from tests.support.puzzles import hard_puzzle
from tests.support.room import open_room
from tests.support.winning import WINNING_MOVES

HERE = Path(__file__).parent
MOVES_SHOWN = 125
LOST_DEAL = 8
# A day of January: the try that solved its puzzle, if one did, and the cards up in its game.
MONTH = {
    2: (1, 0), 3: (2, 30), 4: (1, 0), 5: (1, 104), 6: (1, 55), 7: (3, 0), 9: (None, 20),
    10: (2, 0), 11: (1, 70), 12: (1, 104), 13: (1, 40), 15: (2, 0), 16: (1, 85), 17: (1, 0),
}  # fmt: skip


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
        picture = message.locator("img").last
        await expect(picture).not_to_have_js_property("naturalWidth", 0, timeout=60_000)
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
    await player.slash("settings", autoplay=False)
    table = await player.slash("practice", deal=str(LOST_DEAL))
    lost = await table.type(write_moves(play_plain(deal(LOST_DEAL), seed=LOST_DEAL).moves))
    await lost.tap("Review")
    await photograph(room, player, HERE / "review.png")


async def together(room, player):
    table = await player.slash("together", game="deal")
    friends = [room.player("Ann"), room.player("Bob")]
    for friend in friends * 12:
        room.clock.advance(seconds=2)  # Or the other friend was quicker.
        table = await (await table.seen_by(friend).tap("Hint")).tap("Play it")
    await photograph(room, player, HERE / "together.png")


async def calendar(room, player):
    for day in range(min(MONTH), max(MONTH) + 1):
        await habit.begin_day(room, f"01-{day:02}")
        if day not in MONTH:
            continue
        tries, cards = MONTH[day]
        await player.slash("settings", autoplay=True)
        await (habit.solve(player, tries) if tries else habit.get_stuck(player))
        if cards:
            await player.score(cards)
    await player.slash("settings", autoplay=True)
    await player.slash("puzzle", day="8 Jan")
    await player.move(hard_puzzle().solution)
    await keep_time(room.env, room.clock)
    await player.slash("stats")
    await photograph(room, player, HERE / "calendar.png")


async def main(folder):
    async with open_room(f"sqlite:///{folder}/games.db", "2026-01-01T00:00Z") as room:
        await room.app.client.user.edit(username="Forty Thieves")
        await room.set_daily()
        await room.set_puzzle()
        for scene in (pad, puzzle, review, together, calendar):
            await scene(room, room.player("You"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(scratch))
