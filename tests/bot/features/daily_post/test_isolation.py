"""No channel holds up another."""

import asyncio

import discord
import pytest

from bot.features.daily_post import jobs as daily_post_jobs
from tests.support.posts import after, announce, edits, intercept, manager, posts


@pytest.fixture
async def mods(room):
    both = manager(room), manager(room, *room.add_server())
    for mod in both:
        await mod.slash("announce", hour=9)
    return both


async def limited():
    raise discord.RateLimited(20 * 60)


async def test_a_post_that_is_rate_limited_goes_out_when_the_limit_ends(room, mods, monkeypatch):
    slow, other = mods
    with monkeypatch.context() as patch:
        tries = intercept(room, patch, "POST", slow.channel, limited)
        await announce(room)
        await after(room, minutes=19)
    assert (len(tries), len(posts(other))) == (1, 1)
    await after(room, minutes=1)
    await after(room, minutes=1)
    assert len(posts(slow)) == 1


async def test_a_rate_limited_edit_waits_and_holds_up_no_post_in_its_channel(
    room, mods, ann, monkeypatch
):
    await announce(room)
    await ann.score(1)
    with monkeypatch.context() as patch:
        tries = intercept(room, patch, "PATCH", room.channel, limited)
        room.clock.set("2026-03-11T08:50Z")
        await announce(room)
        await after(room, minutes=15)
    assert (len(tries), len(posts(ann))) == (2, 2)  # One try at editing each post.
    await after(room, minutes=5)
    assert ["Ann" in it.text for it in posts(ann)] == [True, True]


async def test_a_stop_during_a_round_loses_no_post(room, mods, monkeypatch):
    mods = [*mods, *(manager(room, *room.add_server()) for _ in range(6))]
    for mod in mods:
        await mod.slash("announce", hour=9)

    await room.set_puzzle()

    async def stop():
        room.app.stopping.set()

    with monkeypatch.context() as patch:
        for mod in mods:
            intercept(room, patch, "POST", mod.channel, stop)
        await room.app.announcer.start_sends()
        await room.app.announcer.finish()
    assert 0 < sum(len(posts(mod)) for mod in mods) < len(mods)
    room.app.stopping.clear()
    await announce(room)
    assert [len(posts(mod)) for mod in mods] == [1] * len(mods)


async def test_an_edit_that_a_stop_cuts_short_is_made_later(room, mods, ann, monkeypatch):
    await announce(room)
    await ann.score(1)
    room.clock.advance(minutes=1)
    begun = asyncio.Event()

    async def hang():
        begun.set()
        await asyncio.Event().wait()

    with monkeypatch.context() as patch:
        patch.setattr(daily_post_jobs, "_FINISHING_SECONDS", 0.01)
        intercept(room, patch, "PATCH", room.channel, hang)
        await room.app.announcer.start_edits()
        await begun.wait()
        await room.app.announcer.finish()
    assert edits(room) == []
    await after(room, minutes=1)
    assert "Ann" in posts(ann)[0].text
