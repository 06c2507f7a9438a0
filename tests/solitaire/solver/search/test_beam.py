import pickle
import time
from collections import Counter

import pytest

from solitaire.deals import deal
from solitaire.moves import read_moves
from solitaire.solver import Budget, Solution, Verdict, solve
from solitaire.solver.search.budget import Meter
from solitaire.solver.search.proof import Prover
from tests.support.solver_games import (
    EASY_DEAL,
    HARD_DEAL,
    UNSOLVED_DEAL,
    brute_force,
    endgame,
    positions_along,
)
from tests.support.winning import WINNING_MOVES, WON_DEAL


@pytest.mark.parametrize("number", [EASY_DEAL, HARD_DEAL])
def test_a_winning_line_replays_to_a_win(number):
    solution = solve(deal(number), Budget(states=10_000))
    assert solution.verdict == Verdict.WON
    assert deal(number).after_all(solution.moves).layout.won


def test_a_search_that_runs_out_gives_its_best_line_and_no_verdict():
    solution = solve(deal(UNSOLVED_DEAL), Budget(states=3_000))
    assert solution.verdict == Verdict.UNKNOWN
    assert 0 < solution.cards_up == deal(UNSOLVED_DEAL).after_all(solution.moves).layout.cards_up


def test_a_budget_in_seconds_ends_the_search():
    started = time.process_time()
    assert solve(deal(UNSOLVED_DEAL), Budget(seconds=0.1)).verdict == Verdict.UNKNOWN
    assert 0.1 <= time.process_time() - started < 1


def test_an_empty_budget_proves_nothing():
    assert solve(deal(EASY_DEAL), Budget(states=0)).verdict == Verdict.UNKNOWN


def test_a_won_position_needs_no_moves():
    end = deal(WON_DEAL).after_all(WINNING_MOVES)
    assert solve(end, Budget(states=100)) == Solution(Verdict.WON, (), 104)


def test_a_solution_can_be_sent_to_another_process():
    solution = Solution(Verdict.UNKNOWN, read_moves("d w-f"), 1)
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_no_position_on_a_winning_line_is_called_lost():
    positions = positions_along(deal(WON_DEAL), WINNING_MOVES)
    for position in positions:
        verdict, _ = Prover(Meter(Budget(states=400))).prove(position)
        assert verdict != Verdict.LOST
    for position in positions[::10]:
        assert solve(position, Budget(states=1_000)).verdict != Verdict.LOST


def test_on_small_endgames_the_verdicts_equal_brute_force():
    checked = Counter()
    for position in map(endgame, range(120)):
        if (winnable := brute_force(position)) is None:
            continue
        expected = Verdict.WON if winnable else Verdict.LOST
        assert solve(position, Budget(states=50_000)).verdict == expected
        verdict, line = Prover(Meter(Budget(states=50_000))).prove(position)
        assert verdict == expected
        assert position.after_all(line).layout.won == winnable
        checked[expected] += 1
    assert min(checked[Verdict.WON], checked[Verdict.LOST]) >= 10
