"""Rates a play against the fair player's best. Hints and moments share this rating."""

from operator import attrgetter
from typing import NamedTuple

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play, after_play
from solitaire.solver.fair import WIDTH
from solitaire.solver.search.budget import Meter
from solitaire.solver.search.encoding import moves_along
from solitaire.solver.search.evaluation import all_costs, fair_traits
from solitaire.solver.search.piles import COST_UNIT
from solitaire.solver.search.states import Evaluator, State, explore
from solitaire.solver.search.weights import FAIR

_FIRST_WIDTH = 60
_LAST_WIDTH = 10
_COSTING_STATES = 100
"""Working out every card's costs takes about as long as weighing this many states."""


class Regret(NamedTuple):
    """The best layout in sight without a draw, before a play and after it."""

    amount: int
    """How much more the second costs. It is 0 for a play that spoils nothing."""
    plan: list[Move]
    """The way to the first."""
    recovery: list[Move]
    """The way to the second, from after the play. After a draw, it leaves the waste alone."""
    rough: bool = False
    """The budget was spent, so the search was too narrow to blame anyone by."""


def regret(layout: Layout, play: Play, meter: Meter) -> Regret:
    """Rate a play. A narrow search clears most plays, and the rest get a full one.

    Once the budget is spent, every play gets only a very narrow search.
    """
    start = fair_state(layout, meter)
    if meter.spent:
        return _weighed(start, layout, play, _LAST_WIDTH, meter)._replace(rough=True)
    found = _weighed(start, layout, play, _FIRST_WIDTH, meter)
    if found.amount:
        found = _weighed(start, layout, play, WIDTH, meter)
    return found


def fair_state(layout: Layout, meter: Meter) -> State:
    """Return a layout as a state, rated by the fair player's costs."""
    meter.charge(_COSTING_STATES)
    return Evaluator(all_costs(FAIR, fair_traits(layout))).state(layout)


def best_state(start: State, width: int, meter: Meter) -> State:
    """Return the best state that the search finds without a draw."""
    states = explore([start], width)
    meter.charge(len(states))
    return min(states, key=attrgetter("rating"))


def _weighed(start: State, layout: Layout, play: Play, width: int, meter: Meter) -> Regret:
    # A draw shuts the waste, and what it shows is not known yet.
    left = layout._replace(waste=()) if play.move == DRAW else after_play(layout, play)
    rest = start.evaluator.state(left)
    shut_in = _cost(start) - _cost(rest) if play.move == DRAW else 0
    before, after = best_state(start, width, meter), best_state(rest, width, meter)
    return Regret(
        max(0, _cost(after) + shut_in - _cost(before)),
        moves_along(before.trail, layout),
        moves_along(after.trail, left),
    )


def _cost(state: State) -> int:
    return state.rating // COST_UNIT
