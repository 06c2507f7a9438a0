"""`kill -9` at random moments of play, 100 times. Run as `python -m bench.kills`."""

import asyncio
import random
import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.stage import LATE, daily_after
from bot.play.calendar import spans_holding
from bot.store.schema import games, scores
from solitaire.deals import deal
from tests.standin.processes import running
from tests.standin.records import reading, settle_dailies, sqlite_url
from tests.standin.server import StandIn
from tests.winning import WINNING_MOVES

KILLS, SEATS = 100, 4
PLAY_SECONDS = (0.05, 0.5)


class Seat:
    """Wins dailies without a pause, and goes on from the last table that it saw after a restart."""

    def __init__(self, discord, shown):
        self._discord, self._shown, self._table = discord, shown, None

    async def play(self):
        # These are what the stand-in raises when it has no bot to send a tap to.
        with suppress(KeyError, ConnectionError):
            while True:
                await self.step()

    async def step(self):
        self._table = await self._next_table()
        self._shown[self._table.turn[0]] = self._moves_made()

    async def _next_table(self):
        if self._table is None or self._moves_made() == len(WINNING_MOVES):
            return await daily_after(self._discord.player(), LATE)
        return await self._table.move(WINNING_MOVES[self._moves_made()])

    def _moves_made(self):
        return int(re.search(r"(\d+) moves", self._table.text)[1])


async def audit(url, shown):
    """Counts the games that lack a shown move, that are ahead of their table, and wrong scores."""
    async with reading(url) as db:
        played = {game.id: game for game in await db.execute(games.select())}
        kept = {
            (it.player_id, it.board, it.span): it.score for it in await db.execute(scores.select())
        }
    sums = Counter()
    for game in played.values():
        layout = deal(game.deal).after_all(game.history.moves).layout
        earned = {"points": layout.points, "daily": layout.points, "wins": int(layout.won)}
        for span in spans_holding(game.day):
            sums.update({(game.player_id, board, span): it for board, it in earned.items()})
    stored = {game_id: played[game_id].history.moves for game_id in shown}
    return Counter(
        lost=sum(stored[it][:count] != WINNING_MOVES[:count] for it, count in shown.items()),
        ahead=sum(len(stored[it]) > count for it, count in shown.items()),
        wrong=sum(kept.get(key, 0) != sums[key] for key in kept.keys() | sums.keys()),
    )


async def main(folder):
    url, chance, shown, found = sqlite_url(folder), random.Random(9), {}, Counter()
    await settle_dailies(url)
    async with StandIn(record=False) as discord:
        seats = [Seat(discord, shown) for _ in range(SEATS)]
        for _ in range(KILLS):
            async with running(discord, folder):
                # A bot that has just started is slow, and would mostly die before its first move.
                await asyncio.gather(*(seat.step() for seat in seats))
                playing = asyncio.gather(*(seat.play() for seat in seats))
                await asyncio.sleep(chance.uniform(*PLAY_SECONDS))
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
            found += await audit(url, shown)
    taps, wins = (
        sum(it - LATE for it in shown.values()),
        [*shown.values()].count(len(WINNING_MOVES)),
    )
    print(f"{KILLS} kills, over {taps:,} taps in {len(shown)} games, {wins} of them won")
    print(f"  shown moves missing: {found['lost']}")
    print(f"  scores that differ from the sums of the moves: {found['wrong']}")
    print(f"  times a game was found saved but not yet shown: {found['ahead']}")
    return bool(found["lost"] or found["wrong"])


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        sys.exit(asyncio.run(main(Path(name))))
