"""A challenge from its card to its rematch."""

import re

import discord

from bot.features.stats.service import stats
from bot.games.users import User
from tests.support.challenges import Card, deal_challenge, post, puzzle_challenge
from tests.support.puzzles import hard_puzzle
from tests.support.winning import moves_until

LONG_DEAL = 73_519_462_801_937_465_003
"""An easy one."""


async def test_two_play_a_puzzle_from_card_to_rematch(room, ann, bob):
    card, number = await puzzle_challenge(ann, bob), str(hard_puzzle().chosen.number)
    assert f"Challenge: Ann vs <@{bob.id}>" in card.text
    assert (card.buttons, card.pinged) == (["Accept", "Results", "Cancel", "Decline"], [bob.id])
    assert not card.seen_by(bob).private

    first = await card.solve(ann, tries=2)
    assert first.private
    assert "first to finish" in first.text
    assert "Rematch" not in first.buttons
    await room.run_jobs()
    assert f"🥇 Ann · 2 tries, {hard_puzzle().chosen.par} moves" in card.text
    assert number not in room.sent()

    second = await card.solve(bob)
    assert "Winner: Bob" in second.text
    first = await first.tap("Results")
    assert "Winner: Bob" in first.text
    assert "⚠️" not in first.text
    await room.run_jobs()
    assert re.search("🏆 Winner: Bob\n🥇 Bob · 1 try.*\n🥈 Ann · 2 tries", card.text)
    assert (card.buttons, card.pinged) == (["My game", "Results", "Rematch"], [bob.id])
    assert number not in card.text
    assert "Rematch" in (await card.tap(ann, "My game")).buttons

    rematch = Card(room, await card.tap(ann, "Rematch"))
    assert f"Round 2: Ann vs <@{bob.id}>" in rematch.text
    assert "puzzle" in rematch.text
    assert rematch.pinged == [bob.id]
    assert "Winner: Bob" in card.text


async def test_accept_again_resumes_the_attempt_in_a_new_private_message(ann, bob):
    card = await deal_challenge(ann, bob)
    await (await card.tap(bob, "Accept")).tap("Draw")
    again = await card.tap(bob, "Accept")
    assert again.private
    (game,) = await bob.games()
    assert f"{game.id}:1" in again.controls["Draw"]
    assert not card.seen_by(bob).message.attachments


async def test_a_third_person_can_only_look_at_a_named_challenge(room, ann, bob):
    card, cy = await post(ann, bob), room.player("Cy")
    refusal = await card.tap(cy, "Accept")
    assert refusal.private
    assert "between two other players" in refusal.text
    await card.choose(hard_puzzle().chosen.number)
    assert "between two other players" in (await card.tap(cy, "Accept")).text
    room.clock.advance(hours=48)
    assert "nobody played" in (await card.tap(cy, "Results")).text
    assert "between two other players" in (await card.tap(cy, "Rematch")).text
    assert await cy.games() == []


async def test_one_that_expires_half_played_ranks_as_it_stands(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 3)
    table = await card.play(bob, 5)
    room.clock.advance(hours=47)
    await room.run_jobs()
    assert "Bob · playing" in card.text
    room.clock.advance(hours=1)
    await room.run_jobs()
    assert f"Winner: Bob\n🥇 Bob · 5/104 up by move {len(moves_until(5))}\n🥈 Ann" in card.text
    late = await table.tap("Draw")
    assert "Continue as practice" in late.buttons
    assert (await bob.games())[0].history.moves == moves_until(5)


async def test_nobody_can_begin_after_closing(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 1)
    room.clock.advance(hours=48)
    assert "has closed" in (await card.tap(bob, "Accept")).text
    await room.run_jobs()
    assert "only one played" in card.text
    assert "did not play" in card.text
    assert await bob.games() == []


async def test_an_open_one_ranks_by_cards_then_moves_and_trying_on_costs_nothing(room, ann, bob):
    card, (cy, di, ed) = await deal_challenge(ann), map(room.player, ["Cy", "Di", "Ed"])
    await card.finish(ed, 0)
    await card.finish(ann, 1)
    await card.finish(bob, 2)
    await (await (await card.play(cy, 2)).tap("Draw")).give_up()
    await (await (await card.play(di, 0)).type("ddddddddddd w-f")).give_up()
    await card.tap(ann, "Results")
    assert list(card.seen_by(ann).controls) == ["Accept", "Results", "End now"]
    rows = [row.split(" · ")[0] for row in card.text.splitlines()[2:-1]]
    assert rows == ["🥇 Bob", "🥇 Cy", "🥉 Di", "` 4` Ann", "` 5` Ed"]
    room.clock.advance(hours=48)
    await card.tap(ann, "Results")
    assert "A tie between Bob and Cy" in card.text


async def test_giving_up_a_puzzle_sooner_beats_nobody(room, ann, bob):
    card = await puzzle_challenge(ann, bob)
    await (await card.tap(ann, "Accept")).give_up()
    table = await (await card.tap(bob, "Accept")).type(hard_puzzle().dead_end)
    assert "nobody solved it" in (await table.give_up()).text


async def test_a_challenge_counts_on_no_board(room, ann, bob):
    await (await deal_challenge(ann, bob)).finish(ann, 5)
    await (await puzzle_challenge(ann, bob)).solve(ann)
    own = await stats(room.services, User(ann.id, "Ann"), ann.id)
    assert (own.points, own.form, own.stars, own.streak) == (0, 0, 0, 0)


async def test_however_many_ask_there_is_one_rematch(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 1)
    table = await card.finish(bob, 2)
    rematch = Card(room, await table.tap("Rematch"))
    assert "whole game" in rematch.text
    assert rematch.pinged == [ann.id]
    await card.tap(ann, "Results")
    for again in (await table.tap("Rematch"), await card.tap(ann, "Rematch")):
        assert again.private
        assert again.controls["Accept"] == f"accept:{rematch.id}"
    assert len(room.channel.history(viewer=room.player("Cy").actor)) == 2


async def test_a_rematch_waits_for_closing_and_stays_in_its_channel(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 1)
    assert "still open" in (await ann.tap_id(f"rematch:{card.id}")).text
    room.clock.advance(hours=48)
    elsewhere = ann.at(room.server.create_text_channel("other"))
    assert "Rematch" not in (await elsewhere.slash("table")).buttons
    assert "another chat" in (await elsewhere.tap_id(f"rematch:{card.id}")).text


async def test_nothing_gives_away_an_open_deal(room, ann, bob):
    card = await deal_challenge(ann, bob, LONG_DEAL)
    table = await (await (await card.tap(ann, "Accept")).tap("Draw")).give_up()
    (game,) = await ann.games()
    for label in ("Review", "Share", "Results"):
        await table.tap(label)
    for form in ("replay:{}", "post-replay:{}", "line:{}", "practise:{}:0"):
        await ann.tap_id(form.format(f"{game.id}:{game.revision}"))
    await (await ann.slash("stats")).tap("History")
    export = await (await ann.slash("settings")).tap("Export my data")
    await card.tap(bob, "Results")
    assert str(LONG_DEAL) not in room.sent() + export.file.decode()
    assert len(await ann.games()) == 1
    public = [it for it in room.channel.history(viewer=bob.actor) if it.content != "Old"]
    assert len(public) == 2  # The card and the share.
    assert not [it for it in public if it.attachments or re.search("[♠♥♣♦]", it.content)]


async def test_a_table_keeps_its_picture_where_the_bot_may_not_attach_files(room, ann):
    deny = discord.PermissionOverwrite(attach_files=False)
    there = ann.at(room.server.create_text_channel("plain", overwrites={room.server.me: deny}))
    card = await deal_challenge(there)
    assert (await card.tap(there, "Accept")).message.attachments
    await room.run_jobs()
    assert "Ann · playing" in card.text


async def test_posted_buttons_keep_their_meaning(room, ann, bob):
    card = await deal_challenge(ann, bob)
    assert "Draw" in (await ann.tap_id(f"accept:{card.id}")).buttons
    assert "Ann · playing" in (await ann.tap_id(f"results:{card.id}")).text
    room.clock.advance(hours=48)
    assert "Round 2: Ann" in (await ann.tap_id(f"rematch:{card.id}")).text
    for verb in ("accept", "results", "rematch"):
        assert "no longer exists" in (await ann.tap_id(f"{verb}:unknown")).text


async def test_a_player_who_gives_up_with_nothing_is_not_told_that_they_lead(room, ann, bob):
    card = await puzzle_challenge(ann)
    await (await card.tap(ann, "Accept")).give_up()
    assert "You are" not in (await (await card.tap(bob, "Accept")).give_up()).text
    assert "#1 of 3" in (await card.solve(room.player("Cy"))).text
