from functools import cache

import pytest

from solitaire.pad import tapped
from solitaire.plays import after_play
from solitaire.position import Position
from solitaire.puzzles import counted_moves, puzzle
from solitaire.solver import (
    Difficulty,
    Grade,
    Puzzle,
    Verdict,
    find_puzzle,
    grade_puzzle,
    solve_puzzle,
)
from solitaire.solver.difficulty import seeds
from solitaire.solver.plain import plain_wins
from solitaire.solver.puzzle_solving.grading import traps

LOST = 5
FIRST_OFFERED = {
    Difficulty.GENTLE: Puzzle(1, par=16),
    Difficulty.EASY: Puzzle(7, par=14),
    Difficulty.HARD: Puzzle(79, par=17),
}


@cache
def found(difficulty):
    return find_puzzle(range(1, 200), difficulty)


@pytest.mark.slow
@pytest.mark.parametrize(("difficulty", "offered"), FIRST_OFFERED.items())
def test_the_same_puzzle_is_found_on_every_machine_with_a_line_that_wins_in_par(
    difficulty, offered
):
    """Hosts that share a seed agree on the day's puzzle only while this holds."""
    puzzle_found, opening = found(difficulty), puzzle(offered.number)
    assert puzzle_found == offered
    assert opening.after_all(puzzle_found.line).layout.won
    assert counted_moves(opening, puzzle_found.line) == offered.par


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", Difficulty)
def test_asked_for_by_its_number_a_puzzle_has_the_grade_that_it_was_offered_at(difficulty):
    offered = found(difficulty)
    assert grade_puzzle(offered.number) == Grade(Verdict.WON, difficulty, offered.par, offered.line)


def test_the_harder_the_grade_the_less_the_plain_player_wins_with_fresh_seeds():
    gentle, easy, hard = (
        sum(plain_wins(puzzle(each.number), seeds(each.number)[100:200]))
        for each in FIRST_OFFERED.values()
    )
    assert gentle > 50 > easy > 5 > hard


def test_a_hard_puzzle_has_a_tap_that_loses():
    number = FIRST_OFFERED[Difficulty.HARD].number
    layout, play = next(traps(puzzle(number), found(Difficulty.HARD).line))
    assert play in tapped(layout, play.source)
    assert solve_puzzle(Position(after_play(layout, play), ())).verdict == Verdict.LOST


def test_a_puzzle_that_cannot_be_won_has_no_grade_and_is_never_offered():
    assert grade_puzzle(LOST) == Grade(Verdict.LOST)
    assert {find_puzzle([LOST], difficulty) for difficulty in Difficulty} == {None}
