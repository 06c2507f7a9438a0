"""The boards, checked against sums worked out by hand."""

from bot.chat.message import discord_length
from bot.games.users import User, ensure_player
from bot.store import days, scores
from bot.store.records.games import Board
from bot.store.scores import Credit
from solitaire.moves import write_moves
from tests.support.posts import march, played, words_beside_rows
from tests.support.puzzles import hard_puzzle
from tests.support.room import Player
from tests.support.winning import WINNING_LINE, WON_DEAL, moves_until


def rows(screen):
    return screen.board_rows


async def test_every_period_sums_the_points_that_were_earned_in_it(room, ann, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: WON_DEAL - 1)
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


async def test_equal_points_in_a_daily_are_ordered_by_moves_up_to_the_last_card(room, ann, bob):
    cat, dan = room.player("Cat"), room.player("Dan")
    await ann.score(1)
    await bob.slash("daily")
    await bob.move(write_moves(moves_until(1)) + " ddd")
    await cat.slash("daily")
    await cat.move("d" * 11)
    await dan.slash("settings", autoplay=False)
    await dan.slash("daily")
    await dan.move("d")
    assert rows(await dan.slash("leaderboard", board="daily")) == [
        "🥇 Cat · 500 points by move 12",
        "🥈 Ann · 500 points by move 16",
        "🥈 Bob · 500 points by move 16",
        "> ` 4` Dan · 0 points",
    ]
    week = rows(await dan.slash("leaderboard", board="daily", period="week"))
    assert [row[0] for row in week[:3]] == ["🥇"] * 3


async def test_a_board_has_ten_rows_a_page_and_always_the_askers_place(room):
    players = [room.player(f"P{number}") for number in range(13)]
    for player, cards in zip(players, [9, 8, 7, 6, 5, 4, 3, 3, 2, 2, 2, 2, 1], strict=True):
        await player.score(cards)
    first = await players[-1].slash("leaderboard", board="points")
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
    assert rows(await cat.slash("leaderboard", board="points")) == ["Nobody is on this board."]
    assert rows(await visiting.slash("leaderboard", board="points")) == [
        "> 🥇 Annie · 1,000 points"
    ]
    assert (
        rows(await cat.slash("leaderboard", board="points", scope="global"))[0]
        == "🥇 Ann · 1,000 points"
    )

    room.clock.advance(days=90)
    assert len(rows(await bob.slash("leaderboard", board="points"))) == 2
    room.clock.advance(days=1)
    assert rows(await bob.slash("leaderboard", board="points")) == ["> 🥇 Bob · 500 points"]


async def test_the_menus_switch_the_askers_board_and_give_others_their_own(ann, bob):
    await ann.score(1)
    board = await ann.slash("leaderboard", board="points")
    assert not board.private
    daily = await board.tap("Day's game")
    assert daily.message.id == board.message.id
    assert daily.text.startswith("**Day's game · Today · This server")
    monthly = await (await daily.tap("This month")).tap("Global")
    assert monthly.text.startswith("**Day's game · This month · Global")
    copy = await monthly.seen_by(bob).tap("Points")
    assert copy.private
    assert copy.text.startswith("**Points · This month · Global")
    assert "You aren't on this board." in copy.text


async def test_practice_and_undo_never_add_points(ann):
    await (await ann.score(2)).give_up()
    await ann.slash("practice", deal=str(WON_DEAL))
    await (await ann.move(write_moves(moves_until(5)))).tap("Undo")
    await ann.move(WINNING_LINE)
    assert rows(await ann.slash("leaderboard", board="points")) == ["> 🥇 Ann · 1,000 points"]


async def test_a_name_that_automod_blocks_is_left_out(room, ann):
    await ann.score(1)
    room.env.inject_error("POST", "/interactions/*/callback", status=400, code=200000)
    assert rows(await ann.slash("leaderboard", board="points")) == ["> 🥇 A player · 500 points"]


async def test_a_chosen_period_is_kept_across_boards_and_a_default_is_not(ann):
    board = await ann.slash("leaderboard", board="points")
    for choice, heading in [
        ("Puzzle", "Puzzle · Today"),
        ("Points", "Points · All time"),
        ("Today", "Points · Today"),
        ("Day's game", "Day's game · Today"),
        ("Form", "Form · Last 20 games"),
        ("Wins", "Wins · Today"),
        ("All time", "Wins · All time"),
        ("Day's game", "Day's game · All time"),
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
    anns, bobs = (
        await ann.slash("leaderboard", board="points"),
        await bob.slash("leaderboard", board="points"),
    )
    assert "Place **1** of 1: Ann" in anns.message.content
    assert "Not on this board: Bob" in bobs.message.content
    for board in (anns, bobs, await anns.tap("Global"), await bobs.tap("Day's game")):
        assert not board.private
        assert not board.message.embeds
        assert "you" not in board.text.lower()


async def test_a_player_with_a_hidden_name_learns_their_global_place_in_private(room, ann, bob):
    await ann.score(1)
    await bob.score(2)
    await (await ann.slash("settings")).tap("Name on global boards: hidden")
    public = await ann.slash("leaderboard", board="points")
    for board in (
        await ann.slash("leaderboard", board="points", scope="global"),
        await public.tap("Global"),
    ):
        assert board.private
        assert rows(board)[1] == "> 🥈 Anonymous · 500 points"
        assert "Your place: **2** of 2" in board.text
    assert not any("Anonymous" in it.content for it in room.channel.history(viewer=bob.actor))


async def test_with_no_board_it_opens_on_that_of_the_last_game_played_that_counts(room, ann):
    async def heading(**options):
        return (await ann.slash("leaderboard", **options)).text.split("**")[1]

    await room.set_puzzle()
    await ann.slash("daily")  # Looking is not playing.
    assert await heading() == "Points · All time · This server"
    await ann.slash("puzzle")
    await ann.move(hard_puzzle().solution)
    assert await heading() == "Puzzle · Today · This server"
    assert rows(await ann.slash("leaderboard"))[0].startswith("> 🥇 Ann · 3 stars")
    for command, expected in [
        ("daily", "Day's game · Today"),
        ("practice", "Day's game · Today"),
        ("play", "Points · All time"),
    ]:
        await ann.slash(command)
        await ann.move("d")
        assert await heading() == f"{expected} · This server"
    assert await heading(period="week", scope="global") == "Points · This week · Global"


async def test_after_midnight_a_games_button_and_the_command_open_that_games_day(room, ann, bob):
    await bob.score(3)
    table = await ann.score(1)
    await room.new_day("2026-03-11T00:20Z")
    finished = await table.give_up()
    assert "Place **2** of 2 here." in finished.text
    button = f"board-day:daily:{room.services.calendar.today().toordinal() - 1}"
    for board in (await ann.tap_id(button), await ann.slash("leaderboard")):
        assert board.text.startswith("**Day's game · 10 Mar · This server")
        assert len(rows(board)) == 2
        assert words_beside_rows(board.text) <= 40
    assert button in finished.controls.values()
    for choice, heading in [
        ("Global", "Day's game · 10 Mar"),
        ("Puzzle", "Puzzle · 10 Mar"),
        ("Streak", "Streak · Running now"),
        ("Points", "Points · 10 Mar"),
        ("Today", "Points · Today"),
    ]:
        board = await board.tap(choice)
        assert board.text.startswith(f"**{heading} · Global")
    room.clock.set("2026-03-11T01:00Z")
    assert (await ann.slash("leaderboard")).text.startswith("**Day's game · Today")
    room.clock.advance(days=3)
    assert len(rows(await ann.tap_id(button))) == 2


async def test_nobody_is_on_a_board_for_a_game_in_which_they_have_not_acted(ann):
    await (await ann.slash("play")).give_up()
    assert "Place" not in (await (await ann.slash("daily")).give_up()).text
    for board in Board:
        found = await ann.slash("leaderboard", board=board.value)
        assert rows(found) == ["Nobody is on this board."]


async def test_a_solve_with_hints_ranks_after_a_longer_one_without(room, ann, bob):
    today, par = room.services.calendar.today(), hard_puzzle().chosen.par
    await played(ann, today, tries=3, hinted=True)
    await played(bob, today, tries=9)
    async with room.services.database.writing() as db:
        await scores.change(db, bob.id, Credit(Board.PUZZLE, str(today), 1, 2_000))
    assert rows(await ann.slash("leaderboard")) == [
        "🥇 Bob · 1 star in 2,000 moves",
        f"> 🥈 Ann · 1 star in {par} moves, with hints",
    ]


async def test_a_solve_at_par_or_better_is_marked_on_the_days_board_alone(room, ann, bob):
    await room.set_puzzle()
    today, par = room.services.calendar.today(), hard_puzzle().chosen.par
    for player, over in ((ann, 0), (bob, 1), (room.player("Cy"), -1)):
        await played(player, today, tries=1)
        async with room.services.database.writing() as db:
            await scores.change(db, player.id, Credit(Board.PUZZLE, str(today), 3, par + over))
    board = await ann.slash("leaderboard", board="puzzle")
    assert [row.endswith("⛳") for row in rows(board)] == [True, True, False]
    assert "⛳ par or better" in board.text
    assert "⛳" not in (await board.tap("This week")).text


async def test_the_streak_board_lists_only_the_streaks_that_are_running(room, ann, bob):
    async with room.services.database.writing() as db:
        for day in march(10):
            await days.mark_served(db, day)
    await played(ann, *march(10)[-2:])
    await played(bob, *march(5))
    assert rows(await bob.slash("leaderboard", board="streak")) == ["🥇 Ann · 2 days"]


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
