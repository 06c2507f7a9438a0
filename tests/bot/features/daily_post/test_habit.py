"""The server's streak, and Monday's line about last week."""

from datetime import date

import pytest

from bot.features.server import service as server
from tests.support.habit import begin_day, draw
from tests.support.posts import after, announce, manager, march, played, posts
from tests.support.room import Player
from tests.support.servers import EXCLUDE, delete_data, pick


@pytest.fixture(autouse=True)
async def mod(room):
    mod = manager(room)
    await mod.slash("announce", hour=9)
    await announce(room)
    return mod


def first_line(player):
    return posts(player)[-1].text.splitlines()[0]


def last_week(player):
    return [line for line in posts(player)[-1].text.splitlines() if "Last week" in line]


async def test_the_post_leads_with_a_streak_that_any_member_keeps_up(room, ann, bob):
    assert first_line(ann).startswith("**The Forty Thieves")
    await draw(ann)
    await after(room, minutes=1)
    assert first_line(ann) == "🔥 **1-day server streak**"
    await begin_day(room, "03-11")
    await draw(bob)
    await delete_data(ann)
    for day, line in (("12", "🔥 **2-day"), ("13", "🔥 **2-day"), ("14", "**The Forty Thieves")):
        await begin_day(room, f"03-{day}")
        await announce(room)
        assert first_line(bob).startswith(line)


async def test_a_day_counts_in_each_of_the_players_servers_even_one_joined_later(room, mod, ann):
    elsewhere, channel = room.add_server()
    await manager(room, elsewhere, channel).slash("announce", hour=9)
    await announce(room)
    await draw(ann)
    await after(room, minutes=1)
    assert "streak" not in first_line(mod.at(channel))
    await Player(room, elsewhere.add_member(ann.actor.user), channel).slash("stats")
    await after(room, minutes=1)
    assert first_line(mod.at(channel)) == first_line(mod) == "🔥 **1-day server streak**"


async def test_an_excluded_player_keeps_up_no_streak(room, mod, ann):
    await pick(mod, EXCLUDE, ann)
    await draw(ann)
    await after(room, minutes=1)
    assert "streak" not in first_line(mod)


async def test_mondays_post_names_last_weeks_best_once_sunday_has_closed(room, mod, ann, bob):
    await mod.slash("announce", hour=0)
    week = march(15)[8:]
    await played(ann, week[0], week[-1], tries=1)
    await played(ann, date(2026, 3, 8), week[0], cards=3)
    await played(bob, *week[:2], cards=2)
    await room.new_day("2026-03-16T00:00Z")
    await announce(room)
    assert last_week(mod) == []
    await after(room, hours=1)
    assert last_week(mod) == ["🏅 **Last week:** Ann (6 stars) · Bob (2,000 points)"]
    await delete_data(bob)
    await after(room, minutes=1)
    assert last_week(mod) == ["🏅 **Last week:** Ann (6 stars) · Ann (1,500 points)"]
    await room.new_day("2026-03-17T12:00Z")
    await announce(room)
    assert last_week(mod) == []


@pytest.mark.parametrize(("tied", "best"), [(2, "P0, P1"), (3, "a tie between 3 players")])
async def test_two_who_tie_for_the_week_are_named_and_more_are_counted(room, mod, tied, best):
    for number in range(tied):
        await played(room.player(f"P{number}"), date(2026, 3, 10), tries=1)
    await room.new_day("2026-03-16T12:00Z")
    await announce(room)
    assert last_week(mod) == [f"🏅 **Last week:** {best} (3 stars)"]


async def test_last_weeks_best_is_taken_off_the_post_when_the_server_forgets_them(room, mod, ann):
    await played(ann, date(2026, 3, 10), tries=1)
    await room.new_day("2026-03-16T12:00Z")
    await announce(room)
    assert last_week(mod)
    await mod.slash("announce", off=True)
    room.clock.set("2026-06-10T12:00Z")
    await server.forget_absent_members(room.services)
    await after(room, minutes=1)
    assert last_week(mod) == []
