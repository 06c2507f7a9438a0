"""How much worse a play leaves things than the fair player's would, by the fair player's prices."""

from operator import attrgetter
from typing import NamedTuple

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play, after_play
from solitaire.solver.budget import Meter
from solitaire.solver.evaluation import tariff
from solitaire.solver.piles import COST_UNIT
from solitaire.solver.states import Appraiser, State
from solitaire.solver.trails import moves_along
from solitaire.solver.traits import fair_outlook
from solitaire.solver.turn import explore
from solitaire.solver.weights import FAIR


class Regret(NamedTuple):
    """The best layout in sight without a draw, before a play and after it."""

    amount: int
    """How much more the second costs. It is 0 for a play that spoils nothing."""
    plan: list[Move]
    """The way to the first."""
    remedy: list[Move]
    """The way to the second, from after the play. After a draw, it leaves the waste alone."""


def regret(layout: Layout, play: Play, width: int, meter: Meter) -> Regret:
    """Weigh `width` states on each side of a play."""
    appraiser = Appraiser(tariff(FAIR, fair_outlook(layout)))

    def best_from(start: State) -> State:
        states = explore([start], width)
        meter.charge(len(states))
        return min(states, key=attrgetter("rating"), default=start)

    start = appraiser.state(layout)
    # A draw shuts the waste, and what it shows is not known yet.
    left = layout._replace(waste=()) if play.move == DRAW else after_play(layout, play)
    rest = appraiser.state(left)
    shut_in = _cost(start) - _cost(rest) if play.move == DRAW else 0
    before, after = best_from(start), best_from(rest)
    return Regret(
        max(0, _cost(after) + shut_in - _cost(before)),
        moves_along(before.trail, layout),
        moves_along(after.trail, left),
    )


def _cost(state: State) -> int:
    return state.rating // COST_UNIT
