"""How many cards go up from a position, as a quick and narrow fair player plays it out."""

from operator import attrgetter

from solitaire.layout import Layout
from solitaire.moves import WASTE
from solitaire.position import Position
from solitaire.solver.budget import Meter
from solitaire.solver.codes import code
from solitaire.solver.evaluation import tariff
from solitaire.solver.states import Appraiser, State
from solitaire.solver.trails import moves_along
from solitaire.solver.traits import fair_outlook
from solitaire.solver.turn import explore
from solitaire.solver.weights import FAIR

_WIDTH = 25
_ENDGAME_WIDTH = 250
_DRAWS_PER_TARIFF = 20
_TARIFF_STATES = 100
"""Pricing every card takes about as long as weighing this many states."""


def play_out(position: Position, meter: Meter) -> int:
    """The cards up at the end. The player plans once for each draw, and seldom sets new prices."""
    while True:
        state = fair_state(position.layout, meter)
        for card in position.stock[:_DRAWS_PER_TARIFF]:
            best = best_state(state, _WIDTH, meter)
            if best.piles[WASTE] is not state.piles[WASTE]:
                state = best
            state = state.drawing(code(card))
        if not position.stock:
            states = explore([state], _ENDGAME_WIDTH)
            meter.charge(len(states))
            return max(each.cards_up for each in states)
        position = position.after_all(moves_along(state.trail, position.layout))


def fair_state(layout: Layout, meter: Meter) -> State:
    """A layout, rated by the fair player's prices for it."""
    meter.charge(_TARIFF_STATES)
    return Appraiser(tariff(FAIR, fair_outlook(layout))).state(layout)


def best_state(start: State, width: int, meter: Meter) -> State:
    """The best in sight without a draw."""
    states = explore([start], width)
    meter.charge(len(states))
    return min(states, key=attrgetter("rating"))
