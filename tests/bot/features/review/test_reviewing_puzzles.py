"""A puzzle's review, replay and share."""

import io
import re

import pytest
from PIL import Image

from solitaire.plays import first_play
from solitaire.puzzles import counted_moves, puzzle
from solitaire.solver import Verdict
from solitaire.solver.puzzle_solving import puzzle_verdict
from tests.puzzles import hard_puzzle
from tests.reviews import main_buttons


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
    assert list(review.buttons) == ["Back", "Next", "Today's daily"]
    while review.enabled("Next"):
        assert re.fullmatch(r".+\n\*\*Move \d+:\*\* you .+\n-# The solution opens .+", review.text)
        review = await review.tap("Next")
    ref = f"{game.id}:{game.revision}"
    for asked in (f"hindsight:{ref}", f"line:{ref}", f"watch-win:{ref}", f"practise:{ref}:0"):
        assert re.search("give away|still secret", (await ann.tap_id(asked)).text)
    replay = await ann.tap_id(f"post-replay:{ref}")
    assert (replay.private, replay.buttons) == (True, {})
    card = await ended.tap("Share")
    assert card.text.splitlines()[1:] == [
        "🟥 1 try",
        f"Not solved · {104 - game.cards_up} cards left",
    ]
    assert str(todays.chosen.number) not in room.sent()
    assert not room.services.reviews


async def test_once_it_has_closed_the_review_names_the_move_that_lost_and_a_solution(
    room, ann, todays
):
    ended = await given_up(ann, todays.dead_end)
    room.clock.advance(days=1)
    review = await ended.tap("Review")
    assert main_buttons(review) == ["Watch the win"]
    copy = await review.tap("Practise from here")
    (practice, game), position = await ann.games(), await ann.position()
    made = len(practice.history.moves)
    number = counted_moves(puzzle(game.deal), game.history.moves[:made]) + 1
    assert f"**This lost it** · Move {number}\n" in review.text
    _, taken = first_play(position.layout, game.history.moves[made:])
    assert puzzle_verdict(position.after_all(game.history.moves[made:][:taken])) is Verdict.LOST
    solution = review.text.split("```")[1]
    assert "Solved" in (await copy.type(solution)).text
    win = await review.tap("Watch the win")
    assert f"starting after move {number - 1}" in win.text
    assert Image.open(io.BytesIO(win.file)).n_frames == len(solution.split()) + 1


async def test_a_solved_puzzles_share_has_stars_tries_and_moves_against_par(room, ann, bob, todays):
    await ann.slash("puzzle")
    await (await ann.move(todays.dead_end)).tap("Start over")
    solved, par = await ann.move(todays.solution), todays.chosen.par
    card = await solved.tap("Share")
    assert card.text.splitlines() == [
        "**Forty Thieves · Puzzle 10 Mar** · Ann",
        "🟥🟩 2 tries",
        f"⭐⭐ **Solved** in {par} moves · par {par}",
        "🔥 1-day streak",
    ]
    assert list(card.buttons) == ["Today's puzzle"]

    room.clock.advance(days=1)
    assert (
        f"**A solution** · Move 1\nA win from here, in {par} " in (await solved.tap("Review")).text
    )
    table = await (await solved.tap("Share")).seen_by(bob).tap("Practise this puzzle")
    assert f"Puzzle {todays.chosen.number}" in table.text


async def test_a_button_from_before_starting_over_does_not_act_on_the_new_try(ann, todays):
    await ann.slash("puzzle", number=str(todays.chosen.number))
    stuck = await ann.move(todays.dead_end)
    (game,) = await ann.games()
    await (await stuck.tap("Start over")).give_up()
    for asked in ("share:{}:{}", "post-replay:{}:{}", "practise:{}:{}:1"):
        assert "has changed" in (await ann.tap_id(asked.format(game.id, game.revision))).text
