import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.chat.admission import AT_ONCE, FloodLimit, Lateness, Queue
from bot.chat.second_taps import RecentPosts
from solitaire.errors import Refusal
from tests.support.room import Clock

NOON = datetime(2026, 3, 10, 12, tzinfo=UTC)


@pytest.fixture
def clock():
    return Clock(NOON)


@pytest.fixture
def allowed(clock):
    """How many of a flood of actions get through."""
    limit = FloodLimit(clock)
    return lambda player_id: sum(limit.allows(player_id) for _ in range(1_000))


def test_a_player_gets_a_burst_of_150_and_then_5_a_second(allowed, clock):
    assert allowed(1) == 150
    clock.advance(seconds=2)
    assert allowed(1) == 10


def test_one_players_flood_costs_others_nothing(allowed):
    assert [allowed(1), allowed(2), allowed(1)] == [150, 150, 0]


def test_a_long_rest_earns_one_burst_and_no_more(allowed, clock):
    allowed(1)
    clock.advance(days=1)
    assert allowed(1) == 150


def test_a_clock_that_is_put_back_locks_nobody_out(allowed, clock):
    allowed(1)
    clock.advance(hours=-1)
    allowed(1)
    clock.advance(seconds=1)
    assert allowed(1) == 5


def test_a_clock_that_is_put_back_costs_a_calm_player_nothing(clock):
    limit = FloodLimit(clock)
    limit.allows(1)
    clock.advance(hours=-1)
    assert sum(limit.allows(1) for _ in range(1_000)) == 149


def test_a_clock_that_is_put_back_does_not_stop_a_later_post(clock):
    posted = RecentPosts(clock)

    def post():
        with posted.once("a result"):
            pass

    post()
    clock.advance(hours=-1)
    post()
    with pytest.raises(Refusal, match="just been posted"):
        post()


async def admitted(player_ids):
    """Which of these requests are under way together, and the order in which all were served."""
    queue, served, finish = Queue(), [], asyncio.Event()

    async def request(index, player_id):
        async with queue.place(player_id):
            served.append(index)
            await finish.wait()

    requests = asyncio.gather(*(request(*each) for each in enumerate(player_ids)))
    await asyncio.sleep(0)
    together = list(served)
    finish.set()
    await requests
    return together, served


async def test_a_players_requests_go_one_at_a_time_and_in_order_and_hold_up_no_one_else():
    backlog = 2 * AT_ONCE
    together, served = await admitted([1] * backlog + [2])
    assert together == [0, backlog]
    assert served[2:] == list(range(1, backlog))


async def test_a_crowd_is_served_so_many_at_a_time():
    together, served = await admitted(range(AT_ONCE + 5))
    assert (len(together), len(served)) == (AT_ONCE, AT_ONCE + 5)


def late(lateness, *, at, delay):
    now = NOON + timedelta(seconds=at)
    return lateness.seconds(now - timedelta(seconds=delay), now)


@pytest.mark.parametrize("clock_error", [-60, 0, 60])
def test_lateness_is_the_same_however_wrong_the_hosts_clock_is(clock_error):
    lateness = Lateness()
    arrivals = {0: 0, 1: 2, 2: 0, 3_600: 1}
    found = [late(lateness, at=at, delay=delay + clock_error) for at, delay in arrivals.items()]
    assert found == [0, 2, 0, 1]


def test_a_clock_that_jumps_ahead_is_believed_for_two_minutes_at_most():
    lateness = Lateness()
    late(lateness, at=0, delay=0)
    assert [late(lateness, at=at, delay=30) for at in (30, 90, 150)] == [30, 30, 0]


@pytest.mark.parametrize("back", [5, 60, 3_600])
def test_a_clock_that_is_put_back_makes_nothing_late_and_hides_no_delay(back):
    lateness = Lateness()
    for at in (-60, 0):
        late(lateness, at=at, delay=0)
    arrivals = {1: 0, 2: 2, 61: 0, 121: 2}
    found = [late(lateness, at=at - back, delay=delay - back) for at, delay in arrivals.items()]
    assert found == [0, 2, 0, 2]
