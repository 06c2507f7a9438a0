"""Every message at its largest, against Discord's limits and its OpenAPI document."""

import pytest

from bot.chat.text import with_text_suits
from bot.games import new_games
from bot.games.users import User, ensure_player
from bot.games.view import named_plays
from bot.kinds import Kind
from bot.store.records.games import Outcome
from bot.table.status import status
from bot.table.words import alt_text, text_table, unseen
from solitaire.deals import LAST_DEAL, deal
from solitaire.history import History
from solitaire.lines import MOVE_LIMIT
from solitaire.moves import DRAW
from solitaire.solver import Difficulty
from tests.standin.limits import units
from tests.standin.spec import problems
from tests.support.posts import manager, posts
from tests.support.room import open_room
from tests.support.tables import table_of
from tests.support.winning import WINNING_MOVES, WON_DEAL

pytestmark = pytest.mark.slow


WON = History(((), WINNING_MOVES))
LONGEST_NAMES = ["*" * 32, "@/" * 16, "😀" * 32, "ش_" * 16, "龘" * 32]


def assert_all_fit(room):
    for request in room.env.http_requests:
        if request.json is not None:
            assert problems(request.method, request.path, request.json) == []


async def test_boards_and_posts_fit_with_1000_entrants_who_have_the_longest_names(tmp_path):
    async with open_room(f"sqlite:///{tmp_path}/games.db", "2026-03-27T12:00Z") as room:
        asker = room.player(LONGEST_NAMES[0])
        # Only a member of the server is crowned, and only after five days.
        members = [room.player(LONGEST_NAMES[1]) for _ in range(12)]
        march = [(f"2026-03-{day}T12:00Z", 12) for day in range(27, 32)]
        for day, entrants in [*march, ("2026-04-01T12:00Z", 1_000)]:
            await room.new_day(day)
            async with room.services.database.writing() as db:
                for number in range(entrants):
                    name = LONGEST_NAMES[number % 5 if number > 12 else 1]
                    user = User(number + 1, name, server_id=room.server.id)
                    if entrants == 12:
                        user = User(members[number].id, name, server_id=room.server.id)
                    player = await ensure_player(room.services, db, user)
                    await new_games.begin(
                        room.services, db, player, Kind.DAILY, WON_DEAL, history=WON
                    )
        await asker.slash("settings", display="text", autoplay=False)
        result = await (await (await asker.slash("daily")).tap("Draw")).give_up()
        assert "1,001" in result.text
        await result.tap("Share")
        board = await (await asker.slash("leaderboard", board="daily")).tap("Next")
        assert "Page 2 of 101" in board.text
        await manager(room).slash("announce", hour=0)
        await room.run_jobs()
        assert "260,000 points" in posts(asker)[0].text
        assert_all_fit(room)


async def test_stats_history_and_the_export_fit_with_1000_past_games(tmp_path):
    async with open_room(f"sqlite:///{tmp_path}/games.db") as room:
        ann = room.player(LONGEST_NAMES[2])
        async with room.services.database.writing() as db:
            player = await ensure_player(room.services, db, User(ann.id, "Ann"))
            for _ in range(1_000):
                await new_games.begin(room.services, db, player, Kind.DAILY, WON_DEAL, history=WON)
                room.clock.advance(days=1)
        stats = await ann.slash("stats")
        assert "Games: **1,000** · Wins: **1,000**" in stats.text
        assert "Page 2 of 100" in (await (await stats.tap("History")).tap("Older")).text
        export = await (await ann.slash("settings", display="text")).tap("Export my data")
        assert len(export.file) < 10 * 2**20
        await ann.slash("stats")
        assert_all_fit(room)


async def test_every_screen_of_a_game_fits(room, ann):
    await (await ann.slash("help")).tap("Strategy")
    table = await (await ann.slash("practice", deal=str(LAST_DEAL), public=True)).tap("Hint")
    await table.tap("Unseen")
    await table.type("*" * 4_000)
    await ann.suggestions("3" * 100)
    ended = await (await table.type("d" * 40)).give_up()
    await (await (await ended.tap("Review")).tap("Replay")).tap("Post it here")
    assert_all_fit(room)


def test_the_wordiest_table_fits_in_a_message_and_its_alt_text():
    opening = deal(WON_DEAL)
    table = table_of(
        opening.after_all([DRAW] * 63).layout,
        kind=Kind.PRACTICE,
        deal=LAST_DEAL,
        difficulty=Difficulty.HARD,
        last=named_plays(opening, [DRAW] * 63) + named_plays(opening, WINNING_MOVES)[-1:] * 12,
        moves=MOVE_LIMIT + 200,
        outcome=Outcome.DEAD,
        notice="x" * 250,
    )
    words = status(table) + text_table(table.layout) + unseen(opening.layout)
    assert units(with_text_suits(words)) <= 2_000 - 100
    assert units(alt_text(table.layout)) <= 1_024
