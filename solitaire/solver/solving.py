"""The solver, which knows the order of the stock."""

from solitaire.cards import ALL_CARDS
from solitaire.position import Position
from solitaire.solver.beam import Sweep, sweep
from solitaire.solver.budget import Budget, Meter
from solitaire.solver.proof import is_proven_lost
from solitaire.solver.shortening import shortened
from solitaire.solver.solution import Solution, Verdict
from solitaire.solver.weights import SOLVER


def solve(position: Position, budget: Budget) -> Solution:
    meter, width, verdict = Meter(budget), 16, Verdict.UNKNOWN
    best = Sweep([], position.layout.cards_up, False)
    while best.cards_up < ALL_CARDS and not meter.spent:
        found = sweep(position, width, SOLVER, meter)
        best = max(best, found, key=lambda each: each.cards_up)
        if found.complete and is_proven_lost(position, meter):
            verdict = Verdict.LOST
            break
        width *= 2
    return Solution.replayed(position, shortened(position, best.line), verdict)
