"""Proof that a position is lost, by trying everything."""

from solitaire.cards import ALL_CARDS
from solitaire.position import Position
from solitaire.solver.budget import Meter
from solitaire.solver.states import State, code
from solitaire.solver.weights import SOLVER


def is_proven_lost(position: Position, meter: Meter) -> bool:
    layer = [State.of(position.layout, SOLVER)]
    for card in (*position.stock, None):
        seen, resting = {state.key for state in layer}, []
        for state in layer:
            meter.charge(1)
            if meter.spent or state.cards_up == ALL_CARDS:
                return False
            forced, options = state.options()
            if not forced:
                resting.append(state)
            for rating, move in options:
                following = state.after(move, rating)
                if (key := following.key) not in seen:
                    seen.add(key)
                    layer.append(following)
        layer = [state.drawing(code(card)) for state in resting] if card else []
    return True
