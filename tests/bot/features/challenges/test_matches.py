"""A challenge's options, the ways to end it early, and a series of rounds."""

import asyncio
import re
from datetime import timedelta

import discord
import pytest

from bot.chat.failures import Code
from bot.chat.text import word_count
from bot.features.account import service as account
from bot.features.challenges import cards, matches
from bot.features.server import service as server
from bot.games.users import User
from bot.kinds import Kind
from bot.store.records.games import Display
from solitaire.solver import Difficulty
from tests.support.challenges import Card, add_spare, deal_challenge, post, record_of
from tests.support.posts import intercept
from tests.support.puzzles import hard_puzzle
from tests.support.room import Screen
from tests.support.winning import WON_DEAL


def words(text):
    """Count the words of a card beside the rows of its standings."""
    lines = [it for it in text.splitlines() if not re.match("[🥇🥈🥉⏳▫`]", it)]
    return sum(bool(re.search(r"\w", it)) for line in lines for it in line.split())


def replies(room):
    return [it for it in room.channel.history() if "challenge has closed" in it.content]


async def delete(room, player):
    await account.delete(room.services, User(player.id, "Leaving"))


async def next_card(room, screen):
    return await Card(room, await screen.tap("Rematch")).choose(WON_DEAL)


async def after_first_round(room, ann, *others):
    """Return the second round's card. Ann has won the first."""
    card = await deal_challenge(ann)
    for player in (ann, *others):
        await card.finish(player, 1 if player is ann else 0)
    return await next_card(room, await card.tap(ann, "End now"))


async def is_secret(player):
    game, *_ = await player.games()
    return game.closes_at > player.room.clock.now


@pytest.mark.slow
@pytest.mark.parametrize("only_taps_redraw", [False, True])
async def test_four_friends_play_five_rounds_with_one_command(room, monkeypatch, only_taps_redraw):
    if only_taps_redraw:
        monkeypatch.setattr("bot.chat.context.Context.server", None)
        monkeypatch.setattr("bot.chat.context.Context.check_can_be_public", lambda _: None)
    ann, bob, cy, di = friends = [room.player(it) for it in ("Ann", "Bob", "Cy", "Di")]
    for player in friends:  # Pictures would only slow the test.
        await account.settings(room.services, User(player.id, "New"), display=Display.TEXT)
    card, tables = await post(ann), {}
    tallies = ["Bob 1 · Ann 0", "Bob 1 · Cy 1", "Bob 2 · Cy 1", "Bob 2 · Cy 1 · Di 1", "Bob 3"]
    for number, (winner, tally) in enumerate(zip([bob, cy, bob, di, bob], tallies, strict=True), 1):
        await add_spare(room.services.database)
        for player in friends:
            if player is ann and tables:  # Her finished table leads on, without the new card.
                table = await (await tables[ann].tap("Results")).tap("Next round")
            else:
                table = await card.tap(player, "Accept")
            solving = player is winner
            tables[player] = await (
                table.type(hard_puzzle().solution) if solving else table.give_up()
            )
        last = await tables[ann].tap("End now") if number == 1 else tables[di]
        assert "Winner: " in last.text
        room.clock.advance(minutes=1)
        card = Card(room, await last.tap("Rematch"))
        assert f"Round {number + 1}: " in card.text
        assert f"Wins: {tally}" in card.text
        assert words(card.text) <= 40
        await room.run_jobs()
    assert "Wins: Bob 3 · Cy 1 · Di 1 · Ann 0" in card.text
    assert await record_of(room, bob) == (3, 2, 0)
    assert replies(room) == []
    edited = [
        it for it in room.env.http_requests if it.method == "PATCH" and "/channels" in it.path
    ]
    assert bool(edited) != only_taps_redraw


@pytest.mark.parametrize(
    ("closes", "minutes"), [("5 minutes", 5), ("1 hour", 60), ("2 days", 2880), ("1 week", 10080)]
)
async def test_a_challenge_and_its_rematch_have_the_options_asked_for(room, ann, closes, minutes):
    card = await post(ann, game="deal", difficulty="hard", closes=closes)
    for _ in range(2):
        assert "A hard whole game" in card.text
        await add_spare(room.services.database, Kind.CHALLENGE, Difficulty.HARD)
        await card.tap(ann, "Accept")
        game, *_ = await ann.games()
        assert game.difficulty is Difficulty.HARD
        assert round((game.closes_at - room.clock.now) / timedelta(minutes=1)) == minutes
        room.clock.advance(minutes=minutes)
        card = Card(room, await (await card.tap(ann, "Results")).tap("Rematch"))


@pytest.mark.parametrize("label", ["Cancel", "Decline"])
async def test_one_that_is_called_off_takes_no_player_and_counts_for_nobody(room, ann, bob, label):
    card, (entitled, other) = (
        await deal_challenge(ann, bob),
        (ann, bob)[:: 1 if label == "Cancel" else -1],
    )
    stale = card.seen_by(entitled).controls
    assert "Only the player" in (await card.tap(other, label)).text
    await card.tap(entitled, label)
    assert re.search("was (cancelled|declined)", card.text)
    assert card.buttons == ["My game", "Results"]
    assert "has closed" in (await bob.tap_id(f"accept:{card.id}")).text
    assert "called off" in (await ann.tap_id(f"rematch:{card.id}")).text
    assert (await entitled.tap_id(stale[label])).text == card.seen_by(ann).text
    assert await record_of(room, ann) == (0, 0, 0)


async def test_a_maker_who_has_played_cannot_cancel_but_the_rival_can_still_decline(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 0)
    assert "can't be cancelled" in (await card.tap(ann, "Cancel")).text
    await room.run_jobs()
    assert list(card.seen_by(ann).controls) == ["Accept", "Results", "Decline"]
    await card.tap(bob, "Decline")
    assert "Rematch" not in (await card.tap(ann, "My game")).buttons


async def test_once_the_rival_has_accepted_neither_can_call_it_off(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.tap(bob, "Accept")
    assert "can't be cancelled" in (await card.tap(ann, "Cancel")).text
    assert "You have accepted" in (await card.tap(bob, "Decline")).text
    assert "for everyone" in (await ann.tap_id(f"challenge-end:{card.id}")).text
    await room.run_jobs()
    assert list(card.seen_by(ann).controls) == ["Accept", "Results"]
    assert await is_secret(bob)


async def test_end_now_gives_notice_to_whoever_is_playing_and_keeps_the_secret(room, ann, bob):
    card = await deal_challenge(ann)
    await card.finish(ann, 0)
    table = await card.play(bob, 1)
    assert "Only the player" in (await card.tap(bob, "End now")).text
    await card.tap(ann, "End now")
    assert "Finish your games" in card.text
    room.clock.advance(seconds=110)
    await ann.tap_id(f"challenge-end:{card.id}")  # A second tap adds no time.
    await table.tap("Draw")
    await room.run_jobs()
    assert await is_secret(ann)
    room.clock.advance(seconds=10)
    await room.run_jobs()
    assert "Winner: Bob" in card.text
    assert len(replies(room)) == 1


async def test_the_notice_ends_when_the_last_player_finishes(room, ann, bob):
    card = await deal_challenge(ann)
    await card.finish(ann, 0)
    table = await card.play(bob, 1)
    await card.tap(ann, "End now")
    assert "Winner: Bob" in (await table.give_up()).text


async def test_finished_tables_offer_end_now_or_say_who_has_it(room, ann, bob):
    card = await deal_challenge(ann)
    anns, bobs = await card.finish(ann, 1), await card.finish(bob, 0)
    assert "Ann can tap **End now**" in bobs.text
    assert "End now" not in anns.text + str(list(bobs.buttons))
    ended = await anns.tap("End now")
    assert (ended.message.id, "Winner: Ann" in ended.text) == (anns.message.id, True)
    await ended.press("Rematch")  # A second tap, on what has taken its place.
    assert "Round 2" not in room.sent()
    assert "End now" not in (await bobs.tap("Results")).text
    await room.run_jobs()
    assert "Winner: Ann" in card.text
    between_two = await (await deal_challenge(ann, bob)).finish(ann, 1)
    assert "End now" not in between_two.text + str(list(between_two.buttons))


@pytest.mark.parametrize("cy_comes", [True, False])
async def test_any_player_can_end_a_rematch_once_two_have_finished_and_the_awaited_get_notice(
    room, ann, bob, cy_comes
):
    cy, onlooker = room.player("Cy"), room.player("Di")
    card = await after_first_round(room, ann, bob, cy)
    assert "End now" not in (await card.finish(ann, 1)).buttons
    assert "once two of them have finished" in (await card.tap(ann, "End now")).text
    bobs = await card.finish(bob, 0)
    assert "Only this round's players" in (await card.tap(onlooker, "End now")).text
    assert "End now" not in (await bobs.tap("End now")).buttons
    await room.run_jobs()
    assert re.search("Cy · yet to play\n⏰ Finish your games", card.text)
    room.clock.advance(seconds=100)
    if cy_comes:
        await card.finish(cy, 2)
    else:
        room.clock.advance(seconds=20)
    await room.run_jobs()
    assert f"Winner: {'Cy' if cy_comes else 'Ann'}" in card.text
    assert len(replies(room)) == (not cy_comes)


@pytest.mark.parametrize("named", [True, False])
async def test_a_second_tap_after_rematch_does_nothing_to_the_new_card(room, ann, bob, named):
    first = await deal_challenge(ann, bob if named else None)
    room.clock.advance(days=2)
    card = Card(room, await (await first.tap(ann, "Results")).tap("Rematch"))
    for button in card.seen_by(ann).rows[-1]:
        for player in (ann, bob):
            assert (await card.tap(player, button["label"])).private
    assert "Accept" in (await card.tap(ann, "Results")).buttons


async def test_a_second_tap_on_what_ended_a_challenge_cannot_land_on_rematch(room, ann):
    for place, label in enumerate(["Cancel", "End now"]):
        card = await deal_challenge(ann)
        assert card.seen_by(ann).rows[1][place]["label"] == label
        _, *below = (await card.tap(ann, label)).rows
        assert [it["label"] for row in below for it in row] == ["Rematch"] * place


@pytest.mark.slow
async def test_the_fullest_finished_table_has_35_words_and_four_buttons_at_most(room):
    players = [room.player(name) for name in ("Ann", "Bob", "Cy", "Di")]
    card = await deal_challenge(players[0])
    rounds = [[5, 0, 0, 0], [0, 5, 0, 0], [0, 0, 5, 0], [0, 0, 0, 5], [5, 5, 5, 1]]
    for number, scores in enumerate(rounds, 1):
        tables = []
        for player, score in zip(players, scores, strict=True):
            table = await card.play(player, score)
            await player.slash("settings", display="picture")
            tables.append(await table.give_up())
        if number == 1:
            await card.tap(players[0], "End now")
            tables.append(await tables[-1].tap("Results"))
        for table in tables:
            assert word_count(re.sub(r"<t:\d+:R>", "in 2 days", table.text)) <= 35
            assert len(table.buttons) <= 4
        card = await Card(room, await tables[-1].tap("Rematch")).choose(WON_DEAL)
    assert "A tie between Ann, Bob and Cy" in tables[-1].text
    assert "Di **1**" in tables[-1].text


async def test_a_rematch_waits_for_the_last_rounds_players_and_for_newcomers(room, ann, bob):
    card, cy = await after_first_round(room, ann, bob), room.player("Cy")
    assert (await card.finish(ann, 0)).text.endswith(":R> at the latest")
    await room.run_jobs()
    assert "Bob · yet to play" in card.text
    table = await card.play(cy, 1)
    await card.finish(bob, 0)
    assert await is_secret(bob)
    assert "Winner: Cy" in (await table.give_up()).text


async def test_a_card_says_whom_it_waits_for_from_the_moment_that_it_is_posted(room, ann, bob):
    assert "\n-# Closes <t:" in (await post(ann)).text
    assert "\n-# Closes once both finish, or <t:" in (await post(ann, bob)).text
    waiting = "Ann · yet to play\n▫ Bob · yet to play\n-# Closes once these players finish, or <t:"
    assert waiting in (await after_first_round(room, ann, bob)).text.replace("\ufe0f", "")


async def test_whoever_is_late_for_a_round_is_led_to_the_next(room, ann, bob):
    card, cy = await after_first_round(room, ann, bob), room.player("Cy")
    await card.finish(ann, 0)
    await card.finish(bob, 0)
    assert "you have no game in it" in (await card.tap(cy, "Accept")).text
    third = await next_card(room, await card.tap(bob, "Results"))
    await room.run_jobs()
    await (await card.tap(cy, "My game")).tap("Next round")
    assert [it.challenge_id for it in await cy.games()] == [third.id]


async def test_only_a_rounds_players_start_the_next_which_waits_for_its_maker(room, ann, bob):
    cy, onlooker = room.player("Cy"), room.player("Di")
    first = await deal_challenge(cy)
    for player in (ann, bob):
        await first.finish(player, 0)
    closed = await first.tap(cy, "End now")
    assert "▫️ Ann · **0/104** up" in closed.text
    assert "Only that round's players" in (await first.tap(onlooker, "Rematch")).text
    card = await next_card(room, closed)
    assert "Cy · yet to play" in card.text
    for player in (ann, bob):
        await card.finish(player, 0)
    assert "Winner: Cy" in (await card.finish(cy, 1)).text


async def test_a_rematch_of_a_round_that_one_played_waits_for_a_second(room, ann, bob):
    card = await after_first_round(room, ann)
    assert "Closes once two players finish" in card.text
    await card.finish(ann, 0)
    assert await is_secret(ann)
    assert "A tie" in (await card.finish(bob, 0)).text
    await room.run_jobs()
    assert "Wins: Ann 0 · Bob 0" in card.text


async def test_a_deleted_player_is_not_waited_for_and_leaves_later_tallies(room, ann, bob):
    cy = room.player("Cy")
    second = await after_first_round(room, ann, bob, cy)
    await second.finish(ann, 0)
    await second.finish(bob, 1)
    await room.run_jobs()
    assert "Cy 0" in second.text
    await delete(room, cy)
    await room.run_jobs()
    assert "Cy" not in second.text
    assert "Winner: Bob" in second.text


async def test_a_cancelled_rematch_leaves_the_series_free_to_go_on(room, ann, bob):
    card = await deal_challenge(ann, bob)
    await card.finish(ann, 1)
    table = await card.finish(bob, 0)
    rematch = await table.tap("Rematch")
    room.clock.now += matches.SECOND_TAP
    assert "was cancelled" in (await rematch.tap("Cancel")).text
    assert re.match("⚔️ Round 2.*\nWins: Ann 1 · Bob 0", (await next_card(room, table)).text)


async def test_rematch_on_an_old_card_leads_to_the_newest_round(room, ann, bob):
    first = await deal_challenge(ann)
    second = await next_card(room, await first.tap(ann, "End now"))
    room.clock.advance(days=2)
    third = await next_card(room, await second.tap(ann, "Results"))
    copy = await first.tap(bob, "Rematch")
    assert (copy.private, copy.controls["Accept"]) == (True, f"accept:{third.id}")


async def test_when_its_maker_leaves_only_buttons_that_work_are_left(room, ann, bob):
    named, for_all = await deal_challenge(ann, bob), await deal_challenge(ann)
    await delete(room, ann)
    assert "has left" in (await named.tap(bob, "Accept")).text
    await room.run_jobs()
    assert list(named.seen_by(bob).controls) == ["Results"]
    assert for_all.buttons == ["Accept", "Results"]
    await for_all.finish(bob, 0)
    room.clock.advance(days=2)
    await room.run_jobs()
    assert "Round 2: Bob vs everyone" in (await next_card(room, for_all.seen_by(bob))).text


async def test_accept_on_a_message_that_is_no_card_leaves_that_message_alone(room, ann, bob):
    card = await deal_challenge(ann)
    assert "Draw" in (await bob.tap_id(f"accept:{card.id}")).buttons
    assert "Old" in [it.content for it in room.channel.history()]


async def timed_out(room, winner, loser):
    card = await deal_challenge(winner, loser)
    await card.finish(winner, 1)
    await card.tap(loser, "Accept")
    room.clock.advance(days=2)
    return card


async def test_when_time_is_up_one_reply_names_the_winner_and_pings_nobody(room, ann, bob):
    winner = room.player(f"@everyone <@{ann.id}>"[:32])
    card = await timed_out(room, winner, bob)
    for _ in range(2):
        await room.run_jobs()
        await cards.outdate(room.services, card.id)
    (reply,) = replies(room)
    assert reply.reference.message_id == card.message_id
    assert "Winner: @\u200beveryone" in Screen(ann, reply).text
    (sent,) = (it for it in room.env.http_requests if it.path.endswith("/messages"))
    assert sent.json["allowed_mentions"] == {"parse": []}
    await delete(room, winner)
    await room.run_jobs()
    assert "everyone" not in replies(room)[0].content


@pytest.mark.parametrize(
    ("status", "code", "posted"), [(403, 50013, 0), (500, 0, 0), (403, 160002, 1)]
)
async def test_an_announcement_that_fails_is_never_doubled(room, ann, bob, status, code, posted):
    card = await timed_out(room, ann, bob)
    room.env.inject_error("POST", "/channels/*/messages", status=status, code=code)
    for _ in range(2):
        await room.run_jobs()
        room.clock.advance(hours=1)
    assert "Winner: Ann" in card.text
    assert len(replies(room)) == posted


async def test_an_archived_thread_gets_the_winner_and_then_the_cards_edit(room, ann, bob):
    card = await timed_out(room, ann, bob)
    room.env.inject_error("PATCH", "/channels/*", status=400, code=Code.ARCHIVED_THREAD)
    await room.run_jobs()
    assert (len(replies(room)), "Winner" in card.text) == (1, False)
    room.clock.advance(minutes=1)  # The reply has reopened the thread.
    await room.run_jobs()
    assert "Winner: Ann" in card.text


async def test_a_bot_that_is_stopped_as_it_announces_does_not_announce_again(
    room, ann, bob, monkeypatch
):
    sending = asyncio.Event()

    async def hang():
        sending.set()
        await asyncio.Event().wait()

    await timed_out(room, ann, bob)
    tries = intercept(room, monkeypatch, "POST", room.channel, hang)
    await room.app.scheduler.start_due()
    await sending.wait()
    await room.app.scheduler.finish(seconds=0)
    room.clock.advance(hours=1)
    await room.run_jobs()
    assert len(tries) == 1


async def test_a_rate_limited_announcement_is_posted_later(room, ann, bob, monkeypatch):
    async def limit_once():
        if len(tries) == 1:
            raise discord.RateLimited(60)

    await timed_out(room, ann, bob)
    tries = intercept(room, monkeypatch, "POST", room.channel, limit_once)
    for expected in (0, 1, 1):
        await room.run_jobs()
        assert len(replies(room)) == expected
        room.clock.advance(minutes=2)


async def test_nothing_is_announced_without_a_contest_or_long_after_or_once_removed(room, ann, bob):
    await timed_out(room, ann, bob)
    await (await deal_challenge(ann, bob)).finish(ann, 1)
    room.clock.advance(days=2)
    await room.run_jobs()
    await timed_out(room, ann, bob)
    await server.forget(room.services, room.server.id)
    await room.run_jobs()
    assert replies(room) == []
