"""The first release's database must open whole in every later one, also after a transfer.

Ann won the daily of 28 February, Bob's went dead and Cy's closed. On 1 March Ann is in the middle
of hers, Bob of a public ranked game and Cy of practice. Di began hers, and deleted her data.
"""

import json
from datetime import date, datetime

import pytest

from bot.app import build
from bot.errors import NoGame
from bot.features.account import exports as account_exports
from bot.features.account import service as account
from bot.features.daily import service as daily
from bot.features.daily_post import content as daily_post_content
from bot.features.daily_post import service as daily_post
from bot.features.leaderboards import service as leaderboards
from bot.features.play import lines
from bot.features.play import service as play
from bot.features.review import service as review
from bot.features.stats import service as stats
from bot.features.stats.history import history_page
from bot.games import playing
from bot.games.users import User
from bot.store.records.games import Board, Deck, Display, Preferences
from bot.store.records.jobs import Work
from bot.store.records.servers import Announcement
from solitaire.deals import deal
from solitaire.moves import DRAW, read_moves
from tests.support.contents import restored
from tests.support.posts import due_jobs
from tests.support.room import Clock, settings_for
from tests.support.winning import WINNING_LINE, WINNING_MOVES

SERVER, CHANNEL, ROLE = 1456074443980800013, 1456074443980800016, 1456074456563712024
ANN, BOB, CY, DI = (
    User(1456074443980800017 + index, name, CHANNEL, SERVER)
    for index, name in enumerate(["Ann", "Bob O'Neil ♠🃏", "Cy", "Di"])
)
FEBRUARY = date(2026, 2, 1)


@pytest.fixture(params=["sqlite", "postgresql", "transferred"])
async def url(request, tmp_path):
    async with restored(1, request.param, tmp_path / "old.db") as url:
        yield url


@pytest.fixture
async def services(url):
    async with build(settings_for(url), Clock(datetime.fromisoformat("2026-03-01T15:00Z"))) as app:
        yield app.services


async def test_every_game_is_there_and_replays_to_its_points(services):
    files = [
        await account_exports.export_file(services, player, 10**6) for player in (ANN, BOB, CY)
    ]
    games = [game for file in files for game in json.loads(file.content)["games"]]
    assert [(it["kind"], it["outcome"], it["difficulty"], it["points"]) for it in games] == [
        ("daily", None, None, 500),
        ("ranked", "gave-up", None, 0),
        ("daily", "won", None, 52_000),
        ("ranked", None, None, 0),
        ("practice", "gave-up", "hard", 0),
        ("practice", "gave-up", "easy", 0),
        ("daily", "dead", None, 6_000),
        ("practice", None, None, 500),
        ("daily", "closed", None, 500),
    ]
    assert games[2]["moves"] == WINNING_LINE
    assert games[2]["started_at"].startswith("2026-02-28 12:00:0")
    for game in (it for it in games if it["deal"]):
        end = deal(int(game["deal"])).after_all(read_moves(game["moves"]))
        assert end.layout.points == game["points"]


async def test_every_finished_game_can_be_looked_at_again(services):
    for player in (ANN, BOB, CY):
        listed = (it.table for it in (await history_page(services, player, 0)).games)
        finished = [it for it in listed if it.outcome]
        tables = [(await review.replay(services, player, it.ref)).table for it in finished]
        assert tables
        assert [it.layout.cards_up for it in tables] == [it.layout.cards_up for it in finished]


async def test_players_keep_their_settings_and_streaks(services):
    assert [await account.settings(services, player) for player in (ANN, BOB, CY)] == [
        Preferences(autoplay=False),
        Preferences(False, Deck.CLASSIC, Display.TEXT, named=False),
        Preferences(),
    ]
    record = await stats.stats(services, BOB, ANN.id)
    assert (record.totals, record.streak, record.best_streak) == ((2, 1, 1, 104), 2, 2)


@pytest.mark.parametrize(
    ("board", "span", "server", "rows"),
    [
        (Board.POINTS, "all", None, [("Ann", 52_500), (None, 6_000), ("Cy", 500)]),
        (Board.DAILY, "2026-02-28", SERVER, [("Ann", 52_000), (BOB.name, 6_000), ("Cy", 500)]),
        (Board.WINS, "2026-W09", SERVER, [("Ann", 1)]),
        (Board.STREAK, "all", SERVER, [("Ann", 2), (BOB.name, 1), ("Cy", 1)]),
    ],
)
async def test_the_boards_stand_as_they_were(services, board, span, server, rows):
    found = await leaderboards.standings(services, board, span, server)
    assert [(row.entry.name, row.entry.score) for row in found.rows] == rows


async def test_an_unfinished_daily_can_be_won_and_adds_to_the_old_scores(services):
    table = await daily.attempt(services, ANN)
    assert (table.moves_made, table.secret) == (16, True)
    rest = " ".join(map(str, WINNING_MOVES[16:]))
    assert (await lines.type_at_table(services, ANN, table.ref, rest)).outcome == "won"
    leader, *_ = (await leaderboards.standings(services, Board.POINTS, "all", SERVER)).rows
    assert leader.entry.score == 104_000


async def test_a_ranked_game_and_a_practice_game_go_on_from_where_they_were(services):
    ranked = await play.ranked(services, BOB)
    assert (ranked.public_channel, ranked.layout.stock) == (CHANNEL, 62)
    assert (await playing.move(services, BOB, ranked.ref, DRAW)).layout.stock == 61

    practice = await play.current(services, CY)
    assert (practice.deal, practice.undone) == (10**20, True)
    assert (await playing.undo(services, CY, practice.ref)).layout.stock == 63


async def test_whoever_deleted_their_data_still_has_no_second_attempt(services):
    with pytest.raises(NoGame, match="You had your attempt"):
        await daily.attempt(services, DI)


async def test_the_daily_post_is_kept_up_and_not_sent_again(services):
    assert (await daily_post.schedule_of(services, SERVER)).announcement == Announcement(
        SERVER, CHANNEL, hour=9, role_id=ROLE, crowned=FEBRUARY
    )
    await daily_post.schedule_all(services)
    assert await due_jobs(services, Work.POST) == []
    assert f"{SERVER} 2026-03-01" in await due_jobs(services, Work.POST_EDIT)
    post = (await daily_post.schedule_of(services, SERVER)).todays
    news = await daily_post_content.content_of(services, post)
    assert (news.month, [it.name for it in news.champions[Board.DAILY]]) == (FEBRUARY, ["Ann"])
