"""Real worker processes. A job that waits for a file lasts exactly as long as a test needs."""

import asyncio
import os
import time
from contextlib import closing, suppress
from functools import partial

import psutil
import pytest

from bot.errors import Busy
from bot.workers import QUEUE_LIMIT, Workers
from tests.support.worker_jobs import wait_for


@pytest.fixture
def workers():
    with closing(Workers()) as workers:
        yield workers


@pytest.fixture
def gate(tmp_path):
    return tmp_path / "gate"


@pytest.fixture
def begin(workers, gate):
    """Starts a job for a player, which ends when the gate is touched."""

    async def begin(player_id):
        job = asyncio.create_task(workers.run(partial(wait_for, gate), player_id=player_id))
        await asyncio.sleep(0)
        return job

    return begin


async def test_a_player_has_one_long_job_at_a_time_and_a_hint_beside_it(workers, begin, gate):
    first = await begin(1)
    with pytest.raises(Busy, match="your last request"):
        await workers.run(os.getpid, player_id=1)
    assert await workers.run(os.getpid, player_id=1, quick=True)
    gate.touch()
    await first
    assert await workers.run(os.getpid, player_id=1) != os.getpid()


async def test_a_full_queue_refuses_players_but_not_hints_or_the_bots_own_work(
    workers, begin, gate
):
    queue = [await begin(player) for player in range(QUEUE_LIMIT)]
    with pytest.raises(Busy, match="Try again in a minute"):
        await workers.run(os.getpid, player_id=100)
    assert await workers.run(os.getpid, player_id=100, quick=True)
    queue.append(asyncio.create_task(workers.long.run(os.getpid)))
    await asyncio.sleep(0)
    assert workers.waiting == QUEUE_LIMIT + 1
    gate.touch()
    await asyncio.gather(*queue)
    assert workers.waiting == 0


async def test_a_crowd_of_hints_queues_and_nobody_is_turned_away(workers):
    hints = (workers.run(partial(int, it), player_id=it, quick=True) for it in range(50))
    assert await asyncio.gather(*hints) == list(range(50))


async def test_background_work_gives_way_to_a_player_and_is_done_afterwards(workers, gate):
    job = asyncio.create_task(workers.long.run_when_free(partial(wait_for, gate)))
    await asyncio.sleep(0)
    assert workers.waiting == 0
    worker = await workers.run(os.getpid, player_id=1)
    gate.touch()
    assert await job == worker


async def test_background_work_does_not_cost_a_series_of_jobs_their_process(workers, begin, gate):
    first = await begin(1)
    background = asyncio.create_task(workers.long.run_when_free(partial(time.sleep, 60)))
    await asyncio.sleep(0)
    gate.touch()
    assert await first == await workers.long.run(os.getpid)
    background.cancel()


async def test_a_worker_ends_when_idle_but_never_during_a_job(workers, begin, gate, monkeypatch):
    monkeypatch.setattr("bot.workers.IDLE_SECONDS", 0.05)
    first = await workers.run(os.getpid, player_id=1)
    job = await begin(1)
    await asyncio.sleep(0.2)
    gate.touch()
    assert await job == first
    with suppress(psutil.NoSuchProcess):
        await asyncio.to_thread(psutil.Process(first).wait, 60)
    assert await workers.run(os.getpid, player_id=1) != first


async def test_reviews_have_a_queue_of_their_own_which_holds_up_no_hint(workers, begin, gate):
    queue = [await begin(player) for player in range(QUEUE_LIMIT)]
    assert await workers.run_review(os.getpid)
    review = partial(wait_for, gate)
    queue += [asyncio.create_task(workers.run_review(review)) for _ in range(QUEUE_LIMIT)]
    await asyncio.sleep(0)
    with pytest.raises(Busy, match="Try again in a minute"):
        await workers.run_review(os.getpid)
    hints = (workers.run(os.getpid, player_id=it, quick=True) for it in range(50))
    assert all(await asyncio.gather(*hints))
    gate.touch()
    await asyncio.gather(*queue)


async def test_a_worker_that_is_killed_is_replaced_and_its_job_still_done(workers, begin, gate):
    worker = await workers.run(os.getpid, player_id=1)
    job = await begin(1)
    psutil.Process(worker).kill()
    gate.touch()
    assert await job != worker


async def test_a_job_that_kills_its_worker_fails_alone(workers):
    deadly, innocent = await asyncio.gather(
        workers.run(partial(os._exit, 1), player_id=1),
        workers.run(os.getpid, player_id=2),
        return_exceptions=True,
    )
    assert isinstance(deadly, Busy)
    assert psutil.pid_exists(innocent)


async def test_a_jobs_error_reaches_its_caller_and_frees_the_player(workers):
    with pytest.raises(ValueError, match="forty"):
        await workers.run(partial(int, "forty"), player_id=1)
    assert await workers.run(partial(int, "40"), player_id=1) == 40


async def test_closing_refuses_what_was_running_or_waiting_and_starts_no_new_worker(workers, begin):
    worker = await workers.run(os.getpid, player_id=1)
    jobs = [await begin(1), await begin(2)]
    workers.close()
    for job in jobs:
        with pytest.raises(Busy, match="restarting"):
            await asyncio.wait_for(job, 60)
    assert not psutil.pid_exists(worker)


async def test_hints_that_come_at_once_are_shared_with_the_worker_for_reviews(workers):
    hints = (workers.run(os.getpid, player_id=it, quick=True) for it in range(20))
    *served, review = await asyncio.gather(*hints, workers.run_review(os.getpid))
    assert len(set(served)) == 2
    assert review in served
