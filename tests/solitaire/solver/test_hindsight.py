from solitaire.deals import deal
from solitaire.moves import DRAW, read_moves
from solitaire.puzzles import puzzle
from solitaire.solver import Review, review
from tests.solitaire.solver.games import EASY_DEAL, brute_force, endgame, lost_puzzle
from tests.winning import WINNING_MOVES, WON_DEAL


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


def test_an_opening_that_takes_the_solver_seconds_is_still_found_winnable():
    opening = deal(77782226446297198354)
    assert opening.after_all(review(opening, ()).line).layout.won


def test_a_game_that_was_never_winnable_is_lost_from_the_start():
    opening = next(each for each in map(endgame, range(80)) if brute_force(each) is False)
    assert review(opening, [DRAW, DRAW]) == Review(None, 0, ())
