"""A beam search through the stock, with one layer for each draw."""

from itertools import islice
from typing import NamedTuple

from solitaire.cards import ALL_CARDS
from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver.budget import Meter
from solitaire.solver.evaluation import Weights
from solitaire.solver.states import State, code
from solitaire.solver.turn import explore


class Sweep(NamedTuple):
    line: list[Move]
    cards_up: int
    complete: bool


def sweep(position: Position, width: int, weights: Weights, meter: Meter) -> Sweep:
    best = State.of(position.layout, weights)
    layer, complete = [best], True
    for card in (*position.stock, None):
        limit = width if card else 8 * width + 200
        starts, layer = layer, []
        for state in islice(explore(starts), limit):
            if state.cards_up > best.cards_up:
                best = state
            meter.charge(1)
            if meter.spent or best.cards_up == ALL_CARDS:
                return Sweep(best.line(), best.cards_up, False)
            layer.append(state.drawing(code(card)) if card else state)
        complete &= len(layer) < limit
    return Sweep(best.line(), best.cards_up, complete)
