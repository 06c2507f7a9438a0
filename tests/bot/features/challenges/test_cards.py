"""Making a challenge, and keeping its card up to date."""

import discord
import pytest

from bot.chat.message import LONGEST_TEXT, discord_length
from bot.features.account import service as account
from bot.features.challenges import service as challenges
from bot.features.play import lines
from bot.games.users import User
from solitaire.moves import write_moves
from tests.support.challenges import Card, deal_challenge, post
from tests.support.room import Screen
from tests.support.winning import WON_DEAL, moves_until


def edits(room):
    sent = room.env.http_requests
    return sum(it.method == "PATCH" and it.path.startswith("/channels") for it in sent)


async def test_only_the_named_player_is_pinged_and_every_edit_keeps_the_mention(room, bob):
    cy, role = room.player("Cy"), room.server.create_role("Fans", mentionable=True)
    for name in ("@everyone", f"<@{cy.id}>", f"<@&{role.id}>"):
        maker = room.player(name)
        assert (await post(maker)).pinged == []
        card = await deal_challenge(maker, bob)
        assert card.pinged == [bob.id]
        await card.tap(bob, "Accept")
        await room.run_jobs()
        assert ("Bob · playing" in card.text, card.pinged) == (True, [bob.id])
        await card.tap(maker, "Results")
        assert (f"vs <@{bob.id}>" in card.text, card.pinged) == (True, [bob.id])


async def test_oneself_and_bots_are_refused(room, ann):
    robot = room.server.add_member(room.env.create_user("robot", bot=True))
    for rival, words in [(ann.actor, "can't challenge yourself"), (robot, "Bots don't play")]:
        refusal = await ann.slash("challenge", player=rival)
        assert refusal.private
        assert words in refusal.text


async def test_only_challenges_that_others_accepted_count_towards_the_ten(room, ann, bob):
    cards = [await deal_challenge(ann, bob) for _ in range(11)]
    for card in cards[:10]:
        await challenges.accept(room.services, User(bob.id, "Bob"), card.id)
    assert "10 challenges under way" in (await ann.slash("challenge")).text
    assert "Accept" in (await bob.slash("challenge", player=ann.actor)).buttons
    await cards[0].finish(ann, 0)
    await cards[0].finish(bob, 0)
    await cards[10].tap(ann, "Accept")
    assert "Accept" in (await ann.slash("challenge")).buttons


async def test_a_rematch_whose_card_failed_can_be_asked_for_again(room, ann, bob):
    card = await post(ann, bob)
    room.clock.advance(hours=48)
    await card.tap(ann, "Results")
    room.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    assert "won't let me" in (await card.tap(ann, "Rematch")).text
    assert not (await card.tap(ann, "Rematch")).private


async def test_a_name_that_automod_blocks_is_left_off_the_card(room, ann):
    room.env.inject_error("POST", "/interactions/*/callback", status=400, code=200000)
    assert "A player vs everyone" in (await post(ann)).text


@pytest.mark.slow
async def test_a_week_with_200_of_the_longest_names_fits_and_each_learns_their_place(room):
    last = room.player("*" * 32)
    card = await post(last, game="deal", closes="1 week")
    for crowd in (200, 15):  # The second round has a tally too.
        await card.choose(WON_DEAL)
        for number in range(1, crowd):
            user = User(number, "א" + "🃏" * 31 if number % 2 else "_" * 32)
            if number < 15:
                await account.settings(room.services, user, autoplay=False)
            table = await challenges.accept(room.services, user, card.id)
            if number < 15:
                line = write_moves(moves_until(11 if number < 4 else 10))
                await lines.type_at_table(room.services, user, table.ref, line)
        table = await card.finish(last, 1)
        room.clock.advance(days=7)
        assert "A tie between" in (await table.tap("Results")).text
        place = await card.tap(last, "Results")
        assert place.private
        assert "`15`" in place.text
        await room.run_jobs()
        assert f"and {crowd - 10} more" in card.text
        assert "A tie between" in card.text
        assert discord_length(card.seen_by(last).text) <= LONGEST_TEXT
        card = Card(room, await card.tap(last, "Rematch"))


async def test_a_card_is_edited_only_when_it_has_changed(room, ann):
    card = await deal_challenge(ann)
    await room.run_jobs()
    assert edits(room) == 0
    table = await card.play(ann, 1)
    await room.run_jobs()
    await table.tap("Draw")
    room.clock.advance(hours=1)
    await room.run_jobs()
    assert edits(room) == 1
    for _ in range(2):
        room.clock.advance(hours=48)
        await room.run_jobs()
    assert edits(room) == 2


async def test_a_challenge_whose_card_appeared_unconfirmed_can_be_played(ann, bob, monkeypatch):
    send = discord.InteractionResponse.send_message

    async def lose_answer(*args, **parts):
        await send(*args, **parts)
        raise TimeoutError

    monkeypatch.setattr(discord.InteractionResponse, "send_message", lose_answer)
    posted = await ann.actor.slash(ann.channel, "challenge", player=bob.actor)
    assert "Ann vs" in (await Screen(bob, posted.response).tap("Results")).text
