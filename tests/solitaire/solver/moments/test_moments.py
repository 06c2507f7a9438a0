import pickle
import random
import re
from functools import cache

import pytest

from solitaire.cards import DECK
from solitaire.deals import deal
from solitaire.moves import DRAW, Move, read_moves
from solitaire.plays import Play, first_play
from solitaire.puzzles import puzzle
from solitaire.solver import Verdict, play_plain
from solitaire.solver.moments import Assessment, assess, decisions
from solitaire.solver.puzzle_solving import puzzle_verdict
from solitaire.solver.puzzle_solving.short_wins import short_win
from tests.positions import cards, position
from tests.solitaire.solver.games import EASY_DEAL, HARD_DEAL, fair_game, lost_puzzle
from tests.winning import WINNING_MOVES, WON_DEAL


@cache
def plain_game(number):
    """Given up with twenty cards still to draw."""
    moves = play_plain(deal(number), 0).moves
    moves = moves[: [made for made, move in enumerate(moves) if move == DRAW][-20]]
    return moves, assess(deal(number), moves)


@pytest.mark.parametrize("number", [2, 4])
def test_a_moment_has_the_play_made_and_legal_better_moves_and_names_only_cards_seen(number):
    moves, found = plain_game(number)
    assert 1 <= len(found.moments) <= 3
    assert found.matched <= len(found.decisions) - len(found.moments)
    assert found.decisions == decisions(deal(number), moves)
    for moment in found.moments:
        before = deal(number).after_all(moves[: moment.move - 1])
        assert moment.move - 1 in found.decisions
        assert moment.played == first_play(before.layout, moves[moment.move - 1 :])[0]
        assert moment.better == (DRAW,) or DRAW not in moment.better
        assert before.after_all(moment.better) != before
        assert re.fullmatch(r"You [^.]+\.( [A-Z][^.]+\.)?", moment.reason)
        unseen = {str(card) for card in DECK if before.stock.count(card) == 2}
        assert not unseen.intersection(re.findall(r"\w+[♠♥♣♦]", moment.reason))
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("number", [2, 4])
def test_reshuffling_the_undrawn_cards_changes_nothing(number):
    (moves, found), opening = plain_game(number), deal(number)
    drawn, undrawn = opening.stock[:-20], opening.stock[-20:]
    stock = (*drawn, *random.Random(number).sample(undrawn, len(undrawn)))
    assert assess(opening._replace(stock=stock), moves) == found


@pytest.mark.parametrize("number", [EASY_DEAL, HARD_DEAL])
def test_the_fair_player_finds_no_fault_with_its_own_game(number):
    found = assess(deal(number), fair_game(number).moves)
    assert (found.moments, found.matched) == ((), len(found.decisions))


def test_a_game_with_no_move_has_nothing_to_judge():
    found = assess(deal(1), ())
    assert found == Assessment((), (), 0, found.blockers, None)


def test_a_carry_is_one_decision_and_a_safe_card_or_a_forced_draw_is_none():
    start = position("AS 8H 7H", "9H", "", waste="4D", stock="2C 3C")
    assert decisions(start, read_moves("1-3 1-2 3-2 1-f d")) == (0, 4)
    assert decisions(position(stock="2C 3C"), [DRAW, DRAW]) == ()


def test_without_autoplay_an_ace_may_wait_in_a_column_but_not_in_the_waste():
    assert assess(deal(1), read_moves("8-4 d")).moments == ()
    number = next(number for number in range(1, 99) if deal(number).layout.waste[0].rank == 1)
    (moment,) = assess(deal(number), [DRAW]).moments
    assert (moment.move, moment.played, moment.better) == (1, Play(*DRAW), read_moves("w-f"))


def test_the_blockers_are_stuck_on_wanted_cards_the_nearest_first():
    start = position("AS 4D 9C", "AH 7S", "AD 5H", "6H", "2C 8D")
    assert assess(start, ()).blockers == cards("7S 9C")


def test_a_win_with_detours_is_shown_a_shorter_one():
    found = assess(deal(WON_DEAL), WINNING_MOVES)
    assert 104 + 63 < found.short_win < len(WINNING_MOVES)
    assert found.blockers == ()


def test_two_thousand_moves_of_shuttling_cost_nothing():
    start = position("8H 7H", "8H", waste="4D", stock="2C")
    found = assess(start, [Move(0, 1), Move(1, 0)] * 1000)
    assert (found.moments, len(found.decisions)) == ((), 2000)


def test_a_lost_puzzle_has_one_moment_whose_play_loses_and_whose_better_moves_do_not():
    number, moves = lost_puzzle()
    (moment,) = assess(puzzle(number), moves).moments
    before = puzzle(number).after_all(moves[: moment.move - 1])
    assert puzzle_verdict(before.after_all(moment.better)) == Verdict.WON
    assert puzzle_verdict(before.after(moment.played.move)) == Verdict.LOST


def test_a_puzzle_that_is_solved_or_given_up_while_winnable_has_no_moment():
    opening = puzzle(lost_puzzle()[0])
    moves = short_win(opening.layout, width=12)
    solved, left = assess(opening, moves), assess(opening, moves[:9])
    assert solved.moments == left.moments == ()
    assert (solved.short_win <= len(moves), left.short_win) == (True, None)
