"""The chance of winning, from what a player can see."""

import math

from solitaire.layout import Layout
from solitaire.moves import Move
from solitaire.phrases import Phrase
from solitaire.position import Position
from solitaire.solver.curves import CURVES
from solitaire.solver.fair import fair_state
from solitaire.solver.regrets import best_state
from solitaire.solver.search.beam import search
from solitaire.solver.search.budget import Budget, Meter
from solitaire.solver.search.proof import Prover
from solitaire.solver.search.solution import Verdict

_WIDTH = 100
_WIN_BUDGET = Budget(states=2_000)
_PROOF_BUDGET = Budget(states=10_000)


def win_chance(layout: Layout) -> float:
    """How often the fair player would win from this layout, from 0 to 1.

    With no stock it is exactly 0 or 1, wherever a search settles it.
    """
    verdict = Verdict.UNKNOWN if layout.stock else settle(layout)[0]
    return estimate(layout) if verdict == Verdict.UNKNOWN else float(verdict == Verdict.WON)


def percent(chance: float) -> Phrase:
    """Write a chance. Only a certain one is written as 0% or 100%."""
    number = int(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
    return Phrase("{number}%", number=number)


def settle(layout: Layout) -> tuple[Verdict, list[Move]]:
    """Search a layout that has no stock for a win, and then for proof that there is none."""
    position = Position(layout, ())
    verdict, line = search(position, Meter(_WIN_BUDGET))
    if verdict == Verdict.UNKNOWN:
        return Prover(Meter(_PROOF_BUDGET)).prove(position)
    return verdict, line


def estimate(layout: Layout) -> float:
    """The chance by the fitted curve alone, which is logistic in the layout's `best_cost`."""
    even, spread = CURVES[layout.stock]
    return 1 / (1 + math.exp((best_cost(layout) - even) / spread))


def best_cost(layout: Layout) -> int:
    """The cost of the best layout that the fair player soon sees without drawing."""
    return best_state(fair_state(layout), _WIDTH).cost
