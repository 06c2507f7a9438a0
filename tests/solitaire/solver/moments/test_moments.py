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
from solitaire.solver import Budget, Verdict, play_plain, solve
from solitaire.solver.moments import Assessment, assess, decisions
from solitaire.solver.puzzle_solving import puzzle_verdict
from solitaire.solver.puzzle_solving.short_wins import short_win
from tests.support.positions import cards, position
from tests.support.solver_games import EASY_DEAL, HARD_DEAL, fair_game, lost_puzzle, plain_loss
from tests.support.winning import WINNING_MOVES, WON_DEAL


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
        assert re.fullmatch(r"You [^.]+\.( [A-Z][^.]+\.){1,2}", moment.reason)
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
    assert found == Assessment((), (), 0, (), None)


def test_a_carry_is_one_decision_and_a_safe_card_or_a_forced_draw_is_none():
    start = position("AS 8H 7H", "9H", "", waste="4D", stock="2C 3C")
    assert decisions(start, read_moves("1-3 1-2 3-2 1-f d")) == (0, 4)
    assert decisions(position(stock="2C 3C"), [DRAW, DRAW]) == ()


def test_without_autoplay_an_ace_may_wait_in_a_column_but_not_in_the_waste():
    assert assess(deal(1), read_moves("8-4 d")).moments == ()
    number = next(number for number in range(1, 99) if deal(number).layout.waste[0].rank == 1)
    (moment,) = assess(deal(number), [DRAW]).moments
    assert (moment.move, moment.played, moment.better) == (1, Play(*DRAW), read_moves("w-f"))


def test_the_blockers_of_a_dead_game_are_stuck_on_wanted_cards_the_nearest_first():
    columns = ("AS 4D 9C", "AH 7S", "2C 8D")
    assert assess(position(*columns), ()).blockers == cards("7S 9C")
    assert assess(position(*columns, stock="2D"), ()).blockers == ()


def test_a_game_given_up_after_one_draw_is_neither_sound_nor_blocked():
    found = assess(deal(1), [DRAW])
    assert (found.enough_play, found.sound, found.blockers) == (False, False, ())
    assert assess(deal(HARD_DEAL), fair_game(HARD_DEAL).moves).sound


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
def test_a_winning_line_that_is_given_up_is_still_winnable_and_has_no_move_blamed(secret, left):
    opening = deal(HARD_DEAL)
    moves = solve(opening, Budget(states=10_000)).moves[:-left]
    found = assess(opening, moves, secret=secret)
    assert (found.moments, found.still_winnable) == ((), True)
    assert found.matched == len(found.decisions)
    assert opening.after_all([*moves, *found.proven.line]).layout.won


def test_a_secret_game_is_never_called_winnable_by_the_order_of_its_stock():
    assert assess(deal(HARD_DEAL), (), secret=False).still_winnable
    assert not assess(deal(HARD_DEAL), ()).still_winnable


@pytest.mark.parametrize("number", [1026, 1037, 1091])
def test_an_open_review_starts_where_the_win_went_and_blames_nothing_before(number):
    moves = plain_loss(number)
    found = assess(deal(number), moves, secret=False)
    key = found.key_moment
    assert key.move == found.proven.winnable_after + 1 == min(it.move for it in found.moments)
    after = deal(number).after_all([*moves[: key.move - 1], *key.better])
    assert solve(after, Budget(states=10_000)).verdict == Verdict.WON


def test_a_play_that_only_the_stock_made_fatal_is_blamed_by_hindsight_and_not_in_secret():
    game = deal(1032), plain_loss(1032)
    found = assess(*game, secret=False)
    assert (found.key_moment.move, found.key_moment.by_hindsight) == (found.proven.lost_by, True)
    assert found.proven.lost_by not in [moment.move for moment in assess(*game).moments]


@pytest.mark.parametrize("secret", [True, False])
def test_a_bigger_mistake_in_a_game_already_gone_comes_later_and_is_flagged(secret):
    first, *_, last = assess(deal(2008), plain_loss(2008), secret=secret).moments
    assert (first.gone, last.gone) == (False, True)
    before = deal(2008).after_all(plain_loss(2008)[: last.move - 1])
    assert solve(before, Budget(states=50_000)).verdict == Verdict.LOST


def test_a_game_whose_only_mistake_came_too_late_has_no_moment_to_open_on():
    found = assess(deal(2057), plain_loss(2057))
    assert ([moment.gone for moment in found.moments], found.key_moment) == ([True], None)


def test_the_plan_of_a_moment_with_no_stock_starts_with_the_better_moves_and_wins():
    (moment,) = assess(deal(1175), plain_loss(1175)).moments
    line = tuple(move for step in moment.plan for move in step.moves)
    assert line[: len(moment.better)] == moment.better
    assert moment.plan[-1].after.won
