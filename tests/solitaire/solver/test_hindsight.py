import pytest

from solitaire.deals import deal
from solitaire.moves import DRAW, read_moves
from solitaire.puzzles import puzzle
from solitaire.solver import Difficulty, Review, Verdict, review
from solitaire.solver.hindsight import win_from
from solitaire.solver.moments import assess
from tests.support.solver_games import (
    EASY_DEAL,
    HARD_DEAL,
    brute_force,
    endgame,
    fair_game,
    lost_puzzle,
    plain_loss,
)
from tests.support.winning import WINNING_MOVES, WON_DEAL

pytestmark = pytest.mark.slow


def test_a_won_game_was_winnable_to_its_end():
    assert review(deal(WON_DEAL), WINNING_MOVES) == Review(len(WINNING_MOVES), None, ())


def test_a_game_given_up_at_once_is_shown_how_to_win():
    found = review(deal(EASY_DEAL), ())
    assert (found.winnable_after, found.lost_by) == (0, None)
    assert deal(EASY_DEAL).after_all(found.line).layout.won


def test_a_game_thrown_away_is_winnable_before_it_is_lost():
    opening = deal(WON_DEAL).after_all(WINNING_MOVES[:40])
    moves = [DRAW] * len(opening.stock)
    found = review(opening, moves)
    assert 0 <= found.winnable_after < found.lost_by <= len(moves)
    assert opening.after_all([*moves[: found.winnable_after], *found.line]).layout.won


def test_a_fatal_move_is_pinned_down():
    opening, moves = endgame(89), read_moves("3-f w-3 d")
    assert brute_force(opening.after_all(moves[:1]))
    assert brute_force(opening.after_all(moves[:2])) is False
    found = review(opening, moves)
    assert (found.winnable_after, found.lost_by) == (1, 2)
    assert opening.after_all([*moves[:1], *found.line]).layout.won


def test_a_puzzle_is_told_its_losing_move_and_a_win_from_just_before():
    number, moves = lost_puzzle()
    found = review(puzzle(number), moves)
    assert found.lost_by == found.winnable_after + 1
    assert puzzle(number).after_all([*moves[: found.winnable_after], *found.line]).layout.won


@pytest.mark.parametrize(
    ("number", "grade"), [(EASY_DEAL, Difficulty.EASY), (HARD_DEAL, Difficulty.HARD)]
)
def test_a_graded_deal_is_shown_a_win_though_every_search_fails(monkeypatch, number, grade):
    monkeypatch.setattr("solitaire.solver.moments.wins.search", lambda *_: (Verdict.UNKNOWN, []))
    moves = fair_game(EASY_DEAL).moves[:30] if grade == Difficulty.EASY else ()
    found = review(deal(number), moves, grade)
    assert found.winnable_after == len(moves)
    assert deal(number).after_all([*moves, *found.line]).layout.won


def test_the_search_goes_on_past_a_move_that_is_blamed():
    opening, moves = deal(14), plain_loss(14)
    found, quick = review(opening, moves), assess(opening, moves, secret=False)
    assert found.winnable_after >= quick.proven.winnable_after > quick.moments[0].move
    assert opening.after_all([*moves[: found.winnable_after], *found.line]).layout.won


@pytest.mark.parametrize("made", [0, 60, 101, 150])
def test_every_position_up_to_a_known_win_has_a_win_for_hints_to_follow(made):
    opening, moves = deal(14), plain_loss(14)
    line = win_from(opening, moves, made, assess(opening, moves, secret=False).proven)
    assert opening.after_all([*moves[:made], *line]).layout.won


def test_a_win_for_hints_begins_with_the_better_moves_and_a_lost_position_has_none():
    opening, moves = deal(7), plain_loss(7)
    found = assess(opening, moves, secret=False)
    (moment,) = found.moments
    line = win_from(opening, moves, moment.move - 1, found.proven, moment.better)
    assert line[: len(moment.better)] == moment.better
    assert win_from(opening, moves, moment.move, found.proven) == ()


def test_a_game_that_was_never_winnable_is_lost_from_the_start():
    opening = next(each for each in map(endgame, range(80)) if brute_force(each) is False)
    assert review(opening, [DRAW, DRAW]) == Review(None, 0, ())
