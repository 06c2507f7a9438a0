"""Real worker processes. A job that waits for a file lasts exactly as long as a test needs."""

import asyncio
import os
from contextlib import closing
from functools import partial

import psutil
import pytest

from bot.busy import Busy
from bot.searches import Searches
from tests.bot.jobs import wait_for


@pytest.fixture
def searches():
    with closing(Searches(queue_limit=2)) as searches:
        yield searches


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


@pytest.fixture
def begin(searches, gate):
    """Starts a job for a player, which ends when the gate is touched."""

    async def begin(player_id):
        job = asyncio.create_task(searches.run(partial(wait_for, gate), player_id=player_id))
        await asyncio.sleep(0)
        return job

    return begin


async def test_a_player_has_one_search_at_a_time(searches, begin, gate):
    first = await begin(1)
    with pytest.raises(Busy, match="your last request"):
        await searches.run(os.getpid, player_id=1, quick=True)
    gate.touch()
    await first
    assert await searches.run(os.getpid, player_id=1) != os.getpid()


async def test_a_full_queue_refuses_players_but_not_hints_or_the_bots_own_work(
    searches, begin, gate
):
    queue = [await begin(1), await begin(2)]
    with pytest.raises(Busy, match="Try again in a minute"):
        await searches.run(os.getpid, player_id=3)
    assert await searches.run(os.getpid, player_id=3, quick=True)
    queue.append(asyncio.create_task(searches.run_for_everyone(os.getpid)))
    await asyncio.sleep(0)
    assert searches.waiting == 3
    gate.touch()
    await asyncio.gather(*queue)
    assert searches.waiting == 0


async def test_reviews_have_a_queue_of_their_own_which_holds_up_no_hint(searches, begin, gate):
    queue = [await begin(1), await begin(2)]
    assert await searches.run_review(os.getpid)
    queue += [asyncio.create_task(searches.run_review(partial(wait_for, gate))) for _ in range(2)]
    await asyncio.sleep(0)
    with pytest.raises(Busy, match="Try again in a minute"):
        await searches.run_review(os.getpid)
    assert await searches.run(os.getpid, player_id=3, quick=True)
    gate.touch()
    await asyncio.gather(*queue)


async def test_a_worker_that_is_killed_is_replaced_and_its_job_still_done(searches, begin, gate):
    worker = await searches.run(os.getpid, player_id=1)
    job = await begin(1)
    psutil.Process(worker).kill()
    gate.touch()
    assert await job != worker


async def test_a_job_that_kills_its_worker_fails_alone(searches):
    deadly, innocent = await asyncio.gather(
        searches.run(partial(os._exit, 1), player_id=1),
        searches.run(os.getpid, player_id=2),
        return_exceptions=True,
    )
    assert isinstance(deadly, Busy)
    assert psutil.pid_exists(innocent)


async def test_a_jobs_error_reaches_its_caller_and_frees_the_player(searches):
    with pytest.raises(ValueError, match="forty"):
        await searches.run(partial(int, "forty"), player_id=1)
    assert await searches.run(partial(int, "40"), player_id=1) == 40


async def test_closing_refuses_what_was_running_or_waiting_and_starts_no_new_worker(
    searches, begin
):
    worker = await searches.run(os.getpid, player_id=1)
    jobs = [await begin(1), await begin(2)]
    searches.close()
    for job in jobs:
        with pytest.raises(Busy, match="restarting"):
            await asyncio.wait_for(job, 60)
    assert not psutil.pid_exists(worker)
