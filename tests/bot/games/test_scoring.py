"""What each game earns, and on which day."""

from bot.clock import Period
from bot.features.play import lines
from bot.features.play import service as play
from bot.games import new_games, playing
from bot.games.users import User
from bot.kinds import Kind
from bot.store.records.games import Board
from solitaire.moves import Move, read_moves, write_moves
from solitaire.puzzles import puzzle
from tests.support.puzzles import hard_puzzle
from tests.support.room import open_room
from tests.support.winning import LOSING_LINE, WINNING_MOVES, WON_DEAL, moves_until

TWO_UP_AT_ONCE = 4
"""A deal that opens with two safe cards."""


def deal_ranked(monkeypatch, number):
    monkeypatch.setattr("secrets.randbelow", lambda _: number - 1)


async def score(player, board, period="all"):
    """The player's own result on a board, or None if they aren't on it."""
    rows = (await player.slash("leaderboard", board=board, period=period)).board_rows
    return next((row.split(" · ")[1] for row in rows if row.startswith("> ")), None)


async def solve(player, line=None, tries=1):
    await player.slash("puzzle")
    for _ in range(1, tries):
        table = await player.move(hard_puzzle().solution.split()[0])
        await (await table.tap("Start over")).tap("Yes, start over")
    assert "Solved" in (await player.move(line or hard_puzzle().solution)).text


def roundabout_solution():
    """The solution, with one card moved away and back on the way."""
    moves = read_moves(hard_puzzle().solution)
    for count in range(len(moves)):
        layout = puzzle(hard_puzzle().chosen.number).after_all(moves[:count]).layout
        for away in layout.legal_moves():
            if (back := Move(away.target, away.source)) in layout.after(away).legal_moves():
                return write_moves([*moves[:count], away, back, *moves[count:]])
    raise AssertionError("No move of this puzzle can be taken back.")


async def test_the_deals_own_cards_earn_points_only_once_the_player_acts(room, ann, monkeypatch):
    deal_ranked(monkeypatch, TWO_UP_AT_ONCE)
    await room.new_day("2026-03-11T12:00Z", TWO_UP_AT_ONCE)
    await (await ann.slash("play")).give_up()
    tables = [await ann.slash("play"), await ann.slash("daily")]
    assert [await score(ann, board, "today") for board in ("points", "daily", "form")] == [None] * 3
    stats = await ann.slash("stats")
    assert ("Games" in stats.text, "Chart" in stats.buttons) == (False, False)
    assert "Gave up · not played" in (await stats.tap("History")).text

    for table in tables:
        await (await (await table.tap("Draw")).tap("Draw")).give_up()
    assert [await score(ann, board, "today") for board in ("points", "daily", "form")] == [
        "2,000 points",
        "1,000 points by move 2",
        "1,000 points",
    ]
    chart = await (await ann.slash("stats")).tap("Chart")
    assert "Points: **2,000** · Best: **1,000**" in chart.text


async def test_a_game_that_ends_unplayed_shows_and_promises_no_points(room, ann, bob):
    await room.new_day("2026-03-11T12:00Z", TWO_UP_AT_ONCE)
    for player in (ann, bob):
        await player.slash("settings", display="text")
    table, left = await ann.slash("daily"), await bob.slash("daily")
    assert "1,000 points" in table.text
    asked = await table.tap("Give up")
    assert "it earns no points. There is no second attempt." in asked.text
    assert " 0 points" in (await asked.tap("Yes, give up")).text
    room.clock.advance(days=1)
    closed = await left.tap("Draw")
    assert " 0 points" in closed.text
    assert "your points stand" not in closed.text
    await closed.tap("Continue as practice")
    assert (await bob.games())[0].kind is Kind.PRACTICE


async def test_a_ranked_game_counts_on_the_day_of_each_move_and_a_daily_on_its_own(
    migrated_url, monkeypatch
):
    deal_ranked(monkeypatch, WON_DEAL)
    # Sunday 31 May ends a day, a week and a month in Tokyo, in the middle of a day in UTC.
    async with open_room(migrated_url, "2026-05-31T23:50+09:00", timezone="Asia/Tokyo") as room:
        await room.set_daily()
        ann, rest = room.player("Ann"), write_moves(WINNING_MOVES[len(moves_until(3)) :])
        daily = await ann.score(3)
        ranked = await (await ann.slash("play")).type(write_moves(moves_until(3)))
        room.clock.set("2026-06-01T00:10+09:00")
        for table in (daily, ranked):
            await table.type(rest)

        in_may = ["53,500 points", "52,000 points", "1 win"]
        in_june = ["50,500 points", None, "1 win"]
        for period, expected in {
            "yesterday": ["53,500 points", "52,000 points by move 244", "1 win"],
            "last-month": in_may,
            "today": in_june,
            "week": in_june,
            "month": in_june,
            "all": ["104,000 points", "52,000 points", "2 wins"],
        }.items():
            assert [await score(ann, it, period) for it in ("points", "daily", "wins")] == expected


async def test_careless_games_raise_points_and_lower_form(ann, monkeypatch):
    async def play_ranked(games, cards):
        for _ in range(games):
            table = await play.ranked(services, user)
            table = await lines.type_at_table(
                services, user, table.ref, write_moves(moves_until(cards))
            )
            await playing.give_up(services, user, table.ref)
        return await score(ann, "points"), await score(ann, "form")

    deal_ranked(monkeypatch, WON_DEAL)
    services, user = ann.room.services, User(ann.id, "Ann")
    await ann.slash("settings", autoplay=False)
    assert await play_ranked(5, cards=30) == ("75,000 points", "75,000 points")
    assert await play_ranked(15, cards=30) == ("300,000 points", "300,000 points")
    assert await play_ranked(1, cards=2) == ("301,000 points", "286,000 points")
    assert await play_ranked(29, cards=2) == ("330,000 points", "20,000 points")
    assert "Form: **20,000**" in (await (await ann.slash("stats")).tap("Chart")).text


async def test_a_game_given_up_unplayed_still_lowers_form(ann, monkeypatch):
    deal_ranked(monkeypatch, WON_DEAL)
    monkeypatch.setattr("bot.games.scoring.FORM_GAMES", 1)
    await (await ann.slash("play")).type(LOSING_LINE)
    assert await score(ann, "form") == "6,000 points"
    await (await ann.slash("play")).give_up()
    assert await score(ann, "form") == "0 points"


async def test_form_counts_only_ranked_games_and_only_when_they_end(ann, monkeypatch):
    deal_ranked(monkeypatch, WON_DEAL)
    await (await ann.score(5)).give_up()
    await (await ann.slash("play")).type(write_moves(moves_until(3)))
    assert await score(ann, "form") is None
    await ann.move(write_moves(WINNING_MOVES[len(moves_until(3)) :]))
    await (await ann.slash("play")).type(LOSING_LINE)
    await (await ann.slash("play")).type(write_moves(moves_until(3)))
    assert await score(ann, "form", "yesterday") == "58,000 points"


async def test_a_days_puzzle_board_ranks_by_stars_and_then_by_the_winning_trys_moves(
    room, ann, bob
):
    await room.set_puzzle()
    cat, dan, par = room.player("Cat"), room.player("Dan"), hard_puzzle().chosen.par
    await ann.slash("settings", autoplay=False)
    await solve(ann, roundabout_solution())
    await solve(bob, tries=2)
    await solve(cat)
    await (await dan.slash("puzzle")).give_up()
    assert (await dan.slash("leaderboard", board="puzzle")).board_rows == [
        f"🥇 Cat · 3 stars in {par} moves ⛳",
        f"🥈 Ann · 3 stars in {par + 2} moves",
        f"🥉 Bob · 2 stars in {par} moves ⛳",
    ]
    week = (await dan.slash("leaderboard", board="puzzle", period="week")).board_rows
    assert week == ["🥇 Ann · 3 stars", "🥇 Cat · 3 stars", "🥉 Bob · 2 stars"]


async def test_stars_count_on_the_puzzles_own_day_and_on_no_other_board(room, ann):
    # Tuesday 31 March ends the month. Its puzzle is solved after midnight.
    for day, tries in (("03-29", 3), ("03-30", 2)):
        room.clock.set(f"2026-{day}T12:00Z")
        await room.set_puzzle()
        await solve(ann, tries=tries)
    room.clock.set("2026-03-31T23:50Z")
    await room.set_puzzle()
    late = await ann.slash("puzzle")
    room.clock.set("2026-04-01T00:10Z")
    await late.type(hard_puzzle().solution)

    assert {it: await score(ann, "puzzle", it) for it in map(str, Period)} == {
        "all": "6 stars",
        "today": None,
        "yesterday": f"3 stars in {hard_puzzle().chosen.par} moves ⛳",
        "week": "5 stars",
        "month": None,
        "last-month": "6 stars",
    }
    assert [await score(ann, it) for it in ("points", "daily", "wins", "form")] == [None] * 4
    stats = await ann.slash("stats")
    assert "Puzzles solved: **3** · Stars: **6**\nStreak: **3 days**" in stats.text
    assert "Games" not in stats.text
    assert "**Puzzle 29 Mar** · ⭐ Solved" in (await stats.tap("History")).text


async def test_challenges_and_practice_puzzles_count_nowhere(room, ann):
    await ann.slash("settings", autoplay=False)
    sample = hard_puzzle()
    for kind, number, line in [
        (Kind.CHALLENGE, WON_DEAL, write_moves(WINNING_MOVES)),
        (Kind.CHALLENGE_PUZZLE, sample.chosen.number, sample.solution),
        (Kind.PRACTICE_PUZZLE, sample.chosen.number, sample.solution),
    ]:
        user = User(ann.id, "Ann")
        table = await new_games.start(room.services, user, kind, number)
        assert (await lines.type_at_table(room.services, user, table.ref, line)).outcome == "won"
    assert [await score(ann, it) for it in map(str, Board)] == [None] * len(Board)
    stats = await ann.slash("stats")
    assert stats.text == "**Stats** · Ann\nEach day's puzzle and game will fill this calendar."


async def test_a_share_says_if_the_solve_took_hints(room, ann):
    await room.set_puzzle()
    await ann.slash("puzzle")
    for _ in range(2):
        table = await (await ann.move(hard_puzzle().dead_end)).tap("Start over")
    await table.tap("Hint")
    solved = await ann.move(hard_puzzle().solution)
    assert " · with hints\n" in (await solved.tap("Share")).text


async def test_only_a_solve_at_par_is_marked_on_its_result_and_its_share(room, ann, bob):
    await room.set_puzzle()
    for player, line, marked in (
        (ann, hard_puzzle().solution, True),
        (bob, roundabout_solution(), False),
    ):
        await player.slash("puzzle")
        solved = await player.move(line)
        assert ["⛳" in it.text for it in (solved, await solved.tap("Share"))] == [marked] * 2
