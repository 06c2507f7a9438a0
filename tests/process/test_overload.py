import asyncio
from dataclasses import replace

import pytest

from bot.chat.admission import BURST
from bot.chat.reply import DEFER_AFTER_SECONDS
from tests.standin.payloads import Callback
from tests.standin.processes import until
from tests.standin.records import moves_of

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


async def test_a_flood_is_refused_after_its_burst_and_holds_up_nobody_else(host):
    ann, bob = host.discord.player(), host.discord.player()
    table = await bob.slash("daily")
    stuck = host.discord.hold("/callback$")
    flood = [await ann.start_slash("help")]
    await stuck.sprung.wait()
    flood += [await ann.start_slash("help") for _ in range(2 * BURST)]

    await table.tap("Draw")
    assert not any(it.answered.is_set() for it in flood[:BURST])

    stuck.released.set()
    answers = await asyncio.gather(*map(ann.answer, flood))
    refused = [index for index, it in enumerate(answers) if "too fast" in it.text]
    assert refused[0] >= BURST
    assert answers[refused[0]].private


async def test_a_tap_that_waits_its_turn_is_deferred_and_then_played(host):
    ann = host.discord.player()
    table = await ann.slash("daily")
    stuck = host.discord.hold("/callback$")
    await ann.start_slash("help")
    await stuck.sprung.wait()
    waiting = await table.start_tap("Draw")
    await waiting.acknowledged.wait()
    assert waiting.callback is Callback.DEFER_EDIT

    stuck.released.set()
    drawn = await ann.answer(waiting)
    assert (drawn.message["id"], drawn.ref[1]) == (table.message["id"], 1)


async def test_a_tap_that_is_read_late_is_deferred_at_once(host):
    ann = host.discord.player()
    table = await ann.slash("daily")
    late = await table.seen_by(replace(ann, delay=DEFER_AFTER_SECONDS + 1)).tap("Draw")
    assert late.exchange.deferred
    assert await moves_of(host.url, ann) == ["d"]


async def test_a_command_that_is_read_late_is_deferred_privately_but_can_still_end_in_public(host):
    await host.discord.player().slash("help")
    ann = replace(host.discord.player(), delay=DEFER_AFTER_SECONDS + 1)
    assert (await ann.slash("daily")).private

    exchange = await ann.start_slash("play", public=True)
    await until(lambda: len(host.discord.messages.answering(exchange)) == 2)
    await ann.slash("help")
    # Discord shows the table as an answer to the first message, which must therefore stay.
    _, table = host.discord.messages.answering(exchange)
    assert (exchange.deferred, table["flags"], len(table["attachments"])) == (True, 0, 1)
