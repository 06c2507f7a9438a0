"""The review of a deal, and `Show me a win`."""

import asyncio
import io
import re
from functools import partial

import discord
import pytest
from PIL import Image

import render
from bot.chat.failures import Code
from bot.features.review.replays import Line
from bot.games.view import GameRef, describe
from bot.store.records.games import Outcome, Preferences
from bot.table.words import alt_text
from render.chances import Fall, draw_chances
from solitaire.deals import deal
from solitaire.moves import DRAW, write_moves
from solitaire.solver import Difficulty, play_fair, win_chance
from solitaire.solver.chance import percent
from solitaire.solver.moments import assess
from tests.support.reviews import described, given_up_after, lost, main_buttons, played, word_count
from tests.support.room import bare, open_room
from tests.support.solver_games import plain_loss
from tests.support.winning import WINNING_MOVES, WON_DEAL
from tests.support.worker_jobs import wait_for

# Deals that the plain player loses in each of these ways.
BAD_CARDS, SLIPS, DRAW_WAS_BETTER, FATAL_MOVE, ONE_MISTAKE, THREE_MOMENTS = 1, 2, 6, 7, 9, 14


def ref_of(game):
    return GameRef(game.id, game.revision)


async def plain_review(player, number):
    ended = await played(player, plain_loss(number), number)
    return await (ended if "Review" in ended.buttons else await ended.give_up()).tap("Review")


async def test_a_review_opens_on_its_chart_shows_each_moment_and_comes_back(ann):
    review = await plain_review(ann, THREE_MOMENTS)
    opening, moves, first = deal(THREE_MOMENTS), plain_loss(THREE_MOMENTS), review.message.id
    found, summary = assess(opening, moves, secret=False), review.text
    falls = [Fall(it.move - 1, it.chance_before, it.chance_after) for it in found.moments]
    assert (review.private, len(falls)) == (True, 3)
    assert review.file == draw_chances(found.chances, falls)
    assert list(review.buttons) == ["Key moment", "Replay", "Show me a win", "Practise this deal"]
    alt = described(review)
    for number, moment in enumerate(found.moments, 1):
        review = await review.tap("Next moment" if number > 1 else "Key moment")
        fall = f"from {percent(moment.chance_before)} to {percent(moment.chance_after)}"
        assert review.text.startswith(f"**Moment {number} of 3:** {fall}\n{moment.reason.parts[0]}")
        assert ("made the win harder" in review.text) == moment.kept_win
        assert f"Move {moment.move}: {fall}." in alt
        assert word_count(review) <= 40
        position, better = opening.after_all(moves[: moment.move - 1]), moment.plan[0].play
        arrows = {"played": moment.played, "hint": better.move, "hint_cards": better.cards}
        scene = render.Scene(position.layout, "Practice", caption=f"Move {moment.move}", **arrows)
        assert review.file == render.draw_table(scene)
    review = await review.tap("Summary")
    assert (review.message.id, review.text) == (first, summary)


@pytest.mark.parametrize(
    ("number", "verdict"),
    [
        (BAD_CARDS, r"It was the cards: the decisions cost little\."),
        (SLIPS, r"No one move cost much, but small mistakes added up\. A win existed\."),
        (ONE_MISTAKE, r"A mistake probably lost it\. Move 71 took the chance from 5.% to 1.%\."),
        (THREE_MOMENTS, r"A mistake made the win harder\. Move 102 .+ A win existed\."),
    ],
)
async def test_a_loss_is_put_down_to_the_player_or_the_cards(ann, number, verdict):
    assert re.fullmatch(verdict, (await plain_review(ann, number)).text.splitlines()[1])


async def test_stepping_passes_every_decision_with_the_buttons_in_their_slots(ann):
    review = await (await lost(ann)).tap("Review")
    (game,) = await ann.games()
    opening, moves = deal(WON_DEAL), game.history.moves
    review = await review.tap(next(it for it in review.options if re.match(r"Move 1\b", it)))
    assert not review.enabled("Back")
    for decision in assess(opening, moves).decisions:
        assert described(review) == alt_text(opening.after_all(moves[:decision]).layout)
        back, on, _, plan, practice = review.buttons
        assert (back, on, plan, practice) == ("Back", "Next", "Plan", "Practise from here")
        assert len(main_buttons(review)) == 1
        review = await review.tap("Next")
    assert ("Blocking the way" in review.text, review.enabled("Next")) == (True, False)
    assert list(review.buttons)[2:] == ["Summary", "Plan", "Practise this deal"]

    # The form of a posted id is a promise, and one out of range stops at an end.
    assert described(await ann.tap_id(f"step:{ref_of(game)}:-5:-1")) == alt_text(opening.layout)
    assert (await ann.tap_id(f"step:{ref_of(game)}:9999:1")).text == review.text
    assert "chance of winning" in described(await ann.tap_id(f"plan:{ref_of(game)}:9999:0"))


@pytest.mark.slow
async def test_a_winner_hears_how_well_they_did_and_can_jump_close_to_any_decision(ann):
    review = await (await played(ann, WINNING_MOVES)).tap("Review")
    found = assess(deal(WON_DEAL), WINNING_MOVES, secret=False)
    assert f"you won in {len(WINNING_MOVES)} moves" in review.text
    assert f"{found.matched} of {len(found.decisions)} decisions cost nothing" in review.text
    assert f"A short win takes {found.short_win} moves" in review.text
    assert "Show me a win" not in review.buttons
    jumps = [int(number) - 1 for number in re.findall(r"Move (\d+)", " ".join(review.options))]
    places = [*map(found.decisions.index, jumps), len(found.decisions)]
    assert len(review.options) == 25
    assert all(min(abs(it - n) for it in places) <= 5 for n in range(len(found.decisions)))


async def test_a_game_that_was_left_early_is_not_called_lost(ann):
    review = await (await given_up_after(ann, WINNING_MOVES[:230])).tap("Review")
    assert review.text == "**Review:** you gave up.\nIt could still be won."
    await ann.slash("daily")
    secret = await (await (await ann.move("w-4")).give_up()).tap("Review")
    assert re.search(r"The chance of winning was still \d+%\. A win existed\.", secret.text)
    await ann.slash("practice", deal="1")
    unplayed = await (await (await ann.slash("table")).give_up()).tap("Review")
    assert "You made no move to review." in unplayed.text
    assert main_buttons(unplayed) == ["Show me a win"]


async def test_a_game_with_no_move_has_nothing_to_step_through_or_replay(ann):
    deal = await (await (await ann.slash("practice", deal="1")).give_up()).tap("Review")
    assert list(deal.controls) == ["Show me a win", "Practise this deal"]
    puzzle = await (await (await ann.slash("puzzle", difficulty="gentle")).give_up()).tap("Review")
    assert "Replay" not in puzzle.controls


async def test_practice_from_a_position_that_is_proven_lost_says_so(ann):
    ended = await (await played(ann, plain_loss(FATAL_MOVE)[:96], FATAL_MOVE)).give_up()
    review = await (await ended.tap("Review")).tap("The end")
    assert "can't be won from here" in review.text
    assert "can't be won" in (await review.tap("Practise from here")).text
    assert "can't be won" not in (await review.tap("Back")).text


@pytest.mark.parametrize("moves", [120, 150])
async def test_hints_in_practice_from_a_position_with_a_known_win_follow_it(ann, moves):
    await plain_review(ann, THREE_MOMENTS)
    (game,) = await ann.games()
    await ann.slash("settings", autoplay=True)
    table = await ann.tap_id(f"practise:{ref_of(game)}:{moves}")
    copy, _ = await ann.games()
    assert deal(THREE_MOMENTS).after_all(copy.plan.moves).layout.won
    while "Hint" in table.buttons and (await ann.position()).stock:
        table = await (await table.tap("Hint")).tap("Play it")
    assert win_chance((await ann.position()).layout) == 1


async def test_a_plan_is_stepped_through_and_its_typed_form_plays_in_a_practice_copy(ann):
    review = await (await plain_review(ann, ONE_MISTAKE)).tap("Key moment")
    (moment,) = assess(deal(ONE_MISTAKE), plain_loss(ONE_MISTAKE)).moments
    opened, end = review.text, moment.plan[-1].after
    assert main_buttons(review) == ["Plan"]
    plan = await review.tap("Plan")
    assert f":** {moment.plan[0].full_name}." in plan.text
    while plan.enabled("Next"):
        plan = await plan.tap("Next")
    assert ("where the plan leads" in plan.text, described(plan)) == (True, alt_text(end))
    typed = await plan.tap("Copy for /move")
    await typed.tap("Practise this plan")
    await ann.move(typed.message.content)
    assert (await ann.position()).layout == end
    assert (await plan.tap("Review")).text == opened


async def test_a_secret_deals_plan_draws_no_card_and_its_win_waits_until_it_is_open(room, ann):
    room.clock.advance(days=5)
    await room.set_daily(DRAW_WAS_BETTER)
    await ann.slash("settings", autoplay=False)
    await ann.slash("daily")
    moves = plain_loss(DRAW_WAS_BETTER)[:60]
    ended = await (await ann.move(write_moves(moves))).give_up()
    (game,) = await ann.games()
    assert list((await ended.tap("Review")).buttons) == ["Key moment", "Replay"]
    (made,) = (it.move - 1 for it in assess(deal(game.deal), moves).moments if DRAW in it.better)
    for asked in (f"plan:{ref_of(game)}:{made}:1", f"plan-line:{ref_of(game)}:{made}"):
        assert "chance of winning" in described(await ann.tap_id(asked))
    room.clock.advance(days=1)
    assert "Show me a win" in (await ended.tap("Review")).buttons


async def test_a_copy_keeps_its_difficulty_and_is_a_late_play_only_from_the_very_start(room, ann):
    ended = await (await ann.score(1)).give_up()
    room.clock.advance(days=1)
    review = await (await ended.tap("Review")).tap("The end")
    await review.tap("Practise from here")
    await (await review.tap("Summary")).tap("Practise this deal")
    afresh, going_on, daily = await ann.games()
    assert (afresh.late_for, going_on.late_for) == (daily.day, None)
    assert afresh.difficulty is going_on.difficulty is Difficulty.EASY
    assert going_on.history.moves == daily.history.moves


async def test_a_review_is_text_by_choice_and_wherever_a_picture_is_refused(room, ann):
    ended = await lost(ann)
    review = await ended.tap("Review")
    alt = described(review)
    room.env.inject_error("POST", "/interactions/*", status=403, code=Code.UPLOADS_LIMITED)
    limited = await review.tap("Key moment")
    await ann.slash("settings", display="text")
    chart = await ended.tap("Review")
    assert " ".join(chart.text.split()).endswith(alt)
    chosen = await chart.tap("Key moment")
    assert (limited.text, limited.message.attachments) == (chosen.text, [])
    after_the_cards = r"`10`.+\n.+\n\*\*Played:\*\* draw\n\*\*Better:.+\n\n\*\*.+ from"
    assert re.search(after_the_cards, chosen.text)

    await ann.slash("settings", display="picture")
    deny = discord.PermissionOverwrite(attach_files=False)
    channel = room.server.create_text_channel(
        "no-files", overwrites={room.server.default_role: deny}
    )
    ended = await given_up_after(ann.at(channel), WINNING_MOVES[:230])
    win = await (await ended.tap("Review")).tap("Show me a win")
    assert ("**Waste:**" in win.text, win.message.attachments) == (True, [])
    assert "in a DM with me" in (await win.tap("Watch")).text


async def test_a_spoken_review_says_its_point_first_in_words_and_reads_out_any_pile(ann):
    await ann.slash("settings", display="spoken")
    summary = await plain_review(ann, FATAL_MOVE)
    assert re.search("A mistake.+\n\nThe chance of winning began at", summary.text)
    win = await summary.tap("Show me a win")
    moment = await summary.tap("Key moment")
    assert "You filled your only empty column with 6 of hearts." in moment.text.splitlines()[2]
    assert win.text.splitlines()[-1].startswith("Free cards: ")
    for screen in (summary, win, moment):
        assert not re.search("[♠♥♣♦→↑×`]", " ".join([screen.text, *screen.controls]))
        assert (screen.message.attachments, word_count(screen) <= 80) == ([], True)
    for open_screen in ("Plan", "Review"):
        moment = await moment.tap(open_screen)
        for screen in (win, moment):
            waste = await screen.tap("Waste: 6 of hearts")
            assert waste.text.startswith("Waste, free card first: 6 of hearts, ")
            assert list(waste.buttons) == list(screen.buttons)


async def test_a_review_waits_for_no_long_search_not_even_the_players_own(room, ann, tmp_path):
    ended, gate = await lost(ann), tmp_path / "gate"
    long = asyncio.create_task(room.services.workers.run(partial(wait_for, gate), player_id=ann.id))
    assert "Key moment" in (await ended.tap("Review")).buttons
    assert not long.done()
    gate.touch()
    await long


async def test_stepping_goes_on_after_a_restart(migrated_url):
    async with open_room(migrated_url) as room:
        review = await (await lost(room.player("Ann"))).tap("Review")
        button = review.buttons["Key moment"]["custom_id"]
        expected = (await review.tap("Key moment")).text
    async with open_room(migrated_url) as room:
        assert (await room.player("Ann").tap_id(button)).text == expected


async def test_a_win_is_shown_to_watch_or_to_follow_a_move_at_a_time(room, ann):
    review = await (await given_up_after(ann, WINNING_MOVES[:230])).tap("Review")
    position = await ann.position()
    asked = len(room.env.http_requests)
    steps = await review.tap("Show me a win")
    thinking = discord.InteractionResponseType.deferred_channel_message
    assert room.env.http_requests[asked].json["type"] == thinking.value
    assert "could be won where you stopped.**\n**Step 1 of" in steps.text
    assert (steps.private, described(steps)) == (True, alt_text(position.layout))

    win = await steps.tap("Watch")
    moves = int(re.search(r"A win in (\d+) moves, starting after move 230", win.text)[1])
    assert Image.open(io.BytesIO(win.file)).n_frames == moves + 1
    assert described(win).endswith("104 of 104 up.")

    await win.tap("Practise this line")
    assert deal(WON_DEAL).after_all((await ann.games())[0].plan.moves).layout.won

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


async def test_a_move_is_said_to_have_lost_only_when_that_is_proven(ann):
    win = await (await plain_review(ann, FATAL_MOVE)).tap("Show me a win")
    assert win.text.startswith("**Move 96 lost it.** You moved 6♥ into an empty column.")


@pytest.mark.slow
async def test_a_win_found_after_a_blamed_move_corrects_the_review(ann):
    await ann.slash("practice", deal="488241")
    table = await ann.move(
        "10-2 10-1 7-4 3-4 10-8 w-10 ddddddddd w-9 d w-10 dddddd 2C-f 8-f ddd w-3 ddddd w-6 "
        "ddddd w-3 d w-1 d w-f d w-6 d w-7 ddd w-4 ddddd"
    )
    win = await (await (await table.give_up()).tap("Review")).tap("Show me a win")
    assert int(re.search(r"could be won after move (\d+)", win.text)[1]) >= 42
    assert "lost it" not in win.text
    review = await win.tap("Review")
    assert "A win existed." in review.text
    assert "made the win harder" in (await review.tap("Key moment")).text


async def test_a_long_line_joins_its_draws_and_has_a_menu_to_jump_with(ann):
    await (await ann.slash("practice", deal=str(WON_DEAL))).give_up()
    (game,) = await ann.games()
    steps = await ann.tap_id(f"win:{ref_of(game)}:-3")
    assert "could be won from the deal" in steps.text
    while "draw" not in steps.text:
        steps = await steps.tap("Next")
    assert re.search(r"Step \d+ of \d+:\*\* draw \d+ cards", steps.text)
    last = await steps.tap(list(steps.options)[-1])
    assert "Every card is up." in (await last.tap("Next")).text


async def test_each_step_has_its_own_position_after_a_run_was_carried_by_a_detour(ann):
    await ann.slash("practice", deal="2")
    ((game,), opening) = await ann.games(), deal(2)
    moves = play_fair(opening).moves
    line = Line.of(describe(game, Preferences(), game.started_at), opening, (), moves)
    assert line.replay.end < len(moves)
    assert all(line.replay.layouts[it.moves_before] == it.play.before for it in line.steps)
    assert line.replay.layouts[-1].won


async def test_after_undo_no_button_acts_on_the_game_that_it_has_become(ann):
    ended = await lost(ann)
    review = await ended.tap("Review")
    replay = await review.tap("Replay")
    moment = await (await ended.tap("Review")).tap("Key moment")
    await (await (await ann.slash("table")).tap("Undo")).give_up()
    for screen, labels in [
        (ended, ["Review", "Share"]),
        (review, ["Key moment", "Replay", "Show me a win", "Summary"]),
        (moment, ["Next", "Plan", "Practise from here"]),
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
