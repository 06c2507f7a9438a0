"""The solver, which knows the order of the stock."""

from itertools import count

from solitaire.cards import ALL_CARDS
from solitaire.moves import DRAW, Move
from solitaire.position import Position
from solitaire.solver.beam import sweep
from solitaire.solver.budget import Budget, Meter
from solitaire.solver.proof import Prover
from solitaire.solver.shortening import shortened
from solitaire.solver.solution import Solution, Verdict
from solitaire.solver.weights import SOLVER

_FIRST_WIDTH = 32
_WIDEST = 4096
"""Keeps memory in bounds. From here on, sweeps differ only in how their prices are varied."""

_BRISK_WIDTH = 24
_BRISK_TOLL = 1500
_BRISK_STOCKS = (40, 30, 20, 10)
"""How many cards are left in the stock at each point from which a won line is tried again."""


def solve(position: Position, budget: Budget) -> Solution:
    """Win the position, prove it lost, or give the best line that the budget allowed."""
    verdict, line = _search(position, Meter(budget))
    if verdict == Verdict.WON:
        line = _with_brisker_endings(position, line)
    return Solution.replayed(position, shortened(position, line), lost=verdict == Verdict.LOST)


def _search(position: Position, meter: Meter) -> tuple[Verdict, list[Move]]:
    best: list[Move] = []
    most_up, width = position.layout.cards_up, _FIRST_WIDTH
    for whim in count():
        line, cards_up, roomy = sweep(position, SOLVER, width, meter, whim=whim)
        if cards_up == ALL_CARDS:
            return Verdict.WON, line
        if cards_up > most_up:
            best, most_up = line, cards_up
        if roomy or meter.spent:
            break
        width = min(width * 3 // 2, _WIDEST)
    verdict, line = Prover(meter).settle(position)
    return verdict, line or best


def _with_brisker_endings(position: Position, line: list[Move]) -> list[Move]:
    """Once a game is well in hand, a search that grudges every move can often still win it."""
    for stock in _BRISK_STOCKS:
        draws = [index for index, move in enumerate(line) if move == DRAW]
        if len(draws) < stock:
            continue
        start = line[: draws[-stock]]
        ending, cards_up, _ = sweep(
            position.after_all(start), SOLVER, _BRISK_WIDTH, Meter(Budget()), toll=_BRISK_TOLL
        )
        if cards_up == ALL_CARDS:
            line = min(line, start + ending, key=len)
    return line
