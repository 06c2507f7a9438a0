"""`Review` and `Hindsight` of a whole game."""

import asyncio
import io
import re
from functools import partial

import discord
import pytest
from PIL import Image

import render
from bot.chat.codes import Code
from bot.features.review import service as review
from bot.features.review.messages.hindsight import review_message
from bot.games import playing
from bot.games.users import User
from bot.table.words import alt_text
from solitaire.deals import deal
from solitaire.plays import first_play
from solitaire.solver import Review
from solitaire.solver.moments import assess
from solitaire.steps import steps
from tests.bot.jobs import wait_for
from tests.reviews import given_up_after, lost, main_buttons, played
from tests.room import bare, open_room
from tests.winning import WINNING_MOVES, WON_DEAL, moves_until


def move_number(screen):
    return int(re.search(r"Move (\d+)", screen.text)[1])


def described(screen):
    (picture,) = screen.message.attachments
    return picture.description


async def test_a_review_shows_each_moment_with_both_arrows_and_then_offers_practice(ann):
    review = await (await lost(ann)).tap("Review")
    (game,) = await ann.games()
    opening, moves, first = deal(WON_DEAL), game.history.moves, review.message.id
    moments = assess(opening, moves).moments
    assert (review.private, len(moments)) == (True, 3)
    for number, moment in enumerate(moments, 1):
        if number > 1:
            assert main_buttons(review) == ["Next moment"]
            review = await review.tap("Next moment")
        assert f"**Moment {number} of 3** · Move {moment.move}\n{moment.reason}" in review.text
        assert "My judgement" in review.text
        position = opening.after_all(moves[: moment.move - 1])
        better, _ = first_play(position.layout, moment.better)
        arrows = {"played": moment.played, "hint": better.move, "hint_cards": better.cards}
        scene = render.Scene(position.layout, "Practice", caption=f"Move {moment.move}", **arrows)
        assert review.file == render.draw_table(scene)
    assert (review.message.id, main_buttons(review)) == (first, ["Practise from here"])
    await review.tap("Practise from here")
    assert await ann.position() == position


async def test_stepping_passes_every_decision_with_the_buttons_in_their_slots(ann):
    review = await (await (await lost(ann)).tap("Review")).tap("Move 1")
    (game,) = await ann.games()
    slots, passed = list(review.buttons), []
    assert not review.enabled("Back")
    while review.enabled("Next"):
        passed.append(move_number(review) - 1)
        layout = deal(WON_DEAL).after_all(game.history.moves[: passed[-1]]).layout
        assert described(review) == alt_text(layout)
        review = await review.tap("Next")
        assert (list(review.buttons), len(main_buttons(review))) == (slots, 1)
    assert tuple(passed) == assess(deal(WON_DEAL), game.history.moves).decisions
    assert "blocked cards" in review.text
    assert not review.enabled("Practise from here")
    assert move_number(await review.tap("Back")) == passed[-1] + 1

    # The form of a posted id is a promise, and one out of range stops at an end.
    ref = f"{game.id}:{game.revision}"
    assert "**Move 1:** you drew 9♦." in (await ann.tap_id(f"step:{ref}:-5:-1")).text
    assert "blocked cards" in (await ann.tap_id(f"step:{ref}:9999:1")).text


async def test_a_winner_hears_how_well_they_did_and_can_jump_close_to_any_decision(ann):
    review = await (await played(ann, WINNING_MOVES)).tap("Review")
    found = assess(deal(WON_DEAL), WINNING_MOVES)
    assert f"you won in {len(WINNING_MOVES)} moves" in review.text
    assert f"{found.matched} of your {len(found.decisions)} decisions" in review.text
    assert f"A short win takes {found.short_win} moves" in review.text
    assert "Hindsight" not in review.buttons
    jumps = [int(number) - 1 for number in re.findall(r"Move (\d+)", " ".join(review.options))]
    places = [*map(found.decisions.index, jumps), len(found.decisions)]
    assert len(review.options) == 25
    assert all(min(abs(it - n) for it in places) <= 3 for n in range(len(found.decisions)))


async def test_with_no_moment_the_play_was_sound_and_with_no_move_there_is_nothing_to_judge(ann):
    review = await (await given_up_after(ann, WINNING_MOVES[:2])).tap("Review")
    assert re.search("Your play was sound.*\n.+ blocked", review.text)
    unplayed = await (await (await ann.slash("play")).give_up()).tap("Review")
    assert "You made no decision" in unplayed.text
    assert list(unplayed.buttons) == ["Practise from here", "Hindsight"]


async def test_a_review_is_text_by_choice_and_wherever_a_picture_is_refused(room, ann):
    ended = await lost(ann)
    review = await ended.tap("Review")
    room.env.inject_error("POST", "/interactions/*", status=403, code=Code.UPLOADS_LIMITED)
    limited = await review.tap("Next moment")
    await ann.slash("settings", display="text")
    chosen = await (await ended.tap("Review")).tap("Next moment")
    assert (limited.text, limited.message.attachments) == (chosen.text, [])
    assert re.search(r"Played:\*\* draw\n\*\*Better:\*\* \w+: .+\n(.+\n)+` 1`", chosen.text)

    await ann.slash("settings", display="picture")
    deny = discord.PermissionOverwrite(attach_files=False)
    channel = room.server.create_text_channel(
        "no-files", overwrites={room.server.default_role: deny}
    )
    ended = await given_up_after(ann.at(channel), WINNING_MOVES[:230])
    hindsight = await (await ended.tap("Review")).tap("Hindsight")
    assert ("**Waste:**" in hindsight.text, hindsight.message.attachments) == (True, [])
    assert "in a DM with me" in (await hindsight.tap("Watch the win")).text


async def test_a_review_waits_for_no_long_search_not_even_the_players_own(room, ann, tmp_path):
    ended, gate = await lost(ann), tmp_path / "gate"
    long = asyncio.create_task(room.services.workers.run(partial(wait_for, gate), player_id=ann.id))
    assert "Moment 1" in (await ended.tap("Review")).text
    assert not long.done()
    gate.touch()
    await long


async def test_stepping_goes_on_after_a_restart(migrated_url):
    async with open_room(migrated_url) as room:
        review = await (await lost(room.player("Ann"))).tap("Review")
        button = review.buttons["Next moment"]["custom_id"]
        expected = (await review.tap("Next moment")).text
    async with open_room(migrated_url) as room:
        assert (await room.player("Ann").tap_id(button)).text == expected


async def test_hindsight_shows_the_last_win_to_watch_or_to_follow_a_move_at_a_time(room, ann):
    review = await (await given_up_after(ann, WINNING_MOVES[:230])).tap("Review")
    position, (game,) = await ann.position(), await ann.games()
    asked = len(room.env.http_requests)
    hindsight = await review.tap("Hindsight")
    thinking = discord.InteractionResponseType.deferred_channel_message
    assert room.env.http_requests[asked].json["type"] == thinking.value
    assert "still winnable after move 230, where the game ended" in hindsight.text
    assert (hindsight.private, described(hindsight)) == (True, alt_text(position.layout))
    assert review.buttons["Hindsight"]["custom_id"] == f"hindsight:{game.id}:{game.revision}"
    assert hindsight.buttons["Watch the win"]["custom_id"] == f"watch-win:{game.id}:{game.revision}"

    win = await hindsight.tap("Watch the win")
    moves = int(re.search(r"A win in (\d+) moves, starting after move 230", win.text)[1])
    assert Image.open(io.BytesIO(win.file)).n_frames == moves + 1
    assert described(win).endswith("104 of 104 up.")

    for autoplay in (False, True):
        await ann.slash("settings", autoplay=autoplay)
        line = await hindsight.tap("Winning line")
        await line.tap("Practise from here")
        assert await ann.position() == position
        for word in bare(line.message.content).split():
            table = await ann.move(word)
        assert "You won" in table.text


@pytest.mark.parametrize(
    ("winnable", "lost", "verdict"),
    [
        (1, 2, "still winnable after move 1. **Move 2, 3♥ onto 4♥, lost it.**"),
        (2, 3, "**Move 3, drawing 9♦, lost it.**"),
        (5, 12, "still winnable after move 5, and lost by move 12. I couldn't settle"),
        (0, None, "still winnable at the deal. After that I found no win, but couldn't prove"),
        (
            None,
            9,
            "I found no win from any point, even knowing the stock. There may be one. It was",
        ),
        (None, 0, "this deal can't be won"),
    ],
)
async def test_hindsight_says_only_what_is_proven(room, ann, winnable, lost, verdict):
    await given_up_after(ann, moves_until(1))
    (game,) = await ann.games()
    table = await playing.look(room.services, User(ann.id, "Ann"), game.id)
    found = Review(winnable, lost, () if winnable is None else WINNING_MOVES[winnable:])
    message = review_message(review.Reviewed(table, found, steps(deal(WON_DEAL), moves_until(1))))
    assert verdict in message.text
    assert ("lost it" in message.text) == ("lost it" in verdict)
    assert (message.rows[0][0].label == "Practise from here") == (winnable is not None)


async def test_after_undo_no_button_acts_on_the_game_that_it_has_become(ann):
    ended = await lost(ann)
    review, replay = await ended.tap("Review"), await ended.tap("Replay")
    await (await (await ann.slash("table")).tap("Undo")).give_up()
    for screen, labels in [
        (ended, ["Review", "Replay", "Share"]),
        (review, ["Next", "Practise from here", "Hindsight"]),
        (replay, ["Post it here"]),
    ]:
        for label in labels:
            answer = await screen.tap(label)
            assert (answer.private, "That game has changed" in answer.text) == (True, True), label
    assert len(await ann.games()) == 1


async def test_closing_is_no_change_to_a_game(room, ann):
    await (await ann.slash("daily")).tap("Draw")
    (game,) = await ann.games()
    room.clock.advance(days=2)
    await ann.tap_id(f"practise:{game.id}:{game.revision}:1")
    copy, closed = await ann.games()
    assert (closed.revision, copy.history.moves) == (game.revision + 1, game.history.moves)
