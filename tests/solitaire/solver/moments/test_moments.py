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
from solitaire.solver import Budget, Review, Verdict, play_plain, solve, win_chance
from solitaire.solver.moments import Cause, assess, decisions
from solitaire.solver.puzzle_solving import puzzle_verdict
from solitaire.solver.puzzle_solving.short_wins import short_win
from tests.support.positions import cards, position
from tests.support.solver_games import (
    EASY_DEAL,
    HARD_DEAL,
    fair_game,
    lost_puzzle,
    plain_loss,
    positions_along,
)
from tests.support.winning import WINNING_MOVES, WON_DEAL


@cache
def plain_game(number):
    """Given up with twenty cards still to draw."""
    moves = play_plain(deal(number), 0).moves
    moves = moves[: [made for made, move in enumerate(moves) if move == DRAW][-20]]
    return moves, assess(deal(number), moves)


@pytest.mark.parametrize("number", [2, 6])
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
        assert moment.chance_before - moment.chance_after >= 0.02
        assert re.fullmatch(r"You [^.]+\.( [A-Z][^.]+\.){1,2}", moment.reason)
        unseen = {str(card) for card in DECK if before.stock.count(card) == 2}
        assert not unseen.intersection(re.findall(r"\w+[♠♥♣♦]", moment.reason))
    costs = [it.chance_before - it.chance_after for it in found.moments]
    assert costs == sorted(costs, reverse=True)
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("number", [2, 6])
def test_reshuffling_the_undrawn_cards_changes_nothing(number):
    (moves, found), opening = plain_game(number), deal(number)
    drawn, undrawn = opening.stock[:-20], opening.stock[-20:]
    stock = (*drawn, *random.Random(number).sample(undrawn, len(undrawn)))
    assert assess(opening._replace(stock=stock), moves) == found


@pytest.mark.parametrize("number", [EASY_DEAL, HARD_DEAL])
def test_the_fair_player_finds_no_fault_with_its_own_game(number):
    found = assess(deal(number), fair_game(number).moves)
    assert (found.moments, found.matched) == ((), len(found.decisions))
    assert (found.key_moment, found.sound) == (None, True)
    assert found.cause is {EASY_DEAL: None, HARD_DEAL: Cause.CARDS}[number]


def test_a_game_with_no_move_has_nothing_to_judge():
    found = assess(deal(1), ())
    assert (found.moments, found.decisions, found.cause) == ((), (), Cause.STOPPED)
    assert found.chances == (win_chance(deal(1).layout),)


def test_a_carry_is_one_decision_and_a_safe_card_or_a_forced_draw_is_none():
    start = position("AS 8H 7H", "9H", "", waste="4D", stock="2C 3C")
    assert decisions(start, read_moves("1-3 1-2 3-2 1-f d")) == (0, 4)
    assert decisions(position(stock="2C 3C"), [DRAW, DRAW]) == ()


def test_the_chances_are_those_of_each_position():
    moves, found = plain_game(6)
    assert found.chances == tuple(win_chance(it.layout) for it in positions_along(deal(6), moves))


def test_burying_an_ace_is_a_mistake_unless_the_next_card_can_be_played_off_it():
    opening = next(it for it in map(deal, range(1, 999)) if it.layout.waste[0].rank == 1)

    def drawing(wanted):
        stock = sorted(opening.stock, key=lambda card: not wanted(card))
        return assess(opening._replace(stock=tuple(stock)), [DRAW]).moments

    (moment,) = drawing(lambda card: card.rank == 13)
    assert (moment.move, moment.played, moment.better) == (1, Play(*DRAW), read_moves("w-f"))
    assert drawing(lambda card: card.rank == 1) == ()


def test_a_small_slip_is_not_blamed_once_the_player_has_mended_it():
    def blamed(line):
        return 1 in [it.move for it in assess(deal(3388), read_moves(line)).moments]

    assert (blamed("d d"), blamed("d d w-5 w-5 w-f")) == (True, False)


@pytest.mark.parametrize(
    ("number", "cause"), [(9, Cause.MISTAKE), (2, Cause.SLIPS), (1, Cause.CARDS)]
)
def test_a_loss_is_put_down_to_one_mistake_or_many_small_ones_or_the_cards(number, cause):
    assert assess(deal(number), plain_loss(number)).cause is cause


def test_the_blockers_of_a_dead_game_are_stuck_on_wanted_cards_the_nearest_first():
    columns = ("AS 4D 9C", "AH 7S", "2C 8D")
    assert assess(position(*columns), ()).blockers == cards("7S 9C")
    assert assess(position(*columns, stock="2D"), ()).blockers == ()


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


@pytest.mark.parametrize(("secret", "left"), [(True, 5), (False, 5), (False, 120)])
def test_a_winning_line_that_is_given_up_is_still_winnable(secret, left):
    opening = deal(HARD_DEAL)
    moves = solve(opening, Budget(states=10_000)).moves[:-left]
    found = assess(opening, moves, secret=secret)
    assert found.cause is Cause.STOPPED
    assert all(moment.kept_win for moment in found.moments)
    assert opening.after_all([*moves, *found.proven.line]).layout.won


def test_a_secret_game_is_never_called_winnable_by_the_order_of_its_stock():
    assert assess(deal(HARD_DEAL), (), secret=False).proven.is_won(0)
    assert not assess(deal(HARD_DEAL), ()).proven.is_won(0)


def test_a_blamed_move_that_kept_a_win_is_known_as_such_only_once_the_deal_is_open():
    game = deal(14), plain_loss(14)
    secret, found = assess(*game), assess(*game, secret=False)
    assert (secret.moments[0].kept_win, found.moments[0].kept_win) == (False, True)
    kept = game[1][: found.proven.winnable_after]
    assert len(kept) >= found.moments[0].move
    assert deal(14).after_all([*kept, *found.proven.line]).layout.won


def test_no_move_is_blamed_in_a_position_that_is_proven_lost():
    game = deal(9), plain_loss(9)
    (moment,) = assess(*game).moments
    found = assess(*game, secret=False, proven=Review(None, moment.move - 1, ()))
    assert (found.moments, found.cause) == ((), Cause.CARDS)


def test_the_plan_of_a_moment_with_no_stock_starts_with_the_better_moves_and_wins():
    moment, *_ = assess(deal(1175), plain_loss(1175)).moments
    assert (moment.chance_before, moment.chance_after) == (1, 0)
    line = tuple(move for step in moment.plan for move in step.moves)
    assert line[: len(moment.better)] == moment.better
    assert moment.plan[-1].after.won
