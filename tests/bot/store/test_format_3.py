"""A database in the third format must open whole in every later release.

Fay opened a daily under the first release. Ann and Eve solved February's last five puzzles, and Eve
has left, so Ann has the champions' role. The server speaks German, and excludes Cy.

On 1 March Ann won the daily and solved the puzzle. Bob, who speaks French, solved it with hints,
and caught up on 27 February. He lost a match to Ann, and is playing the rematch. The two share a
table. Cy is practising a review's plan, and Di deleted her data. Discord refused the last edit of
the post, of the shared table and of the card of Cy's challenge.
"""

import sqlite3
from collections import Counter
from contextlib import closing
from datetime import date, datetime, timedelta

import pytest

from bot.app import build
from bot.errors import NoGame
from bot.features.account import service as account
from bot.features.challenges import cards
from bot.features.challenges import service as challenges
from bot.features.daily import service as daily
from bot.features.daily_post import service as daily_post
from bot.features.leaderboards import service as leaderboards
from bot.features.play import lines
from bot.features.server import queries as server_queries
from bot.features.server import settings as server_settings
from bot.features.stats.months import month_played
from bot.features.stats.service import stats
from bot.games import playing, shared_games
from bot.games.users import User
from bot.kinds import Kind
from bot.store import games, jobs
from bot.store.records.challenges import Ending
from bot.store.records.games import Board
from bot.store.records.jobs import Work
from solitaire.moves import DRAW, write_moves
from solitaire.position import Position
from solitaire.solver import Difficulty
from solitaire.solver.puzzle_solving import solve_puzzle
from tests.support.challenges import make_challenge
from tests.support.contents import contents, restore, restored
from tests.support.posts import due_jobs
from tests.support.room import Clock, settings_for
from tests.support.stored import position_of, stored_games

SERVER, CHANNEL, ROLE = 1456074443980800017, 1456074443980800020, 1456074443980800026
ANN, BOB, CY, DI = (
    User(1456074443980800022 + index, name, CHANNEL, SERVER)
    for index, name in enumerate(["Ann", "Bob O'Neil ♠🃏", "Cy", "Di"])
)
EVE_ID, FAY_ID = 1456074443980800027, 1456074443980800421
SHARED_GAME = "c8_jnxAlpPWM"
REMATCH, DECLINED, CYS_CHALLENGE = "jgfanyMGkphS", "YMTg0L_8XLeM", "vZZ_-NunkgdK"


@pytest.fixture(params=["sqlite", "postgresql"])
async def url(request, tmp_path):
    async with restored(3, request.param, tmp_path / "old.db") as url:
        yield url


@pytest.fixture
async def services(url):
    async with build(settings_for(url), Clock(datetime.fromisoformat("2026-03-01T12:30Z"))) as app:
        yield app.services


@pytest.mark.usefixtures("services")
async def test_every_table_has_rows_and_keeps_them(url, tmp_path):
    restore(3, file := tmp_path / "untouched.db")
    with closing(sqlite3.connect(file)) as db:
        tables = {name for (name,) in db.execute("SELECT tbl_name FROM sqlite_master")}
        stored = {
            name: len(db.execute(f"SELECT * FROM {name}").fetchall())
            for name in tables - {"alembic_version", "post_checks"}
        }
    assert all(stored.values())
    opened = await contents(url)
    assert {name: opened[name].total() for name in stored} == stored


async def test_every_game_is_there_and_replays_to_its_cards(services):
    now, players = services.calendar.now(), [ANN.id, BOB.id, CY.id, EVE_ID, FAY_ID]
    async with services.database.reading() as db:
        found = [game for it in players for game in await stored_games(db, it, now)]
    assert Counter(game.kind for game in found) == {
        "puzzle": 13,
        "daily": 7,
        "challenge-puzzle": 6,
        "practice": 3,
        "practice-puzzle": 1,
        "ranked": 1,
        "challenge": 1,
    }
    assert [position_of(it).layout.cards_up for it in found] == [it.cards_up for it in found]
    (copy,) = (game for game in found if game.plan)
    assert position_of(copy).after_all(copy.plan.moves).layout.won


async def test_streaks_hinted_and_late_solves_and_deletions_stand(services):
    assert (await stats(services, ANN, ANN.id)).streak == 6
    stars = await leaderboards.standings(services, Board.PUZZLE, "2026-03-01", SERVER)
    assert [(row.entry.name, row.entry.score) for row in stars.rows] == [("Ann", 3), (BOB.name, 1)]
    february = await month_played(services, BOB.id, date(2026, 2, 1))
    assert february.solved_late == {date(2026, 2, 27)}
    assert (await account.settings(services, BOB)).language == "fr"
    with pytest.raises(NoGame, match="You had your attempt"):
        await daily.attempt(services, DI)


async def test_the_servers_tools_stand_as_they_were_set(services):
    tools = await server_settings.read(services, SERVER)
    assert (tools.language, tools.excluded, tools.post.hour) == ("de", ["Cy"], 9)
    assert (tools.role.role_id, tools.role.given_for) == (ROLE, date(2026, 2, 1))
    async with services.database.reading() as db:
        assert [it.user_id for it in await server_queries.holders(db, SERVER)] == [ANN.id]
    stars = await leaderboards.standings(services, Board.PUZZLE, "2026-02-28", SERVER)
    assert [row.entry.name for row in stars.rows] == ["Ann"]
    await daily_post.schedule_all(services)
    assert await due_jobs(services, Work.POST) == []
    assert await due_jobs(services, Work.POST_EDIT) == [f"{SERVER} 2026-03-01"]


async def test_the_rematch_goes_on_with_its_terms_and_its_tally(services):
    card = await cards.card(services, REMATCH)
    assert (card.round, card.terms.difficulty) == (2, Difficulty.HARD)
    assert card.tally == [("Ann", 1), (BOB.name, 0)]
    table = await challenges.accept(services, BOB, REMATCH)
    rest = write_moves(solve_puzzle(Position(table.layout, ())).moves)
    assert (await lines.type_at_table(services, BOB, table.ref, rest)).outcome == "won"
    assert (await cards.card(services, REMATCH)).closed
    assert (await cards.card(services, DECLINED)).ending is Ending.DECLINED


async def test_cards_that_were_due_stay_so_and_only_unannounced_winners_are(services):
    async def due(work, **later):
        async with services.database.reading() as db:
            now = services.calendar.now() + timedelta(**later)
            return {it.key for it in await jobs.due(db, work, now, 1, [0], [], 10)}

    assert await due(Work.CARD_EDIT) == {CYS_CHALLENGE}
    assert await due(Work.WINNER) == set()
    for work in (Work.CARD_EDIT, Work.WINNER):
        assert await due(work, days=8) == {CYS_CHALLENGE, REMATCH}


async def test_a_new_challenge_is_dealt_the_spare_cards(services, url):
    ((_, number, *_),) = (await contents(url))["spare_cards"]
    made = await make_challenge(services, BOB, Kind.CHALLENGE_PUZZLE, None)
    table = await challenges.accept(services, BOB, made)
    async with services.database.reading() as db:
        assert (await games.find(db, table.ref.game_id)).deal == number


async def test_the_shared_table_is_still_to_be_edited_and_plays_on(services, url):
    assert [it[1] for it in (await contents(url))["jobs"] if it[0] == "table-edit"] == [SHARED_GAME]
    table = await shared_games.with_players(
        services, await shared_games.newest(services, SHARED_GAME)
    )
    assert (table.changed_by, table.layout.stock) == (BOB.name, 59)
    assert (await playing.move(services, CY, table.ref, DRAW)).layout.stock == 58
