"""A database in the second format must open whole in every later release.

On 9 March Ann won the daily and solved the puzzle, and Bob solved it at his second try. On the 10th
Ann beat Bob in a challenge, copied a ranked game to practice, and is on her second try.
Bob is in a lesson and a practice puzzle, and Cy in an open challenge. Di deleted her data.
"""

from datetime import datetime

import pytest

from bot.app import build
from bot.errors import NoGame
from bot.features.account import service as account
from bot.features.challenges import queries as challenges
from bot.features.daily import service as daily
from bot.features.daily_post import service as daily_post
from bot.features.leaderboards import service as leaderboards
from bot.features.play import lines
from bot.features.play import service as play
from bot.games.users import User
from bot.kinds import Kind
from bot.store.records.games import Board, Controls
from bot.store.records.jobs import Work
from solitaire.moves import write_moves
from solitaire.position import Position
from solitaire.solver.puzzle_solving import solve_puzzle
from tests.support.contents import restored
from tests.support.posts import due_jobs
from tests.support.room import Clock, settings_for
from tests.support.stored import position_of, stored_games

SERVER, CHANNEL = 1456074443980800015, 1456074443980800018
ANN, BOB, CY, DI = (
    User(1456074443980800019 + index, name, CHANNEL, SERVER)
    for index, name in enumerate(["Ann", "Bob O'Neil ♠🃏", "Cy", "Di"])
)


@pytest.fixture(params=["sqlite", "postgresql"])
async def services(request, tmp_path):
    clock = Clock(datetime.fromisoformat("2026-03-10T15:00Z"))
    async with (
        restored(2, request.param, tmp_path / "old.db") as url,
        build(settings_for(url), clock) as app,
    ):
        yield app.services


async def test_every_game_is_there_and_replays_to_its_cards(services):
    async with services.database.reading() as db:
        now = services.calendar.now()
        found = [game for it in (ANN, BOB, CY) for game in await stored_games(db, it.id, now)]
    assert [(game.kind, game.outcome, game.tries) for game in found] == [
        ("puzzle", None, 2),
        ("practice", None, 0),
        ("ranked", "gave-up", 0),
        ("challenge-puzzle", "won", 1),
        ("puzzle", "won", 1),
        ("daily", "won", 0),
        ("practice-puzzle", None, 0),
        ("lesson", None, 0),
        ("challenge-puzzle", "gave-up", 0),
        ("puzzle", "won", 2),
        ("challenge", None, 0),
    ]
    assert [position_of(it).layout.cards_up for it in found] == [it.cards_up for it in found]
    assert found[1].source_id == found[2].id


async def test_settings_boards_challenges_and_posts_stand_as_they_were(services):
    assert (await account.settings(services, BOB)).controls is Controls.MOVES
    stars = await leaderboards.standings(services, Board.PUZZLE, "2026-03-09", SERVER)
    assert [(row.entry.name, row.entry.score) for row in stars.rows] == [("Ann", 3), (BOB.name, 2)]
    async with services.database.reading() as db:
        record = await challenges.head_to_head(db, ANN.id, BOB.id, services.calendar.now())
    assert record == (1, 0, 0)
    assert ((await daily_post.schedule_of(services, SERVER)).announcement).hour == 9
    await daily_post.schedule_all(services)
    assert await due_jobs(services, Work.POST) == []
    with pytest.raises(NoGame, match="You had your attempt"):
        await daily.attempt(services, DI, Kind.PUZZLE)


async def test_games_under_way_go_on_from_where_they_were(services):
    table = await daily.attempt(services, ANN, Kind.PUZZLE)
    rest = write_moves(solve_puzzle(Position(table.layout, ())).moves)
    assert (await lines.type_at_table(services, ANN, table.ref, rest)).stars == 2
    table = await lines.type_at_table(services, CY, (await play.current(services, CY)).ref, "d")
    assert (table.layout.stock, table.secret) == (61, True)
