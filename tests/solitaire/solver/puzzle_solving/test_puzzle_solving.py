from functools import cache
from random import Random

import pytest

from solitaire.deals import deal
from solitaire.history import History
from solitaire.lessons import lesson
from solitaire.moves import FOUNDATION, WASTE, Move
from solitaire.puzzles import counted_moves, puzzle
from solitaire.shortcuts import safe_moves, settled
from solitaire.solver import Verdict, last_winnable, losing_action, solve_puzzle
from solitaire.solver.puzzle_solving import puzzle_verdict
from solitaire.solver.puzzle_solving.short_wins import short_win
from tests.support.positions import choices

LOST = 5


def fewest_moves(position):
    """By trying every single move, breadth first."""
    level, seen = [settled(position)], set()
    for moves in range(100):
        if any(each.layout.won for each in level):
            return moves
        following = (settled(it.after(move)) for it in level for move in choices(it.layout))
        level = [*{it.layout.shape: it for it in following if it.layout.shape not in seen}.values()]
        seen |= {each.layout.shape for each in level}
    return None


@cache
def quick_line(number):
    return short_win(puzzle(number).layout, width=12)


@pytest.mark.parametrize("number", range(1, 6))
def test_a_small_position_is_won_in_the_fewest_moves(number):
    solution = solve_puzzle(lesson(number))
    assert lesson(number).after_all(solution.moves).layout.won
    assert counted_moves(lesson(number), solution.moves) == fewest_moves(lesson(number))


def test_whatever_is_played_a_line_that_is_found_wins_by_the_rules():
    chance, wins = Random(0), 0
    for number in range(1, 41):
        position = puzzle(number)
        for _ in range(chance.randrange(12)):
            if moves := choices(position.layout):
                position = position.after(chance.choice(moves))
        if line := short_win(position.layout, width=4):
            assert position.after_all(line).layout.won
            wins += 1
    assert wins >= 10


def test_a_lost_puzzle_is_proven_lost_and_a_finished_one_is_won():
    assert solve_puzzle(puzzle(LOST)).verdict == Verdict.LOST
    finished = solve_puzzle(puzzle(1).after_all(quick_line(1)))
    assert (finished.verdict, finished.moves) == (Verdict.WON, ())


def test_a_position_with_a_stock_is_no_puzzle():
    with pytest.raises(ValueError, match="no stock"):
        solve_puzzle(deal(1))


def played(opening, *moves):
    """Each move as an action, with its safe cards."""
    history = History()
    for move in moves:
        layout = opening.after_all((*history.moves, move)).layout
        history = history.then([move, *safe_moves(layout)])
    return history


def test_the_action_that_lost_is_found_however_the_game_went_on():
    there_and_back = Move(1, 2), Move(2, 1)
    fatal = Move(WASTE, 2)
    history = played(lesson(3), *there_and_back, *there_and_back, fatal)
    assert (last_winnable(lesson(3), history), losing_action(lesson(3), history)) == (4, 5)
    history = played(lesson(5), Move(WASTE, FOUNDATION), Move(1, FOUNDATION))
    assert (last_winnable(lesson(5), history), losing_action(lesson(5), history)) == (0, 1)


def test_every_action_stands_while_the_win_is_kept():
    history = History(((), *((move,) for move in quick_line(1)[:9])))
    assert (last_winnable(puzzle(1), history), losing_action(puzzle(1), history)) == (9, None)


def test_no_action_is_blamed_in_a_puzzle_that_could_never_be_won():
    opening = puzzle(LOST)
    history = played(opening, choices(opening.layout)[0])
    assert puzzle_verdict(opening) == Verdict.LOST
    assert (last_winnable(opening, history), losing_action(opening, history)) == (None, None)
