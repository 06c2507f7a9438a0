"""A day's games have one closing time, whatever happens to TIMEZONE."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.clock import DAY, GRACE, Calendar
from tests.support.room import open_room
from tests.support.winning import WON_DEAL

ZONES = ["UTC", "America/Los_Angeles", "Pacific/Auckland", "Etc/GMT+12", "Pacific/Kiritimati"]
TENTH = date(2026, 3, 10)
CLOSING = datetime(2026, 3, 11, 1, tzinfo=UTC)


@pytest.mark.parametrize("zone", ZONES[1:3])
async def test_a_day_that_has_begun_closes_for_everyone_at_once_under_a_new_zone(
    migrated_url, zone
):
    async with open_room(migrated_url) as room:
        await room.set_daily()
        await room.player("Ann").slash("daily")
    async with open_room(migrated_url, now="2026-03-10T15:00Z", timezone=zone) as room:
        ann, bob, cy = map(room.player, ["Ann", "Bob", "Cy"])
        await bob.slash("daily")
        room.clock.set("2026-03-11T00:59Z")
        assert str(WON_DEAL) not in (await ann.slash("table")).text
        await room.new_day("2026-03-11T01:30Z", number=7)
        assert "Continue as practice" in (await ann.slash("table")).buttons
        await cy.slash("daily")
        games = [(await it.games())[0] for it in (ann, bob, cy)]
        assert [it.day for it in games] == [TENTH, TENTH, TENTH + DAY]
        assert [it.closes_at for it in games[:2]] == [CLOSING, CLOSING]


async def test_a_closed_day_does_not_come_back_though_its_players_are_gone(migrated_url):
    async with open_room(migrated_url) as room:
        await room.set_daily()
        ann = room.player("Ann")
        await ann.slash("daily")
        await (await (await ann.slash("settings")).tap("Delete my data")).tap(
            "Yes, delete everything"
        )
    async with open_room(migrated_url, now="2026-03-11T01:30Z", timezone=ZONES[1]) as room:
        assert room.services.calendar.today() == TENTH + DAY


@given(st.sampled_from(ZONES), st.sampled_from(ZONES))
def test_after_any_change_of_zone_each_day_comes_once_and_in_order(old, new):
    before = Calendar(ZoneInfo(old), lambda: CLOSING)
    stored = {day: before.closes_at(day) for day in (TENTH - DAY, TENTH)}
    after, start = Calendar(ZoneInfo(new), before.now, stored), before.at(TENTH)
    moments = [start + timedelta(hours=hour) for hour in range(120)]
    days = [after.day_of(it) for it in moments]
    assert days == sorted(days)
    assert sorted(set(days))[:4] == [TENTH + number * DAY for number in range(4)]
    assert days.count(TENTH) == 24
    assert all(
        moment < after.closes_at(day) - GRACE for moment, day in zip(moments, days, strict=True)
    )
    assert days[-1] == moments[-1].astimezone(ZoneInfo(new)).date()
