"""`Review` and `Hindsight` of a whole game."""

import asyncio
import io
import re
from dataclasses import replace
from functools import partial

import discord
import pytest
from PIL import Image

import render
from bot.chat.codes import Code
from bot.features.review.messages.story import opening_position, story
from bot.features.review.replays import Replay
from bot.features.review.service import GameReview
from bot.games.view import GameRef
from bot.store.records.games import Outcome
from bot.table.words import alt_text
from solitaire.deals import deal
from solitaire.history import History
from solitaire.moves import DRAW
from solitaire.phrases import Phrase
from solitaire.plays import Play
from solitaire.solver import Difficulty, Review
from solitaire.solver.moments import Assessment, Moment, assess
from solitaire.solver.plans import cut_into_plays
from tests.support.reviews import described, given_up_after, lost, main_buttons, played, word_count
from tests.support.room import bare, open_room
from tests.support.tables import table_of
from tests.support.winning import WINNING_MOVES, WON_DEAL, moves_until
from tests.support.worker_jobs import wait_for


def ref_of(game):
    return GameRef(game.id, game.revision)


def moment_at(moves, better, **details):
    """A moment of the pinned win, which the solver itself would never blame."""
    plan = cut_into_plays(deal(WON_DEAL).after_all(WINNING_MOVES[:moves]), better)
    return Moment(
        moves + 1, Play(*WINNING_MOVES[moves]), better, Phrase("Why."), tuple(plan), **details
    )


def judged(*moments, lost_by=None):
    return Assessment(moments, (0, 1, 2, 9), 2, (), None, proven=Review(None, lost_by, ()))


async def test_a_review_says_how_it_ended_shows_each_moment_and_then_offers_practice(ann):
    review = await (await lost(ann)).tap("Review")
    (game,) = await ann.games()
    opening, moves, first = deal(WON_DEAL), game.history.moves, review.message.id
    moments = assess(opening, moves, secret=False).moments
    assert (review.private, len(moments)) == (True, 3)
    assert review.text.startswith("**Review:** you ran out of moves.\n")
    for number, moment in enumerate(moments, 1):
        if number > 1:
            review = await review.tap("Next moment")
        assert f"**Moment {number} of 3:** {moment.reason}" in review.text
        position, better = opening.after_all(moves[: moment.move - 1]), moment.plan[0].play
        arrows = {"played": moment.played, "hint": better.move, "hint_cards": better.cards}
        scene = render.Scene(position.layout, "Practice", caption=f"Move {moment.move}", **arrows)
        assert review.file == render.draw_table(scene)
    assert review.message.id == first
    await review.tap("Practise from here")
    copy, _ = await ann.games()
    assert await ann.position() == position
    assert copy.plan.moves == (*moves[: moment.move - 1], *moment.better)


async def test_stepping_passes_every_decision_with_the_buttons_in_their_slots(ann):
    review = await (await lost(ann)).tap("Review")
    (game,) = await ann.games()
    opening, moves, slots = deal(WON_DEAL), game.history.moves, list(review.buttons)
    review = await review.tap(next(it for it in review.options if re.match(r"Move 1\b", it)))
    assert not review.enabled("Back")
    for decision in assess(opening, moves).decisions:
        assert described(review) == alt_text(opening.after_all(moves[:decision]).layout)
        assert (list(review.buttons), len(main_buttons(review))) == (slots, 1)
        assert word_count(review) <= 40
        review = await review.tap("Next")
    assert ("Blocking the way" in review.text, review.enabled("Next")) == (True, False)
    assert list(review.buttons) == [*slots[:-1], "Practise this deal"]
    assert word_count(review) <= 40

    # The form of a posted id is a promise, and one out of range stops at an end.
    assert described(await ann.tap_id(f"step:{ref_of(game)}:-5:-1")) == alt_text(opening.layout)
    assert (await ann.tap_id(f"step:{ref_of(game)}:9999:1")).text == review.text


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
    assert all(min(abs(it - n) for it in places) <= 4 for n in range(len(found.decisions)))


async def test_a_game_given_up_on_a_winning_line_blames_nothing_and_could_still_be_won(ann):
    review = await (await given_up_after(ann, WINNING_MOVES[:230])).tap("Review")
    assert review.text.splitlines() == [
        "**Review:** you gave up.",
        "You sent 91 cards up by move 230.",
        "It could still be won.",
        "Your play was sound, given what you could see.",
    ]
    await review.tap("Practise from here")
    copy, _ = await ann.games()
    assert deal(WON_DEAL).after_all(copy.plan.moves).layout.won


async def test_a_little_play_is_not_called_sound_and_with_no_move_there_is_nothing_to_judge(ann):
    await ann.slash("practice", deal="1")
    review = await (await (await ann.move("d")).give_up()).tap("Review")
    assert review.text == "**Review:** you gave up.\nThere was too little play to judge."
    await ann.slash("practice", deal="1")
    unplayed = await (await (await ann.slash("table")).give_up()).tap("Review")
    assert "You made no move to review." in unplayed.text
    assert list(unplayed.buttons) == ["Hindsight", "Replay", "Practise from here"]


def review_with(assessment):
    opening, history = deal(WON_DEAL), History(((), WINNING_MOVES[:20]))
    table = table_of(opening.after_all(history.moves).layout, outcome=Outcome.GAVE_UP, deal=72)
    game = Replay.of(table, opening, history)
    return GameReview(game, assessment.decisions, assessment.proven, assessment)


def test_a_moment_in_a_game_already_gone_cost_only_points_and_is_not_opened_on():
    gone = [moment_at(moves, (DRAW,), gone=True) for moves in (1, 9)]
    review = review_with(judged(*gone, lost_by=5))
    assert opening_position(review) == 20
    assert "cost only points" in story(review, 20)
    assert "The win looked gone already, so this cost only points." in story(review, 1)
    assert "The game was already lost, so this cost only points." in story(review, 9)
    assert opening_position(review_with(judged(moment_at(0, (DRAW,)), *gone))) == 0


@pytest.mark.parametrize(
    ("reason", "ending"),
    [
        (Phrase("word " * 29 + "end."), "end.\n-# My judgement, not proof."),
        (Phrase("word " * 33 + "end."), "word end."),
        (
            Phrase.sentences("It hurt.", "word " * 40),
            "** It hurt. A better plan starts with 4♥ onto 5♥.",
        ),
        (Phrase("word " * 40), "** You moved 4♥ onto 5♥. A better plan starts with 4♥ onto 5♥."),
    ],
)
def test_a_moment_gives_as_much_of_its_reason_as_fits_in_40_words(reason, ending):
    moment = replace(moment_at(0, WINNING_MOVES[:2]), reason=reason)
    assert story(review_with(judged(moment)), 0).endswith(ending)


async def test_practice_from_a_position_that_is_proven_lost_says_so(room, ann):
    ended = await given_up_after(ann, WINNING_MOVES[:20])
    (game,) = await ann.games()
    room.services.assessments[ref_of(game), False] = judged(lost_by=9)
    review = await ended.tap("Review")
    assert "can't be won from here" in review.text
    assert "can't be won" in (await review.tap("Practise from here")).text
    assert "can't be won" not in (await review.tap("Move 3")).text


async def test_a_plan_is_stepped_through_and_its_typed_form_plays_in_a_practice_copy(room, ann):
    ended = await given_up_after(ann, WINNING_MOVES[:20])
    (game,) = await ann.games()
    room.services.assessments[ref_of(game), False] = judged(moment_at(0, WINNING_MOVES[:2]))
    review = await ended.tap("Review")
    opened = review.text
    assert main_buttons(review) == ["Plan"]
    plan = await review.tap("Plan")
    for made, words in enumerate(["2:** 4♥ onto 5♥.", "2:** 3♥ onto 4♥.", "where the plan leads"]):
        plan = await plan.tap("Next") if made else plan
        position = deal(WON_DEAL).after_all(WINNING_MOVES[:made])
        assert (words in plan.text, described(plan)) == (True, alt_text(position.layout))
    typed = await plan.tap("Copy for /move")
    await typed.tap("Practise this plan")
    await ann.move(typed.message.content)
    assert await ann.position() == position
    assert (await plan.tap("Review")).text == opened


async def test_a_secret_deals_plan_draws_no_card_and_it_is_judged_again_once_open(room, ann):
    await ann.slash("daily")
    ended = await (await ann.move("w-4 3-4 ddddddd")).give_up()
    (game,) = await ann.games()
    await ended.tap("Review")
    (key,) = room.services.assessments
    room.services.assessments[key] = judged(moment_at(0, (DRAW,)))
    assert list((await ended.tap("Review")).buttons) == ["Back", "Next", "Key moment", "Replay"]
    for asked in (f"plan:{ref_of(game)}:0:1", f"plan-line:{ref_of(game)}:0"):
        assert described(await ann.tap_id(asked)) == alt_text(deal(WON_DEAL).layout)
    room.clock.advance(days=1)
    assert "Why." not in (await ended.tap("Review")).text


async def test_a_copy_keeps_its_difficulty_and_is_a_late_play_only_from_the_very_start(room, ann):
    ended = await (await ann.score(1)).give_up()
    room.clock.advance(days=1)
    review = await (await ended.tap("Review")).tap("The end")
    await review.tap("Practise from here")
    await review.tap("Practise this deal")
    afresh, going_on, daily = await ann.games()
    assert (afresh.late_for, going_on.late_for) == (daily.day, None)
    assert afresh.difficulty is going_on.difficulty is Difficulty.EASY
    assert going_on.history.moves == daily.history.moves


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
    assert "could still be won where you stopped" in hindsight.text
    assert (hindsight.private, described(hindsight)) == (True, alt_text(position.layout))
    assert review.buttons["Hindsight"]["custom_id"] == f"hindsight:{game.id}:{game.revision}"
    assert hindsight.buttons["Watch the win"]["custom_id"] == f"watch-win:{game.id}:{game.revision}"

    win = await hindsight.tap("Watch the win")
    moves = int(re.search(r"A win in (\d+) moves, starting after move 230", win.text)[1])
    assert Image.open(io.BytesIO(win.file)).n_frames == moves + 1
    assert described(win).endswith("104 of 104 up.")

    await hindsight.tap("Practise from here")
    assert deal(WON_DEAL).after_all((await ann.games())[0].plan.moves).layout.won

    steps = await hindsight.tap("Winning line")
    assert described(steps) == alt_text(position.layout)
    while steps.enabled("Next"):
        steps = await steps.tap("Next")
    assert "Every card is up." in steps.text

    for autoplay in (False, True):
        await ann.slash("settings", autoplay=autoplay)
        line = await steps.tap("Copy for /move")
        await line.tap("Practise this line")
        assert await ann.position() == position
        for word in bare(line.message.content).split():
            await ann.move(word)
        assert sum(it.outcome is Outcome.WON for it in await ann.games()) == 1 + autoplay


async def test_hindsight_is_given_the_games_grade(room, ann, monkeypatch):
    ended = await (await (await ann.slash("practice", difficulty="gentle")).tap("Draw")).give_up()
    review, jobs, run = await ended.tap("Review"), [], room.services.workers.run

    async def noting(job, **options):
        jobs.append(job)
        return await run(job, **options)

    monkeypatch.setattr(room.services.workers, "run", noting)
    assert "Winning line" in (await review.tap("Hindsight")).buttons
    assert [job.args[-1] for job in jobs] == [Difficulty.GENTLE]


@pytest.mark.parametrize(
    ("winnable", "lost", "verdict"),
    [
        (1, 2, "won after move 1.\n**Move 2 lost it.** You moved 3♥ onto 4♥."),
        (2, 3, "**Move 3 lost it.** You drew 9♦."),
        (5, 12, "won after move 5. It was lost by move 12. I couldn't settle"),
        (0, None, "won from the deal. After that I found no win, but couldn't prove"),
        (None, 9, "no win from any point, even knowing the stock. There may be one. It was"),
        (None, 0, "this deal can't be won"),
    ],
)
async def test_hindsight_says_only_what_is_proven(room, ann, winnable, lost, verdict):
    await given_up_after(ann, moves_until(1))
    (game,) = await ann.games()
    line = () if winnable is None else WINNING_MOVES[winnable:]
    room.services.reviews[ref_of(game)] = Review(winnable, lost, line)
    screen = await ann.tap_id(f"hindsight:{ref_of(game)}")
    assert verdict in screen.text
    assert ("lost it" in screen.text) == ("lost it" in verdict)
    assert ("Practise from here" in screen.buttons) == (winnable is not None)
    assert word_count(screen) <= 40


async def test_a_long_line_joins_its_draws_and_has_a_menu_to_jump_with(room, ann):
    await given_up_after(ann, moves_until(1))
    (game,) = await ann.games()
    room.services.reviews[ref_of(game)] = Review(2, None, WINNING_MOVES[2:])
    steps = await ann.tap_id(f"win:{ref_of(game)}:-3")
    assert re.search(r"Step 1 of \d+:\*\* draw 7 cards", steps.text)
    assert (
        "Every card is up." in (await (await steps.tap(list(steps.options)[-1])).tap("Next")).text
    )


async def test_after_undo_no_button_acts_on_the_game_that_it_has_become(ann):
    ended = await lost(ann)
    review = await ended.tap("Review")
    replay = await review.tap("Replay")
    await (await (await ann.slash("table")).tap("Undo")).give_up()
    for screen, labels in [
        (ended, ["Review", "Share"]),
        (review, ["Next", "Plan", "Replay", "Practise from here", "Hindsight"]),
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


async def test_a_shared_table_is_reviewed_with_the_askers_settings_and_blames_nobody(ann, bob):
    table = await (await ann.slash("together", game="deal")).tap("Draw")
    game_id = table.controls["Draw"].split(":")[1]
    await ann.tap_id(f"give-up-yes:{game_id}:1")
    await bob.slash("settings", display="text")
    review = await bob.tap_id(f"review:{game_id}:2")
    assert review.text.startswith("**Review · Shared game**")
    assert (review.message.attachments, re.findall(r"(?i)\byou", review.text)) == ([], [])
