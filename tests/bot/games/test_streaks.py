"""Which days count for a streak, and which missed days it survives."""

from datetime import date
from itertools import pairwise
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat.message import Extras
from bot.clock import DAY
from bot.features.daily.commands import add_next_game
from bot.features.stats import service as stats
from bot.games import playing, streaks
from bot.games.users import User
from bot.store import players
from tests.support.habit import act, begin_day, draw, get_stuck, solve, words
from tests.support.puzzles import hard_puzzle

START = date(2026, 3, 1)


def days_of(pattern):
    return [START + number * DAY for number, mark in enumerate(pattern) if mark == "x"]


def running_after(pattern):
    """The streak once every day of the pattern has closed, by the comparison of the board."""
    streak = streaks.streak_of(days_of(pattern))
    alive = streak.last_day and streak.last_day >= START + (len(pattern) - 1) * DAY
    return streak.length if alive else 0


async def streak(player):
    return (await stats.stats(player.room.services, User(player.id, "P"), player.id)).streak


@pytest.mark.parametrize(
    ("pattern", "length"),
    [
        ("xxx", 3),
        ("xxx.", 3),
        ("xxx.x", 4),
        ("xxx..", 0),
        ("xxx..x", 1),
        ("x.xxxxx.", 0),
        ("x.xxxxxx.", 7),
        ("x.xxxxxx.x", 8),
        ("x.x.x.x", 2),
    ],
)
def test_one_missed_day_in_any_seven_is_forgiven_and_adds_nothing(pattern, length):
    assert running_after(pattern) == length


@given(st.text("xx.", max_size=40))
def test_the_stored_day_tells_exactly_when_a_streak_breaks(pattern):
    length, missed = 0, []
    for day, mark in enumerate(pattern):
        if mark == "x":
            length += 1
        elif length:
            missed.append(day)
            if any(later - earlier < 7 for earlier, later in pairwise(missed)):
                length, missed = 0, []
    assert running_after(pattern) == length >= len(pattern) - len(pattern.rstrip("x"))


@pytest.mark.parametrize(
    ("line", "verb", "counts"),
    [
        (None, None, False),
        (None, "give-up-yes", False),
        ("one move", None, False),
        ("one move", "start-over", True),
        ("one move", "give-up-yes", True),
        ("dead end", None, True),
        ("solution", None, True),
    ],
)
async def test_a_puzzle_counts_once_a_try_has_ended(room, ann, line, verb, counts):
    sample = hard_puzzle()
    lines = {"one move": sample.solution.split()[0], "dead end": sample.dead_end}
    await room.set_puzzle()
    await ann.slash("puzzle")
    if line:
        await ann.move(lines.get(line, sample.solution))
    if verb:
        await act(ann, verb)
    assert await streak(ann) == counts
    await begin_day(room, "03-11")
    await draw(ann)
    assert await streak(ann) == 1 + counts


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
    for day in ("03-10", "03-12", "03-13"):
        await begin_day(room, day)
        await draw(ann)
    await begin_day(room, "03-14")
    yesterdays = await ann.slash("daily")
    await begin_day(room, "03-15", "00:20")
    return yesterdays


async def test_a_streak_stands_until_the_day_that_would_keep_it_closes(room, ann, at_risk):
    async def seen():
        async with room.services.database.reading() as db:
            player, _ = await players.find(db, ann.id)
        on_board = player.streak.last_day >= streaks.alive_since(room.services.calendar)
        return await streak(ann), on_board

    assert await seen() == (3, True)
    room.clock.set("2026-03-15T01:00Z")
    assert await seen() == (0, False)


@pytest.mark.parametrize(("saved", "length"), [(True, 5), (False, 1)])
async def test_playing_today_first_does_not_break_it_early(room, ann, at_risk, saved, length):
    await draw(ann)
    assert await streak(ann) == 3
    if saved:
        await at_risk.tap("Draw")
    room.clock.set("2026-03-15T01:00Z")
    assert await streak(ann) == length


async def test_a_result_has_the_streak_and_the_stars_of_its_own_week(room, ann):
    async def line(day):
        (game,) = (it for it in await ann.games() if it.day.day == day)
        ctx = SimpleNamespace(services=room.services, user=User(ann.id, "Ann"))
        table = await playing.look(room.services, ctx.user, game.id)
        return (await add_next_game(ctx, table, Extras())).habit

    await ann.slash("daily")
    await act(ann, "give-up-yes")
    assert await line(10) == "⭐ 0 this week"
    for day, tries in (("03-14", 1), ("03-15", 2)):
        await begin_day(room, day)
        await solve(ann, tries)
    await begin_day(room, "03-16", "00:20")
    assert await line(15) == "🔥 2-day streak · ⭐ 5 this week"
    await solve(ann, 3)
    assert await line(16) == "🔥 3-day streak · ⭐ 1 this week"
    assert words(await line(16)) <= 6
    assert await line(14) is None
