"""A shared table stays public and in one place, whatever Discord delays or overrules."""

import asyncio

import pytest

from tests.standin.payloads import EPHEMERAL
from tests.standin.processes import until

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="session")]


def as_it_stands(host, screen):
    return host.discord.messages.find(screen.message["id"])


async def test_a_bump_that_discord_makes_private_leaves_the_table_where_it_is(host):
    ann = host.discord.player()
    table = await ann.slash("together", game="deal")
    held = host.discord.hold("^POST /webhooks", carrying="table.png")
    bump = await table.start_tap("Bump")
    await held.sprung.wait()
    host.discord.requests_for(bump)[-1].body["flags"] = EPHEMERAL
    held.released.set()
    await until(lambda: "slowmode" in str(host.discord.messages.answering(bump)))
    assert len(host.discord.messages.answering(bump)) == 1
    drawn = await table.tap("Draw")
    await ann.slash("settings")  # It is served after the tap.
    assert (drawn.private, drawn.message["id"]) == (False, table.message["id"])
    assert "Drew" in as_it_stands(host, table)["content"]


async def forced_private(host, player, command, **options):
    """Use a command whose public answer Discord makes private, as slowmode can."""
    held = host.discord.hold("/callback", carrying="table.png")
    exchange = await player.start_slash(command, **options)
    await held.sprung.wait()
    host.discord.requests_for(exchange)[0].body["data"]["flags"] = EPHEMERAL
    held.released.set()
    return await player.answer(exchange)


async def test_a_new_table_that_discord_makes_private_is_withdrawn_with_the_reason(host):
    answering = host.discord.messages.answering
    table = await forced_private(host, host.discord.player(), "together")
    await until(lambda: "slowmode" in str(answering(table.exchange)))
    assert len(answering(table.exchange)) == 1


async def test_a_players_own_table_that_discord_makes_private_plays_on(host):
    table = await forced_private(host, host.discord.player(), "practice", public=True)
    drawn = await table.tap("Draw")
    assert (table.private, drawn.private, "Drew" in drawn.text) == (True, True, True)


async def test_a_late_clearing_of_the_menu_puts_no_pad_on_a_table_that_has_moved(host):
    ann, bob = host.discord.player(), host.discord.player()
    table = await ann.slash("together")
    clearing = host.discord.hold("^PATCH")
    await table.tap("How to play")
    await clearing.sprung.wait()
    await table.seen_by(bob).tap("Bump")
    await asyncio.sleep(0.3)  # Time for an edit that doesn't wait its turn.
    clearing.released.set()
    await asyncio.gather(ann.slash("settings"), bob.slash("settings"))
    assert "has moved" in as_it_stands(host, table)["content"]
    assert as_it_stands(host, table)["components"] == []


async def test_a_choice_that_crossed_with_a_bump_puts_no_pad_back(host):
    ann, bob = host.discord.player(), host.discord.player()
    table = await ann.slash("together")
    await table.seen_by(bob).tap("Bump")
    await until(lambda: "has moved" in as_it_stands(host, table)["content"])
    await table.tap("How to play")
    await ann.slash("settings")
    assert as_it_stands(host, table)["components"] == []


async def test_of_two_hints_at_once_one_is_shown_and_the_other_is_told_who_was_quicker(host):
    ann, bob = host.discord.player(), host.discord.player()
    table = await ann.slash("together")
    answers = await asyncio.gather(table.tap("Hint"), table.seen_by(bob).tap("Hint"))
    shown, told = sorted(answers, key=lambda it: it.private)
    assert ("💡" in shown.text, "was quicker" in told.text) == (True, True)


async def test_a_double_tap_on_hint_leaves_the_hint_on_the_table(host):
    ann = host.discord.player()
    table = await ann.slash("together")
    for _ in range(2):
        await table.start_tap("Hint")
    await ann.slash("settings")
    assert "💡" in as_it_stands(host, table)["content"]
