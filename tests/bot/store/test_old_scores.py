"""Scores that the first release earned, under today's rules."""

from contextlib import aclosing, asynccontextmanager
from datetime import datetime

import pytest
from alembic import command
from alembic.config import Config

from bot.app import build
from bot.features.account import exports as account_exports
from bot.features.account import service as account
from bot.features.leaderboards import service as leaderboards
from bot.features.play import service as play
from bot.features.stats import service as stats
from bot.games import playing
from bot.games.users import User
from bot.store.database import Database
from bot.store.records.games import Board
from bot.store.upgrade import migrating
from solitaire.moves import DRAW
from tests.support.room import Clock, settings_for

ANN = User(1, "Ann")
OPENING = "4-f 6-f"
"""The two safe cards of deal 4."""
PLAYER = "INSERT INTO players VALUES (1, 'Ann', true, 'classic', 'text', true, 0, NULL, 0)"
POINTS = "INSERT INTO scores VALUES (1, 'points', 'all', {}, 0)"


def game(minute, cards, history, outcome="'gave-up'", kind="ranked"):
    when = f"'2026-03-01 12:{minute:02}:00.000000'"
    return (
        f"INSERT INTO games VALUES ('game{minute}', 1, '{kind}', '4', {cards}, '2026-03-01',"
        f" {when}, {when}, 0, {outcome}, NULL, NULL, NULL, false, false, false, '{history}')"
    )


@pytest.fixture
def upgraded(database_url):
    """Opens the bot on a database of the first format that holds the given rows."""

    def to_first_format(db):
        config = Config(attributes={"connection": db})
        config.set_main_option("script_location", "migrations:.")
        command.upgrade(config, "1")

    @asynccontextmanager
    async def opened(*rows):
        async with aclosing(Database(database_url)) as database, migrating(database) as db:
            await db.run_sync(to_first_format)
            for row in (PLAYER, *rows):
                await db.exec_driver_sql(row)
        clock = Clock(datetime.fromisoformat("2026-03-02T12:00Z"))
        async with build(settings_for(database_url), clock) as app:
            yield app.services

    return opened


async def test_form_is_filled_from_the_last_20_finished_ranked_games(upgraded):
    played = [game(minute, cards=minute, history=",d") for minute in range(1, 22)]
    unplayed = game(22, 2, OPENING)
    others = [game(23, 50, ",d", kind="daily"), game(24, 50, ",d", outcome="NULL")]
    async with upgraded(*played, unplayed, *others) as services:
        assert (await stats.stats(services, ANN, ANN.id)).form == 500 * sum(range(3, 22))


@pytest.mark.parametrize(("history", "listed"), [("", 0), (",d", 1)])
async def test_a_score_of_nothing_is_kept_only_where_its_player_acted(upgraded, history, listed):
    spans = ("all", "2026-03", "2026-W09", "2026-03-01")
    played = [(board, span) for board in (Board.POINTS, Board.DAILY) for span in spans]
    opened = [(Board.DAILY, "2026-02-28"), (Board.POINTS, "2026-02")]
    zeros = [
        f"INSERT INTO scores VALUES (1, '{it}', '{span}', 0, 0)" for it, span in played + opened
    ]
    async with upgraded(game(1, 0, history, kind="daily"), game(2, 0, history), *zeros) as services:
        for boards, entrants in [([*played, (Board.FORM, "all")], listed), (opened, 0)]:
            for board in boards:
                assert (await leaderboards.standings(services, *board, None)).entrants == entrants


async def test_an_opening_that_was_credited_stands_and_is_not_credited_again(upgraded):
    unplayed = [game(1, 2, OPENING), game(2, 2, OPENING, outcome="NULL")]
    async with upgraded(*unplayed, POINTS.format(2_000)) as services:
        assert (await stats.stats(services, ANN, ANN.id)).points == 2_000
        table = await playing.move(services, ANN, (await play.ranked(services, ANN)).ref, DRAW)
        await playing.give_up(services, ANN, table.ref)
        found = await stats.stats(services, ANN, ANN.id)
        assert (table.layout.points, found.points, found.form) == (1_000, 2_000, 1_000)
        await account.delete(services, ANN)
        assert await account_exports.export_file(services, ANN, 10**6) is None
