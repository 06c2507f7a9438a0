"""No streak gets shorter by the upgrade, and the boards agree with `/stats` after it."""

import random
from contextlib import aclosing
from datetime import UTC, date, datetime, time

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from bot.app import build
from bot.clock import ALL_TIME, DAY
from bot.features.leaderboards.service import standings
from bot.features.stats.service import stats
from bot.games.users import User
from bot.store import days, streaks
from bot.store.database import Database
from bot.store.records.games import Board
from bot.store.schema import players
from tests.support.contents import restored
from tests.support.room import Clock, settings_for

ATTEMPTS = [
    # Kind, history, tries, outcome, and whether the day counts.
    ("daily", ",d", 0, None, True),
    ("daily", "", 0, "gave-up", False),
    ("ranked", ",d", 0, "gave-up", False),
    ("puzzle", ",1-2", 1, "won", True),
    ("puzzle", ",1-2", 1, "gave-up", True),
    ("puzzle", "", 1, "closed", True),
    ("puzzle", ",1-2", 2, None, True),
    ("puzzle", ",1-2", 1, "closed", True),
    ("puzzle", "", 0, "gave-up", False),
    ("practice-puzzle", ",1-2", 1, "won", False),
]
JANUARY = [date(2026, 1, day) for day in range(1, 32)]
DAY_IS_A_DATE = sa.bindparam("day", type_=sa.Date())
ADD_PLAYER = sa.text(
    "INSERT INTO players (id, name, autoplay, deck, display, named, streak, best_streak)"
    " VALUES (:id, 'P', TRUE, 'classic', 'text', TRUE, 0, 0)"
)
ADD_DEAL = sa.text("INSERT INTO dailies (day, deal) VALUES (:day, '1')").bindparams(DAY_IS_A_DATE)
ADD_GAME = sa.text(
    "INSERT INTO games (id, player_id, kind, deal, cards_up, day, started_at, touched_at, revision,"
    ' outcome, "first", undone, unshown, history, tries)'
    " VALUES (:id, :player, :kind, '1', 0, :day, '2026-01-01 00:00:00', '2026-01-01 00:00:00', 1,"
    " :outcome, FALSE, FALSE, FALSE, :history, :tries)"
).bindparams(DAY_IS_A_DATE)

pytestmark = pytest.mark.parametrize("engine", ["sqlite", "postgresql"])


def to_format_3(db):
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "migrations:.")
    command.upgrade(config, "3")


async def stored_by_release_3(url):
    """Each player's id, streak, the last day that it covers, and their longest streak."""
    async with aclosing(Database(url)) as database, database.writing() as db:
        await db.run_sync(to_format_3)
        its = players.c
        return (
            await db.execute(sa.select(its.id, its.streak, its.streak_day, its.best_streak))
        ).all()


async def check_none_is_shorter(url, today):
    """Compare the streaks with release 3's on the day of the upgrade, and on the next two."""
    before = await stored_by_release_3(url)
    assert any(covered and covered >= today - DAY for _, _, covered, _ in before)
    clock = Clock(datetime.combine(today, time(12), UTC))
    async with build(settings_for(url), clock) as app:
        services = app.services
        for day in (today, today + DAY, today + 2 * DAY):
            clock.now = datetime.combine(day, time(12), UTC)
            async with services.database.writing() as db:
                await days.mark_served(db, day)
            now = {it: await stats(services, User(it, "P"), it) for it, *_ in before}
            for player, length, covered, best in before:
                assert now[player].streak >= (length if covered and covered >= day - DAY else 0)
                assert now[player].best_streak >= best
                own = (await standings(services, Board.STREAK, ALL_TIME, None, 0, player)).own
                assert (own.entry.score if own else 0) == now[player].streak


@pytest.mark.parametrize(
    ("number", "today"), [(1, date(2026, 3, 1)), (2, date(2026, 3, 10)), (3, date(2026, 3, 1))]
)
async def test_no_streak_of_an_old_release_gets_shorter(engine, number, today, tmp_path):
    async with restored(number, engine, tmp_path / "old.db") as url:
        await check_none_is_shorter(url, today)


async def test_a_servers_streak_begins_with_the_days_that_its_members_had_played(engine, tmp_path):
    async with (
        restored(3, engine, tmp_path / "old.db") as url,
        build(settings_for(url)) as app,
        app.services.database.reading() as db,
    ):
        played = await streaks.days_played_in(db, 1456074443980800017)
    assert played == {date(2026, 2, 24) + days * DAY for days in range(6)}


async def test_no_streak_gets_shorter_whatever_was_played(engine, tmp_path):
    chance, counted = random.Random(1), {player: set() for player in range(1, 21)}
    dealt, often = [day for day in JANUARY if day.day not in (9, 20, 21)], ATTEMPTS[:1] * 6
    rows = []
    for player, its_days in counted.items():
        for day in dealt:
            kind, history, tries, outcome, counts = chance.choice(ATTEMPTS + often)
            its_days.update([day] * counts)
            game = {"id": f"{player} {day}", "player": player, "kind": kind, "day": day}
            rows.append(game | {"history": history, "tries": tries, "outcome": outcome})
    async with restored(2, engine, tmp_path / "old.db") as url:
        async with aclosing(Database(url)) as database, database.writing() as db:
            await db.execute(ADD_PLAYER, [{"id": player} for player in counted])
            await db.execute(ADD_DEAL, [{"day": day} for day in dealt])
            await db.execute(ADD_GAME, rows)
        await check_none_is_shorter(url, JANUARY[-1])
        async with aclosing(Database(url)) as database, database.reading() as db:
            assert await streaks.days_played(db, counted) == counted
            assert await days.served(db) & set(JANUARY) == set(dealt)
