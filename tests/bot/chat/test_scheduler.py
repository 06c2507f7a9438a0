"""The scheduler, with handlers of the tests' own. Each feature tests only what its jobs do."""

import asyncio
import logging
from datetime import timedelta
from time import monotonic
from types import SimpleNamespace

import discord
import pytest

from bot.chat import scheduler
from bot.chat.failures import Code
from bot.chat.pacing import Requests
from bot.chat.scheduler import CLAIM_LASTS, Handler, Scheduler
from bot.store import jobs
from bot.store.records.jobs import Job, Work


def edit(key, channel=None, server=0):
    return Job(Work.CARD_EDIT, key, server, channel or ord(key[0]))


def send(key):
    return edit(key)._replace(work=Work.WINNER)


def answer(status, code=0):
    kind = {403: discord.Forbidden, 404: discord.NotFound}.get(status, discord.HTTPException)
    return kind(SimpleNamespace(status=status, reason=""), {"code": code, "message": ""})


class Process:
    """A scheduler that lists the jobs that it runs. `does` has what happens in them, by key."""

    def __init__(self, room, rest=timedelta()):
        self.room, self.ran, self.does = room, [], {}
        handlers = [Handler(work, self._run, rest) for work in (Work.CARD_EDIT, Work.WINNER)]
        self.scheduler = Scheduler(room.app.client, handlers)

    async def _run(self, client, job):
        self.ran.append(job.key)
        return await client.requests.make(self.does[job.key]) if job.key in self.does else None

    def fails(self, key, error):
        async def fail():
            raise error

        self.does[key] = fail

    def hangs(self, key):
        gate = asyncio.Event()

        async def wait():
            await gate.wait()

        self.does[key] = wait
        return gate

    async def mark(self, *to_do, **span):
        async with self.room.services.database.writing() as db:
            await jobs.mark(db, to_do, self.room.clock() + timedelta(**span))

    async def after(self, **span):
        """Let time pass, and return the keys of the jobs that are then run."""
        self.room.clock.advance(**span)
        self.ran = []
        while await self.scheduler.start_due():
            await self.scheduler.finish()
        return self.ran


@pytest.fixture
def process(room):
    return Process(room)


async def test_a_job_is_done_once_when_its_time_comes(process):
    await process.mark(edit("a"), minutes=5)
    assert await process.after(minutes=4) == []
    assert await process.after(minutes=1) == ["a"]
    assert await process.after(days=1) == []


async def test_a_job_marked_several_times_is_done_at_the_soonest(process):
    for minutes in (9, 2, 5):
        await process.mark(edit("a"), minutes=minutes)
    assert await process.after(minutes=2) == ["a"]
    assert await process.after(minutes=9) == []


async def test_a_mark_is_undone_with_its_transaction(room, process):
    async def change():
        async with room.services.database.writing() as db:
            await jobs.mark(db, [edit("a")], room.clock())
            raise ValueError("refused")

    with pytest.raises(ValueError, match="refused"):
        await change()
    assert await process.after() == []


async def test_a_job_says_when_it_is_next_due_and_rests_between_runs(room):
    process = Process(room, rest=timedelta(minutes=1))

    async def again():
        return room.clock() + timedelta(hours=1)

    process.does["a"] = again
    await process.mark(edit("a"))
    assert await process.after() == ["a"]
    await process.mark(edit("a"))
    assert await process.after(seconds=59) == []
    assert await process.after(seconds=1) == ["a"]
    assert await process.after(minutes=59) == []
    assert await process.after(minutes=1) == ["a"]


@pytest.mark.parametrize("dropped", [False, True])
async def test_a_job_whose_subject_changes_while_it_runs_is_done_again(room, process, dropped):
    gate = process.hangs("a")
    await process.mark(edit("a"))
    await process.scheduler.start_due()
    await process.mark(edit("a"))
    if dropped:
        async with room.services.database.writing() as db:
            await jobs.drop(db, edit("a"))
    assert not await Process(room).scheduler.start_due()
    gate.set()
    await process.scheduler.finish()
    assert await process.after() == ["a"]


async def test_two_processes_never_do_the_same_job(room, process):
    other = Process(room)
    await process.mark(*map(edit, "abcdef"))
    ran = await asyncio.gather(process.after(), other.after())
    assert sorted(ran[0] + ran[1]) == list("abcdef")


async def test_a_job_that_is_cut_short_is_done_after_a_restart(room, process):
    process.hangs("a")
    await process.mark(edit("a"))
    await process.scheduler.start_due()
    await process.scheduler.finish(seconds=0)
    restarted = Process(room)
    assert await restarted.after() == []
    assert await restarted.after(seconds=CLAIM_LASTS.seconds) == ["a"]


async def test_a_slow_job_holds_up_only_its_own_kind_in_its_channel(process):
    gate = process.hangs("a")
    await process.mark(edit("a"))
    await process.mark(edit("a2"), edit("b"), send("a3"))
    await process.scheduler.start_due()
    assert sorted(process.ran) == ["a", "a3", "b"]
    gate.set()
    await process.scheduler.finish()
    assert await process.after() == ["a2"]


async def test_a_backlog_of_edits_keeps_no_send_waiting(process):
    await process.mark(*map(edit, "abcdefgh"))
    await process.mark(send("z"))
    assert (await process.after()).index("z") == 1


async def test_a_second_try_goes_before_a_backlog(process):
    process.fails("z", answer(500))
    await process.mark(send("z"))
    await process.after()
    await process.mark(*map(send, "abc"), hours=-1)
    assert (await process.after(seconds=5))[0] == "z"


@pytest.mark.parametrize(("shard_count", "gap"), [(1, 0.01), (2, 0.02)])
async def test_requests_keep_to_their_shards_share_of_the_pace(monkeypatch, shard_count, gap):
    monkeypatch.setattr("bot.chat.pacing.REQUESTS_A_SECOND", 100)
    requests, began = Requests(SimpleNamespace(shard_count=shard_count, shard_ids=[0])), monotonic()

    async def request():
        return monotonic() - began

    left_after = await asyncio.gather(*(requests.make(request) for _ in range(5)))
    assert all(seconds >= before * gap * 0.99 for before, seconds in enumerate(left_after))


@pytest.mark.parametrize(
    ("error", "first", "longest"),
    [(answer(403), 60, 17 * 3600), (answer(500), 5, 900), (TimeoutError(), 5, 900)],
)
async def test_a_failed_job_waits_twice_as_long_each_time_and_is_never_given_up(
    room, process, error, first, longest
):
    process.fails("a", error)
    await process.mark(edit("a"))
    await process.after()
    for failures in range(12):
        await process.mark(edit("a"))  # It cuts no wait short.
        process = Process(room)  # Nor does a restart.
        process.fails("a", error)
        assert await process.after(seconds=min(first << failures, longest) - 1) == []
        assert await process.after(seconds=1) == ["a"]


async def test_success_ends_the_back_off(room, process):
    async def again():
        return room.clock() + timedelta(hours=1)

    process.fails("a", answer(403))
    await process.mark(edit("a"))
    assert await process.after() + await process.after(minutes=1) == ["a", "a"]
    process.does["a"] = again
    assert await process.after(minutes=2) == ["a"]
    process.fails("a", answer(403))
    assert await process.after(hours=1) + await process.after(minutes=1) == ["a", "a"]


async def test_a_rate_limit_rests_its_channel_for_as_long_as_discord_asks(process):
    process.fails("a", discord.RateLimited(1200))
    await process.mark(edit("a"))
    await process.mark(edit("a2"), edit("b"))
    assert await process.after() == ["a", "b"]
    process.does.clear()
    assert await process.after(seconds=1199) == []
    assert await process.after(seconds=1) == ["a", "a2"]


async def test_one_message_that_is_always_refused_does_not_block_its_channel(process):
    process.fails("a", answer(403))
    await process.mark(edit("a"))
    for _ in range(8):
        await process.after(days=1)
    await process.mark(edit("a2"))
    assert await process.after(days=1) == ["a"]
    assert await process.after(minutes=15) == ["a2"]


@pytest.mark.parametrize("code", [Code.UNKNOWN_MESSAGE, Code.UNKNOWN_CHANNEL])
async def test_a_job_ends_when_its_message_is_gone(process, code):
    process.fails("a", answer(404, code))
    await process.mark(edit("a"))
    assert await process.after() == ["a"]
    assert await process.after(days=1) == []


async def test_a_bug_in_a_job_is_logged_and_stops_no_other(process, caplog):
    process.fails("a", KeyError("bug"))
    await process.mark(edit("a"), edit("b"))
    assert await process.after() == ["a", "b"]
    assert [it.exc_info[0] for it in caplog.records if it.levelno == logging.ERROR] == [KeyError]
    assert await process.after(seconds=5) == ["a"]
    caplog.clear()


async def test_edits_pause_after_many_refusals_and_sends_go_on(process, monkeypatch):
    monkeypatch.setattr(scheduler, "REFUSALS_FOR_EDITS", 2)
    for key in "ab":
        process.fails(key, answer(403))
    await process.mark(edit("a"), edit("b"))
    await process.after()
    await process.mark(edit("c"), send("d"))
    assert await process.after() == ["d"]


async def test_a_process_keeps_to_its_own_shards(room, process, monkeypatch):
    large = 1 << 62
    await process.mark(*(edit(key, server=large + (n << 22)) for n, key in enumerate("abcd")))
    await process.mark(edit("in a DM"))
    monkeypatch.setattr(room.app.client, "shard_count", 2)
    monkeypatch.setattr(room.app.client, "shard_ids", [1])
    assert sorted(await process.after()) == ["b", "d"]
    monkeypatch.setattr(room.app.client, "shard_ids", [0])
    assert sorted(await process.after()) == ["a", "c", "in a DM"]


async def test_a_job_waits_while_its_server_is_in_an_outage(room, process):
    server = room.app.client.get_guild(room.server.id)
    await process.mark(edit("a", server=server.id))
    server.unavailable = True
    assert await process.after() == []
    server.unavailable = False
    assert await process.after(seconds=CLAIM_LASTS.seconds) == ["a"]
