"""What each game earns, and on which day."""

from bot.play import starting, turns
from bot.play.visitors import Visitor
from solitaire.moves import write_moves
from tests.room import open_room
from tests.winning import LOSING_LINE, WINNING_MOVES, WON_DEAL, moves_until

TWO_UP_AT_ONCE = 4
"""A deal that opens with two safe cards."""


def deal_ranked(monkeypatch, number):
    monkeypatch.setattr(starting, "_random_deal", lambda: number)


async def score(player, board, period="all"):
    """The player's own result on a board, or None if they aren't on it."""
    rows = (await player.slash("leaderboard", board=board, period=period)).board_rows
    return next((row.split(" · ")[1] for row in rows if row.startswith("> ")), None)


async def test_the_deals_own_cards_earn_points_only_once_the_player_acts(room, ann, monkeypatch):
    deal_ranked(monkeypatch, TWO_UP_AT_ONCE)
    await room.new_day("2026-03-11T12:00Z", TWO_UP_AT_ONCE)
    await (await ann.slash("play")).give_up()
    tables = [await ann.slash("play"), await ann.slash("daily")]
    assert [await score(ann, board, "today") for board in ("points", "daily", "form")] == [
        "0 points"
    ] * 3
    assert "Points: **0** · Best: **0**" in (await ann.slash("stats")).text

    for table in tables:
        await (await (await table.tap("Draw")).tap("Draw")).give_up()
    assert [await score(ann, board, "today") for board in ("points", "daily", "form")] == [
        "2,000 points",
        "1,000 points in 2 moves",
        "1,000 points",
    ]
    assert "Points: **2,000** · Best: **1,000**" in (await ann.slash("stats")).text


async def test_a_ranked_game_counts_on_the_day_of_each_move_and_a_daily_on_its_own(
    database_url, monkeypatch
):
    deal_ranked(monkeypatch, WON_DEAL)
    # Sunday 31 May ends a day, a week and a month in Tokyo, in the middle of a day in UTC.
    async with open_room(database_url, "2026-05-31T23:50+09:00", timezone="Asia/Tokyo") as room:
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
            "yesterday": ["53,500 points", "52,000 points in 244 moves", "1 win"],
            "last-month": in_may,
            "today": in_june,
            "week": in_june,
            "month": in_june,
            "all": ["104,000 points", "52,000 points", "2 wins"],
        }.items():
            assert [await score(ann, it, period) for it in ("points", "daily", "wins")] == expected


async def test_careless_games_raise_points_and_lower_form(ann, monkeypatch):
    async def play(games, cards):
        for _ in range(games):
            table = await starting.ranked(house, visitor)
            table = await turns.type_at_table(
                house, visitor, table.turn, write_moves(moves_until(cards))
            )
            await turns.give_up(house, visitor, table.turn)
        return await score(ann, "points"), await score(ann, "form")

    deal_ranked(monkeypatch, WON_DEAL)
    house, visitor = ann.room.house, Visitor(ann.id, "Ann")
    await ann.slash("settings", autoplay=False)
    assert await play(5, cards=30) == ("75,000 points", "75,000 points")
    assert await play(15, cards=30) == ("300,000 points", "300,000 points")
    assert await play(1, cards=2) == ("301,000 points", "286,000 points")
    assert await play(29, cards=2) == ("330,000 points", "20,000 points")
    assert "Form: **20,000**" in (await ann.slash("stats")).text


async def test_form_counts_only_ranked_games_and_only_when_they_end(ann, monkeypatch):
    deal_ranked(monkeypatch, WON_DEAL)
    await (await ann.score(5)).give_up()
    await (await ann.slash("play")).type(write_moves(moves_until(3)))
    assert await score(ann, "form") is None
    await ann.move(write_moves(WINNING_MOVES[len(moves_until(3)) :]))
    await (await ann.slash("play")).type(LOSING_LINE)
    await (await ann.slash("play")).type(write_moves(moves_until(3)))
    assert await score(ann, "form", "yesterday") == "58,000 points"
