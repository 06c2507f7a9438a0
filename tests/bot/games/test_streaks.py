"""Which days count for a streak, and which missed days it survives."""

import json
from datetime import date
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.client import Client
from bot.clock import DAY
from bot.features.stats import service as stats
from bot.games import streaks
from bot.games.users import User
from bot.store import days
from tests.support.habit import act, begin_day, draw, get_stuck, solve
from tests.support.puzzles import hard_puzzle
from tests.support.servers import delete_data

START = date(2026, 3, 1)
PATTERNS = st.text("xxx.-", max_size=30)
"""A day is played (x) or missed (.), or the bot was down (-)."""


def days_of(pattern, marks):
    return {START + number * DAY for number, mark in enumerate(pattern) if mark in marks}


def after(pattern):
    """The streak once every day of the pattern has closed."""
    last = START + (len(pattern) - 1) * DAY
    return streaks.streak_of(days_of(pattern, "x"), days_of(pattern, "x."), last)


async def streak(player):
    """The player's streak in `/stats`, which must also be the one on the board."""
    length = (await stats.stats(player.room.services, User(player.id, "P"), player.id)).streak
    rows = (await player.slash("leaderboard", board="streak")).board_rows
    listed = [int(row.split()[-2]) for row in rows if row.startswith(">")]
    assert listed == ([length] if length else [])
    return length


@pytest.mark.parametrize(
    ("pattern", "length"),
    [
        ("xxx", 3),
        ("xxx.", 3),
        ("xxx.x", 4),
        ("xxx..", 0),
        ("xxx..x", 1),
        ("x.xxxxx.", 5),
        ("x.xxxxxx.x", 8),
        ("x.x.x.x", 2),
        ("xxx---x", 4),
        ("xxx.---x", 4),
        ("xxx.--.x", 1),
    ],
)
def test_one_missed_day_in_any_seven_is_forgiven_and_adds_nothing(pattern, length):
    assert after(pattern).length == length


@given(PATTERNS)
def test_a_streak_is_the_longest_run_up_to_now_with_no_two_missed_days_within_seven(pattern):
    runs = (pattern[start:] for start in range(len(pattern) + 1))
    unbroken = (
        run
        for run in runs
        if all(abs(one - other) >= 7 * DAY for one, other in combinations(days_of(run, "."), 2))
    )
    assert after(pattern).length == max(run.count("x") for run in unbroken)


@given(PATTERNS, st.sampled_from(".-"), PATTERNS)
def test_one_more_day_played_never_shortens_a_streak(before, unplayed, since):
    more, fewer = after(f"{before}x{since}"), after(f"{before}{unplayed}{since}")
    assert more.length >= fewer.length
    assert more.best >= fewer.best


@pytest.mark.parametrize(
    ("moved", "verb"),
    [(False, None), (False, "give-up-yes"), (True, None), (True, "start-over")],
)
async def test_a_puzzle_counts_from_its_first_move(room, ann, moved, verb):
    await room.set_puzzle()
    await ann.slash("puzzle")
    if moved:
        await ann.move(hard_puzzle().solution.split()[0])
    if verb:
        await act(ann, verb)
    assert await streak(ann) == moved
    await begin_day(room, "03-11")
    await draw(ann)
    assert await streak(ann) == 1 + moved


async def test_a_day_still_counts_while_a_later_try_is_under_way(room, ann):
    await room.set_puzzle()
    await get_stuck(ann)
    await act(ann, "start-over")
    await ann.move(hard_puzzle().solution.split()[0])
    await begin_day(room, "03-11")
    await draw(ann)
    assert await streak(ann) == 2


async def test_opening_the_days_game_counts_for_nothing_and_both_games_are_one_day(room, ann):
    await room.set_puzzle()
    await ann.slash("daily")
    assert await streak(ann) == 0
    await draw(ann)
    await solve(ann)
    assert await streak(ann) == 1


@pytest.fixture
async def at_risk(room, ann):
    """It is 00:20. Ann has used her forgiven day, and made no move in yesterday's game."""
    await draw(ann)
    await begin_day(room, "03-11")
    for day in ("03-12", "03-13"):
        await begin_day(room, day)
        await draw(ann)
    await begin_day(room, "03-14")
    yesterdays = await ann.slash("daily")
    await begin_day(room, "03-15", "00:20")
    return yesterdays


async def test_a_streak_stands_until_the_day_that_would_keep_it_closes(room, ann, at_risk):
    assert await streak(ann) == 3
    room.clock.set("2026-03-15T01:00Z")
    assert await streak(ann) == 2
    room.clock.set("2026-03-16T01:00Z")
    assert await streak(ann) == 0


@pytest.mark.parametrize(("saved", "length"), [(True, 5), (False, 3)])
async def test_playing_today_first_does_not_break_it_early(room, ann, at_risk, saved, length):
    await draw(ann)
    assert await streak(ann) == 4
    if saved:
        await at_risk.tap("Draw")
    room.clock.set("2026-03-15T01:00Z")
    assert await streak(ann) == length


async def test_days_on_which_the_bot_was_down_are_neither_missed_nor_needed_for_gold(room, ann):
    await begin_day(room, "03-26")
    await solve(ann)
    room.clock.set("2026-03-27T12:00Z")
    await room.set_puzzle()  # The bot chooses each puzzle a day ahead.
    await begin_day(room, "03-31")
    assert await streak(ann) == 1
    await solve(ann)
    assert await streak(ann) == 2
    shown = await ann.slash("stats")
    assert shown.picture.startswith("March 2026: 2 solved. Gold medal.")
    assert not shown.options


@pytest.mark.parametrize(("connected", "length"), [(True, 0), (False, 1)])
async def test_a_day_that_nobody_played_is_missed_only_if_discord_could_be_reached(
    room, ann, monkeypatch, connected, length
):
    await draw(ann)
    monkeypatch.setattr(Client, "connected", connected)
    for _ in range(3):
        room.clock.advance(days=1)
        await room.app.note_running()
    assert await streak(ann) == length


async def test_an_export_has_the_streak_as_it_is_now_and_the_last_day_played(room, ann):
    await draw(ann)
    for day, length in (("03-11", 1), ("03-12", 1), ("03-13", 0)):
        await begin_day(room, day)
        export = json.loads((await ann.tap_id("export")).file)
        assert export["streak"] == {"length": length, "last_day": "2026-03-10", "best": 1}


async def test_the_days_since_a_backup_break_no_streak_and_today_takes_no_attempt(room, ann, bob):
    await draw(ann)
    await begin_day(room, "03-11")
    await begin_day(room, "03-12")  # The backup is made, before Ann has played.
    room.clock.set("2026-03-15T12:00Z")
    async with room.services.database.writing() as db:
        await days.mark_down(db, room.services.calendar.today())
    await begin_day(room, "03-15")
    for command in ("daily", "puzzle"):
        assert "take no more attempts" in (await bob.slash(command)).text
    await begin_day(room, "03-16")
    await draw(ann)
    assert await streak(ann) == 2


@pytest.mark.parametrize("cause", ["restore", "deletion"])
async def test_a_game_that_takes_no_attempt_is_offered_neither_by_its_refusal_nor_by_a_result(
    room, ann, cause
):
    await room.set_puzzle()
    if cause == "deletion":
        await draw(ann)
        await delete_data(ann)
    await ann.slash("puzzle")
    if cause == "restore":
        async with room.services.database.writing() as db:
            await days.mark_down(db, room.services.calendar.today())
        assert "Today's game" not in (await ann.slash("stats")).buttons
    assert list((await ann.slash("daily")).buttons) == ["Practice puzzle", "Ranked game"]
    assert "Today's game" not in (await solve(ann)).buttons


async def test_a_result_has_the_streak_and_the_stars_of_its_own_week(room, ann):
    async def result(day):
        (game,) = (it for it in await ann.games() if it.day.day == day)
        return (await ann.tap_id(f"open:{game.id}")).text

    await ann.slash("daily")
    assert "\n⭐ 0 this week\n" in (await act(ann, "give-up-yes")).text
    for day, tries in (("03-14", 1), ("03-15", 2)):
        await begin_day(room, day)
        await solve(ann, tries)
    await begin_day(room, "03-16", "00:20")
    assert "🔥 2-day streak · ⭐ 5 this week" in await result(15)
    assert "🔥 3-day streak · ⭐ 1 this week" in (await solve(ann, 3)).text
    assert "this week" not in await result(14)
