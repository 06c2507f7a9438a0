"""`kill -9` at random moments of play, 100 times. Run as `python -m bench.kills`."""

import asyncio
import random
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.brief import size
from bench.stage import LATE
from bot.chat import ids
from bot.clock import ALL_TIME, spans_holding
from bot.store.schema import games, players, scores
from solitaire.moves import DRAW, read_moves, write_moves
from tests.standin.processes import running
from tests.standin.records import reading, settle_dailies, sqlite_url
from tests.standin.server import StandIn
from tests.support.puzzles import hard_puzzle
from tests.support.stored import position_of
from tests.support.winning import WINNING_MOVES

KILLS = size(100, 2)
PLAY_SECONDS = (0.05, 0.5)
RANKED_DRAWS = 12


class Plan(NamedTuple):
    """A game: its first moves are typed as one line, and the others are tapped."""

    command: str
    typed: tuple
    tapped: tuple
    autoplay: bool = False
    gives_up: bool = False

    @property
    def actions(self):
        return [self.typed, *((move,) for move in self.tapped)]


def plans():
    """A random deal is only drawn through, which leaves any scoring to safe cards."""
    daily = Plan("daily", WINNING_MOVES[:LATE], WINNING_MOVES[LATE:])
    solution = read_moves(hard_puzzle().solution)
    puzzle = Plan("puzzle", solution[:1], solution[1:])
    ranked = Plan("play", (DRAW,), (DRAW,) * RANKED_DRAWS, autoplay=True, gives_up=True)
    challenge = Plan("challenge", (DRAW,), (DRAW,) * RANKED_DRAWS, gives_up=True)
    return [daily, daily, puzzle, ranked, challenge]


class Seat:
    """Plays without a pause, and goes on from the last table that it saw after a restart."""

    def __init__(self, discord, plan, shown):
        self._discord, self._plan, self._shown, self._table = discord, plan, shown, None
        self._card = None

    async def play(self):
        # These are what the stand-in raises when it has no bot to send a tap to.
        with suppress(KeyError, ConnectionError):
            while True:
                await self.step()

    async def step(self):
        self._table = await (self._go_on() if self._table else self._begin())
        game_id, revision = self._table.ref
        self._shown[game_id] = self._plan, revision

    async def _begin(self):
        """As a new player, since each has one attempt a day."""
        player = self._discord.player()
        await player.slash("settings", autoplay=self._plan.autoplay)
        if self._plan.command == "challenge":
            table = await self._accept(player)
        else:
            table = await player.slash(self._plan.command)
        return await table.type(write_moves(self._plan.typed))

    async def _accept(self, player):
        """One open challenge serves the whole run."""
        self._card = self._card or await player.slash("challenge", game="deal")
        return await self._card.seen_by(player).tap("Accept")

    async def _go_on(self):
        revision = self._table.ref.revision
        actions = self._plan.actions
        if revision < len(actions):
            return await self._table.move(*actions[revision])
        if revision == len(actions) and self._plan.gives_up:
            return await self._table.press(ids.GIVE_UP(self._table.ref))
        return await self._begin()


def holds(game, plan, revision):
    """Whether a stored game has all that its table showed. Safe cards may follow an action."""
    pairs = zip(plan.actions[:revision], game.history.actions[1:], strict=False)
    kept = sum(stored[: len(played)] == played for played, stored in pairs)
    return game.revision >= revision and kept == len(plan.actions[:revision])


def earnings(game):
    """By the rules, from the moves alone. Each player here has one game, played at one try."""
    layout = position_of(game).layout
    points, won = layout.points * game.history.acted, int(layout.won)
    return {
        "daily": {"points": points, "daily": points, "wins": won, "streak": game.history.acted},
        "challenge": {},
        "puzzle": {"puzzle": 3 * won, "streak": game.tries > 0},
        "ranked": {"points": points, "wins": won, "form": points if game.outcome else 0},
    }[game.kind]


def wrong_scores(played, kept):
    sums = Counter()
    for game in played:
        for board, score in earnings(game).items():
            spans = [ALL_TIME] if board in ("form", "streak") else spans_holding(game.day)
            sums.update({(game.player_id, board, span): score for span in spans})
    # Moves have no times, so a ranked game that passed midnight can't be split into its days.
    split = {
        it.player_id for it in played if it.kind == "ranked" and it.touched_at.date() != it.day
    }
    keys = {it for it in kept.keys() | sums.keys() if it[0] not in split or it[2] == ALL_TIME}
    return sum(kept.get(key, 0) != sums[key] for key in keys)


async def stored(url):
    """The games by their ids, and the scores by player, board and span."""
    async with reading(url) as db:
        played = {game.id: game for game in await db.execute(games.select())}
        rows = await db.execute(scores.select())
        kept = {(it.player_id, it.board, it.span): it.score for it in rows}
        kept |= {
            (it.id, "streak", ALL_TIME): it.streak for it in await db.execute(players.select())
        }
    return played, kept


async def audit(url, shown):
    """Counts the games that lack a shown move, that are ahead of their table, and wrong scores."""
    played, kept = await stored(url)
    return Counter(
        lost=sum(not holds(played[it], *seen) for it, seen in shown.items()),
        ahead=sum(played[it].revision > revision for it, (_, revision) in shown.items()),
        wrong=wrong_scores(played.values(), kept),
    )


async def main(folder):
    url, chance, shown, found = sqlite_url(folder), random.Random(9), {}, Counter()
    await settle_dailies(url)
    async with StandIn(record=False) as discord:
        seats = [Seat(discord, plan, shown) for plan in plans()]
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
    played, _ = await stored(url)
    ended = Counter(f"{it.kind} {it.outcome}" for it in played.values() if it.outcome)
    actions = sum(revision for _, revision in shown.values())
    print(f"{KILLS} kills, over {actions:,} actions in {len(shown)} games")
    print(f"  games that ended: {', '.join(f'{n} {it}' for it, n in sorted(ended.items()))}")
    print(f"  shown moves missing: {found['lost']}")
    print(f"  scores that differ from the sums of the moves: {found['wrong']}")
    print(f"  times a game was found saved but not yet shown: {found['ahead']}")
    return bool(found["lost"] or found["wrong"])


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        sys.exit(asyncio.run(main(Path(name))))
