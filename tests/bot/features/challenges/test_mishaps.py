"""A card comes right after a slow edit, a refusal, or a bot that was killed."""

import asyncio
from datetime import timedelta

import discord
import pytest

from bot.chat.reply import Reply
from bot.features.account import service as account
from bot.features.challenges import cards as challenges_cards
from bot.features.challenges import matches
from bot.features.challenges import queries as challenges_queries
from bot.features.server import service as server
from bot.games.users import User
from bot.languages import ENGLISH
from tests.support.challenges import Card, deal_challenge, post
from tests.support.posts import edits


def user(room, player, name):
    return User(player.id, name, room.channel.id, room.server.id)


def before_next(monkeypatch, owner, method, meanwhile):
    """Have something happen once a request's words are written, and before they arrive."""
    usual = getattr(owner, method)

    async def slow(*args, **options):
        monkeypatch.setattr(owner, method, usual)
        await meanwhile()
        return await usual(*args, **options)

    monkeypatch.setattr(owner, method, slow)


async def closed_card(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 2)
    await card.finish(bob, 1)
    return card


def deleting(room, player):
    async def delete():
        await account.delete(room.services, user(room, player, "Ann"))
        while await room.app.scheduler.start_due():
            await room.app.scheduler.finish()

    return delete


@pytest.mark.parametrize(
    ("label", "by_bot"),
    [("Results", True), ("Results", False), ("My game", False), ("Rematch", False)],
)
async def test_a_taps_slow_edit_does_not_put_a_deleted_name_back(
    room, ann, bob, monkeypatch, label, by_bot
):
    card = await closed_card(room, ann, bob)
    await room.run_jobs()
    if not by_bot:
        await challenges_cards.note_posted(room.services, card.id, None)
    before_next(monkeypatch, Reply, "edit", deleting(room, ann))
    await card.tap(bob, label)
    await room.run_jobs()
    assert "Ann" not in card.text
    assert "a player has left" in card.text


async def test_a_slow_edit_whose_answer_is_lost_is_followed_by_the_bots(
    room, ann, bob, monkeypatch
):
    card, edit = await closed_card(room, ann, bob), Reply.edit

    async def lose_answer(*args):
        await deleting(room, ann)()
        await edit(*args)
        raise TimeoutError

    monkeypatch.setattr(Reply, "edit", lose_answer)
    await card.tap(bob, "Results")
    room.clock.advance(seconds=30)
    await room.run_jobs()
    assert "Ann" not in card.text


@pytest.mark.parametrize("by_bot", [True, False])
async def test_a_name_deleted_while_its_card_is_first_sent_is_taken_off(
    room, ann, bob, monkeypatch, by_bot
):
    if not by_bot:
        monkeypatch.setattr("bot.chat.context.Context.server", None)
        monkeypatch.setattr("bot.chat.context.Context.check_can_be_public", lambda _: None)
    before_next(monkeypatch, discord.InteractionResponse, "send_message", deleting(room, ann))
    card = await post(ann, bob)
    await room.run_jobs()
    assert f"someone vs <@{bob.id}>" in card.text


async def test_a_card_is_given_up_once_its_server_has_removed_the_bot(room, ann, bob):
    await closed_card(room, ann, bob)
    await server.forget(room.services, room.server.id)
    await room.run_jobs()
    assert edits(room) == []


@pytest.mark.parametrize("wait", [timedelta(seconds=10), timedelta(days=3)])
async def test_a_rematch_that_was_stored_and_never_posted_is_posted_by_the_next_tap(
    room, ann, bob, wait
):
    card = await closed_card(room, ann, bob)
    await room.run_jobs()
    lost = await matches.rematch(room.services, user(room, ann, "Ann"), card.id, ENGLISH)
    assert "Not posted?" in (await card.tap(bob, "Rematch")).text
    room.clock.now += wait
    answer = await card.tap(bob, "Rematch")
    rematch = Card(room, answer)
    assert (answer.private, rematch.id, rematch.pinged) == (False, lost.id, [ann.id])
    assert "Accept" in rematch.buttons
    room.clock.advance(minutes=1)
    assert "already a rematch" in (await card.tap(ann, "Rematch")).text


async def test_a_lost_rematch_that_was_accepted_in_private_keeps_its_game(room, ann, bob):
    card = await closed_card(room, ann, bob)
    await room.run_jobs()
    lost = await matches.rematch(room.services, user(room, ann, "Ann"), card.id, ENGLISH)
    async with room.services.database.writing() as db:
        await challenges_queries.change(db, lost.id, number=1)
    await (await card.tap(bob, "Rematch")).tap("Accept")
    room.clock.advance(seconds=10)
    rematch = await card.tap(ann, "Rematch")
    assert (rematch.private, "Bob · playing" in rematch.text) == (False, True)


async def test_a_card_whose_posting_was_never_recorded_is_kept_up_from_its_first_tap(
    room, ann, bob, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(challenges_cards, "note_posted", lambda *_: asyncio.sleep(0))
        card = await deal_challenge(ann, bob)
    await card.finish(ann, 1)
    await room.run_jobs()
    assert "🥇 Ann" in card.text


@pytest.mark.parametrize("refused", [False, True])
async def test_accept_answers_with_the_table_unless_only_a_tap_can_redraw_the_card(
    room, ann, bob, refused
):
    card = await deal_challenge(ann, bob)
    if refused:
        room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=2)
    await card.tap(ann, "Accept")
    for _ in range(2):
        await room.run_jobs()
        room.clock.advance(minutes=1)
    result = await card.seen_by(bob).press("Accept")
    assert (len(result.followups), "Bob · playing" in card.text) == (refused, refused)
    assert bob.answer(result).private
    assert "Draw" in bob.answer(result).buttons


async def test_where_the_bot_may_not_post_the_card_still_names_the_winner(room, ann, bob):
    deny = discord.PermissionOverwrite(send_messages=False)
    channel = room.server.create_text_channel("quiet", overwrites={room.server.me: deny})
    ann, bob = ann.at(channel), bob.at(channel)
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 1)
    await card.tap(bob, "Accept")
    room.clock.advance(days=2)
    await room.run_jobs()
    assert "Winner: Ann" in card.text
    assert not [it for it in channel.history() if "has closed" in it.content]
