"""The boards, checked against sums worked out by hand."""

from bot.chat.message import discord_length
from bot.chat.text import name
from bot.features.leaderboards import service as leaderboards
from bot.features.leaderboards.messages import day_standings
from bot.features.play import service as play
from bot.games.users import User, ensure_player
from bot.store import scores
from bot.store.records import Board
from bot.store.scores import Credit
from solitaire.moves import write_moves
from tests.room import Player
from tests.winning import WINNING_LINE, WON_DEAL, moves_until


def rows(screen):
    return screen.board_rows


async def test_every_period_sums_the_points_that_were_earned_in_it(room, ann, monkeypatch):
    monkeypatch.setattr(play, "_random_deal", lambda: WON_DEAL)
    # Thursday 2 April is today. The week began on Monday 30 March.
    for day, cards in [("02-27", 1), ("03-29", 2), ("03-30", 4), ("04-01", 8)]:
        await room.new_day(f"2026-{day}T12:00Z")
        await ann.score(cards)
    await ann.slash("play")
    await room.new_day("2026-04-02T12:00Z")
    await ann.score(16)
    await ann.slash("play")
    await ann.move(WINNING_LINE)
    await ann.slash("practice", deal=str(WON_DEAL))
    await ann.move(WINNING_LINE)

    expected = {
        "all": ("67,500", "15,500", True),
        "today": ("60,000", "8,000", True),
        "yesterday": ("4,000", "4,000", False),
        "week": ("66,000", "14,000", True),
        "month": ("64,000", "12,000", True),
        "last-month": ("3,000", "3,000", False),
    }
    for period, (points, daily, won) in expected.items():
        for scope in ("server", "global"):
            boards = [
                rows(await ann.slash("leaderboard", board=board, period=period, scope=scope))[0]
                for board in ("points", "daily", "wins")
            ]
            assert boards[0] == f"> 🥇 Ann · {points} points"
            assert boards[1].startswith(f"> 🥇 Ann · {daily} points")
            assert boards[2].startswith("> 🥇 Ann · 1 win" if won else "Nobody")
    stats = (await ann.slash("stats")).text.replace("*", "")
    assert "Games: 6 · Wins: 1 (20% of 5 finished)\nPoints: 67,500 · Best: 52,000" in stats


async def test_equal_points_in_a_daily_are_ordered_by_moves_up_to_the_last_card(room, ann, bob):
    cat, dan = room.player("Cat"), room.player("Dan")
    await ann.score(1)
    await bob.slash("daily")
    await bob.move(write_moves(moves_until(1)) + " ddd")
    await cat.slash("daily")
    await cat.move("d" * 11)
    await dan.slash("daily")
    assert rows(await dan.slash("leaderboard", board="daily")) == [
        "🥇 Cat · 500 points in 12 moves",
        "🥈 Ann · 500 points in 16 moves",
        "🥈 Bob · 500 points in 16 moves",
        "> ` 4` Dan · 0 points",
    ]
    week = rows(await dan.slash("leaderboard", board="daily", period="week"))
    assert [row[0] for row in week[:3]] == ["🥇"] * 3


async def test_a_board_has_ten_rows_a_page_and_always_the_askers_place(room):
    players = [room.player(f"P{number}") for number in range(13)]
    for player, cards in zip(players, [9, 8, 7, 6, 5, 4, 3, 3, 2, 2, 2, 2, 1], strict=True):
        await player.score(cards)
    first = await players[-1].slash("leaderboard")
    assert rows(first)[8:] == [
        "` 9` P8 · 1,000 points",
        "` 9` P9 · 1,000 points",
        "⋯",
        "> `13` P12 · 500 points",
    ]
    assert not first.enabled("Previous")
    second = await first.tap("Next")
    assert [row[:8] for row in rows(second)] == ["` 9` P10", "` 9` P11", "> `13` P"]
    assert not second.enabled("Next")


async def test_scores_follow_the_player_and_a_server_lists_its_last_90_days(room, ann, bob):
    await ann.score(2)
    await bob.score(1)
    other, channel = room.add_server()
    user = room.env.create_user("cat", global_name="Cat")
    cat = Player(room, other.add_member(user), channel)
    visiting = Player(room, other.add_member(ann.actor.user, nick="Annie"), channel)
    assert rows(await cat.slash("leaderboard")) == ["Nobody is on this board."]
    assert rows(await visiting.slash("leaderboard")) == ["> 🥇 Annie · 1,000 points"]
    assert rows(await cat.slash("leaderboard", scope="global"))[0] == "🥇 Ann · 1,000 points"

    room.clock.advance(days=90)
    assert len(rows(await bob.slash("leaderboard"))) == 2
    room.clock.advance(days=1)
    assert rows(await bob.slash("leaderboard")) == ["> 🥇 Bob · 500 points"]


async def test_the_menus_switch_the_askers_board_and_give_others_their_own(ann, bob):
    await ann.score(1)
    board = await ann.slash("leaderboard")
    assert not board.private
    daily = await board.tap("Daily")
    assert daily.message.id == board.message.id
    assert daily.text.startswith("**Daily · Today · This server")
    monthly = await (await daily.tap("This month")).tap("Global")
    assert monthly.text.startswith("**Daily · This month · Global")
    copy = await monthly.seen_by(bob).tap("Points")
    assert copy.private
    assert copy.text.startswith("**Points · This month · Global")
    assert "You aren't on this board." in copy.text


async def test_practice_undo_and_replays_never_add_points(ann):
    await (await (await ann.score(2)).give_up()).tap("Replay")
    await ann.slash("practice", deal=str(WON_DEAL))
    await (await ann.move(write_moves(moves_until(5)))).tap("Undo")
    await ann.move(WINNING_LINE)
    assert rows(await ann.slash("leaderboard")) == ["> 🥇 Ann · 1,000 points"]
    assert "Games: **1** · Wins: **0**" in (await ann.slash("stats")).text


async def test_a_name_that_automod_blocks_is_left_out(room, ann):
    await ann.score(1)
    room.env.inject_error("POST", "/interactions/*/callback", status=400, code=200000)
    assert rows(await ann.slash("leaderboard")) == ["> 🥇 A player · 500 points"]


async def test_a_chosen_period_is_kept_across_boards_and_a_default_is_not(ann):
    board = await ann.slash("leaderboard")
    for choice, heading in [
        ("Puzzle", "Puzzle · Today"),
        ("Points", "Points · All time"),
        ("Today", "Points · Today"),
        ("Daily", "Daily · Today"),
        ("Form", "Form · Last 20 games"),
        ("Wins", "Wins · Today"),
        ("All time", "Wins · All time"),
        ("Daily", "Daily · All time"),
    ]:
        board = await board.tap(choice)
        assert board.text.startswith(f"**{heading}")
        assert ("Yesterday" in board.options) == (choice != "Form")
    typed = await ann.slash("leaderboard", board="daily", period="today")
    assert (await typed.tap("Wins")).text.startswith("**Wins · Today")
    posted = await ann.tap_id("board-view:daily:today:global:0:True")
    assert (await posted.tap("Wins")).text.startswith("**Wins · Today · Global")


async def test_a_public_board_is_text_that_is_true_for_every_reader(ann, bob):
    await ann.score(1)
    anns, bobs = await ann.slash("leaderboard"), await bob.slash("leaderboard")
    assert "Place **1** of 1: Ann" in anns.message.content
    assert "Not on this board: Bob" in bobs.message.content
    for board in (anns, bobs, await anns.tap("Global"), await bobs.tap("Daily")):
        assert not board.private
        assert not board.message.embeds
        assert "you" not in board.text.lower()


async def test_a_player_with_a_hidden_name_learns_their_global_place_in_private(room, ann, bob):
    await ann.score(1)
    await bob.score(2)
    await (await ann.slash("settings")).tap("Name on global boards: shown")
    public = await ann.slash("leaderboard")
    for board in (await ann.slash("leaderboard", scope="global"), await public.tap("Global")):
        assert board.private
        assert rows(board)[1] == "> 🥈 Anonymous · 500 points"
        assert "Your place: **2** of 2" in board.text
    assert not any("Anonymous" in it.content for it in room.channel.history(viewer=bob.actor))


async def test_one_days_standings_can_be_cut_short_and_keep_the_players_own_row(room, ann, bob):
    await ann.score(1)
    await bob.score(2)
    await room.player("Cat").score(3)
    day = room.services.calendar.today()
    texts = {}
    for board in (Board.DAILY, Board.PUZZLE):
        found = await leaderboards.of_day(room.services, board, day, room.server.id, ann.id)
        texts[board] = day_standings(board, day, found, name, most_rows=1).replace("*", "")
    assert texts[Board.PUZZLE] == "Standings · 10 Mar\nNobody here has solved it."
    assert [line.split(" in ")[0] for line in texts[Board.DAILY].splitlines()] == [
        "Standings · 10 Mar · 3 players",
        "🥇 Cat · 1,500 points",
        "⋯",
        "> 🥉 Ann · 500 points",
    ]


async def test_a_full_page_of_the_longest_names_and_scores_fits_in_a_message(room):
    asker = room.player("*" * 32)
    await asker.score(1)
    async with room.services.database.writing() as db:
        for number, longest in enumerate(["ش" + "_" * 31, "♠" * 32, "😀" * 32] * 4, 1):
            await ensure_player(room.services, db, User(number, longest, server_id=room.server.id))
            await scores.add(db, number, [Credit(Board.DAILY, "all", 10**9 + number, 2_200)])
    board = await asker.slash("leaderboard", board="daily", period="all")
    assert len(rows(board)) == 12
    assert discord_length(board.text) < 1_600
