"""A database in the fourth format opens whole. It is the third's, upgraded and played on."""

import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from bot.app import build
from bot.features.account import service as account
from bot.features.daily_post import service as daily_post
from bot.features.play import service as play
from bot.features.stats.service import stats
from bot.games import playing
from bot.games.users import User
from bot.kinds import Kind
from bot.store.records.jobs import Work
from solitaire.moves import DRAW
from tests.support.contents import contents, restore, restored
from tests.support.posts import due_jobs
from tests.support.room import Clock, settings_for
from tests.support.stored import stored_games

SERVER, CHANNEL = 1456074443980800017, 1456074443980800020
ANN = User(1456074443980800022, "Ann", CHANNEL, SERVER)
GUS = User(1456074443980800621, "Gus", CHANNEL, SERVER)
HAL = User(1456074443980800628, "Hal", CHANNEL, SERVER)


@pytest.fixture(params=["sqlite", "postgresql"])
async def url(request, tmp_path):
    async with restored(4, request.param, tmp_path / "old.db") as url:
        yield url


@pytest.fixture
async def services(url):
    async with build(settings_for(url), Clock(datetime.fromisoformat("2026-03-01T12:45Z"))) as app:
        yield app.services


@pytest.mark.usefixtures("services")
async def test_every_table_has_rows_and_keeps_them(url, tmp_path):
    opened = {name: rows.total() for name, rows in (await contents(url)).items()}
    restore(4, file := tmp_path / "untouched.db")
    with closing(sqlite3.connect(file)) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        stored = {it: db.execute(f"SELECT count(*) FROM {it}").fetchone()[0] for (it,) in tables}
    del stored["alembic_version"]
    assert all(stored.values())
    assert {name: opened[name] for name in stored} == stored


async def test_a_graded_game_goes_on_with_its_players_settings(services):
    settings = await account.settings(services, GUS)
    assert (settings.display, settings.level) == ("spoken", "easy")
    table = await play.current(services, GUS)
    assert (table.kind, table.difficulty, table.layout.stock) == (Kind.RANKED, "easy", 61)
    assert (await playing.move(services, GUS, table.ref, DRAW)).layout.stock == 60


async def test_streaks_and_a_try_that_was_started_over_stand(services):
    assert [(await stats(services, it, it.id)).streak for it in (ANN, HAL)] == [6, 1]
    async with services.database.reading() as db:
        games = await stored_games(db, HAL.id, services.calendar.now())
    assert [str(it.last_try) for it in games if it.kind is Kind.PUZZLE] == [",4-1"]


async def test_the_work_that_was_due_still_is_and_no_other(services):
    await daily_post.schedule_all(services)
    due = {work: keys for work in Work if (keys := await due_jobs(services, work))}
    assert due == {
        Work.POST_EDIT: [f"{SERVER} 2026-03-01"],
        Work.CARD_EDIT: ["vZZ_-NunkgdK"],
        Work.TABLE_EDIT: ["c8_jnxAlpPWM"],
    }
