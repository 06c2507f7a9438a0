"""A puzzle's review, replay and share."""

import io
import re
from datetime import date

import pytest
from PIL import Image

from bot.chat.text import game_title
from bot.kinds import Kind
from solitaire.plays import first_play
from solitaire.puzzles import counted_moves, puzzle
from solitaire.solver import Verdict
from solitaire.solver.puzzle_solving import puzzle_verdict
from tests.support.puzzles import hard_puzzle
from tests.support.reviews import described, main_buttons


@pytest.fixture
async def todays(room):
    await room.set_puzzle()
    return hard_puzzle()


async def given_up(player, line):
    await player.slash("settings", autoplay=False)
    await player.slash("puzzle")
    return await (await player.move(line)).give_up()


async def test_while_it_is_secret_a_player_only_steps_through_their_own_moves(room, ann, todays):
    ended = await given_up(ann, todays.dead_end)
    review, (game,) = await ended.tap("Review"), await ann.games()
    assert review.text.startswith("**Review:** you gave up.")
    review = await review.tap("Move 1")
    assert list(review.buttons) == ["Back", "Next", "Replay"]
    while review.enabled("Next"):
        assert re.fullmatch(r".+Move \d+\*\*\nYou .+\n-# The solution opens .+", review.text)
        review = await review.tap("Next")
    ref = f"{game.id}:{game.revision}"
    for verb in ("hindsight:{}", "line:{}", "watch-win:{}", "win:{}:0", "practise-win:{}"):
        assert re.search("give away|still secret", (await ann.tap_id(verb.format(ref))).text)
    assert "still secret" in (await ann.tap_id(f"practise:{ref}:0")).text
    replay = await ann.tap_id(f"post-replay:{ref}")
    assert (replay.private, replay.buttons) == (True, {})
    card = await ended.tap("Share")
    assert card.text.splitlines()[1:] == [
        "🟥 1 try",
        f"Not solved · {104 - game.cards_up} cards left",
        "🔥 1-day streak",
    ]
    assert str(todays.chosen.number) not in room.sent()


async def test_once_it_has_closed_the_review_names_the_move_that_lost_and_a_solution(
    room, ann, todays
):
    ended = await given_up(ann, todays.dead_end)
    room.clock.advance(days=1)
    review = await ended.tap("Review")
    assert main_buttons(review) == ["Solution"]
    await review.tap("Practise from here")
    (practice, game), position = await ann.games(), await ann.position()
    made = len(practice.history.moves)
    number = counted_moves(puzzle(game.deal), game.history.moves[:made]) + 1
    assert "**This lost it:** You moved" in review.text
    assert puzzle(game.deal).after_all(practice.plan.moves).layout.won
    _, taken = first_play(position.layout, game.history.moves[made:])
    assert puzzle_verdict(position.after_all(game.history.moves[made:][:taken])) is Verdict.LOST
    steps = await review.tap("Solution")
    assert f"Move {number} lost it." in steps.text
    typed = await steps.tap("Copy for /move")
    solution = typed.message.content
    await typed.tap("Practise this line")
    assert "Solved" in (await ann.move(solution)).text
    win = await ann.tap_id(f"watch-win:{game.id}:{game.revision}")
    assert f"starting after move {number - 1}" in win.text
    assert Image.open(io.BytesIO(win.file)).n_frames == len(solution.split()) + 1


async def test_a_solved_puzzles_share_has_stars_tries_and_moves_against_par(room, ann, bob, todays):
    await ann.slash("puzzle")
    await (await ann.move(todays.dead_end)).tap("Start over")
    solved, par = await ann.move(todays.solution), todays.chosen.par
    card = await solved.tap("Share")
    assert card.text.splitlines() == [
        f"**Forty Thieves · {game_title(Kind.PUZZLE, date(2026, 3, 10))}** · Ann",
        "🟥🟩 2 tries",
        f"⭐⭐ **Solved** in {par} moves · par {par} ⛳",
        "🔥 1-day streak",
    ]
    assert list(card.buttons) == ["Today's puzzle"]

    room.clock.advance(days=1)
    assert (await solved.tap("Review")).text.splitlines() == [
        f"**Review:** you solved it in {par} moves.",
        f"The solution that I found takes {par} moves.",
    ]
    await (await solved.tap("Share")).seen_by(bob).tap("Practise this puzzle")
    (copy,) = await bob.games()
    assert (copy.deal, copy.par, copy.late_for) == (todays.chosen.number, par, date(2026, 3, 10))


async def test_after_starting_over_the_review_is_of_the_last_try_that_had_a_move(
    room, ann, bob, todays
):
    await ann.slash("puzzle")
    ended = await (await (await ann.move(todays.dead_end)).tap("Start over")).give_up()
    await bob.slash("puzzle")
    direct = await (await bob.move(todays.dead_end)).give_up()
    waiting = await ended.tap("Review")
    assert waiting.text == (await direct.tap("Review")).text
    assert "The solution opens <t:" in waiting.text
    room.clock.advance(days=1)
    review, same = await ended.tap("Review"), await direct.tap("Review")
    assert ("This lost it" in review.text, review.text) == (True, same.text)
    assert described(await review.tap("Practise from here")).endswith(described(review))
    assert "lost it" in (await ann.tap_id(f"answer:{date(2026, 3, 10).toordinal()}")).text


async def test_a_puzzle_given_up_with_no_move_leads_to_its_solution(room, ann, todays):
    ended = await (await ann.slash("puzzle")).give_up()
    room.clock.advance(days=1)
    review = await ended.tap("Review")
    assert f"Here is a solution in {todays.chosen.par} moves." in review.text
    assert "Step 1 of" in (await review.tap("Solution")).text


async def test_a_button_from_before_starting_over_does_not_act_on_the_new_try(ann, todays):
    await ann.slash("puzzle", number=str(todays.chosen.number))
    stuck = await ann.move(todays.dead_end)
    (game,) = await ann.games()
    await (await stuck.tap("Start over")).give_up()
    for asked in ("share:{}:{}", "post-replay:{}:{}", "practise:{}:{}:1"):
        assert "has changed" in (await ann.tap_id(asked.format(game.id, game.revision))).text
