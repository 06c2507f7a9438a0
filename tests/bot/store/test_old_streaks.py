"""The upgrade counts each streak again, as the bot itself would."""

import random
from contextlib import aclosing
from datetime import date

import pytest
import sqlalchemy as sa

from bot.clock import DAY
from bot.games.streaks import streak_of
from bot.store import games, players
from bot.store.database import Database
from bot.store.upgrade import upgrade
from tests.support.contents import restored

ATTEMPTS = [
    # Kind, history, tries, outcome, and whether the day counts.
    ("daily", ",d", 0, None, True),
    ("daily", "", 0, "gave-up", False),
    ("ranked", ",d", 0, "gave-up", False),
    ("puzzle", ",1-2", 1, "won", True),
    ("puzzle", ",1-2", 1, "gave-up", True),
    ("puzzle", "", 1, "closed", True),
    ("puzzle", ",1-2", 2, None, True),
    ("puzzle", ",1-2", 1, "closed", False),
    ("puzzle", "", 0, "gave-up", False),
    ("practice-puzzle", ",1-2", 1, "won", False),
]
ADD_PLAYER = sa.text(
    "INSERT INTO players (id, name, autoplay, deck, display, named, streak, best_streak)"
    " VALUES (:id, 'P', TRUE, 'classic', 'text', TRUE, 0, 0)"
)
ADD_GAME = sa.text(
    "INSERT INTO games (id, player_id, kind, deal, cards_up, day, started_at, touched_at, revision,"
    ' outcome, "first", undone, unshown, history, tries)'
    " VALUES (:id, :player, :kind, '1', 0, :day, '2026-01-01 00:00:00', '2026-01-01 00:00:00', 1,"
    " :outcome, FALSE, FALSE, FALSE, :history, :tries)"
).bindparams(sa.bindparam("day", type_=sa.Date()))


@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
async def test_old_games_give_the_streaks_that_they_would_give_today(engine, tmp_path):
    chance, counted = random.Random(1), {player: [] for player in range(1, 21)}
    often = ATTEMPTS + ATTEMPTS[:1] * 12
    async with (
        restored(2, engine, tmp_path / "old.db") as url,
        aclosing(Database(url)) as database,
    ):
        async with database.writing() as db:
            await db.execute(ADD_PLAYER, [{"id": player} for player in counted])
            rows = []
            for player, days in counted.items():
                for day in (date(2026, 1, 1) + number * DAY for number in range(30)):
                    kind, history, tries, outcome, counts = chance.choice(often)
                    days += [day] * counts
                    game = {"id": f"{player} {day}", "player": player, "kind": kind, "day": day}
                    rows.append(game | {"history": history, "tries": tries, "outcome": outcome})
            await db.execute(ADD_GAME, rows)
        await upgrade(database)
        async with database.reading() as db:
            for player_id, days in counted.items():
                assert await games.days_played(db, player_id) == days
                assert (await players.find(db, player_id))[0].streak == streak_of(days)
