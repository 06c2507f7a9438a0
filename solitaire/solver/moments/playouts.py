"""Estimates how many cards a mistake cost, by playing on from both choices."""

from collections.abc import Sequence
from typing import NamedTuple

from solitaire.moves import WASTE
from solitaire.plays import single_moves
from solitaire.position import Position
from solitaire.solver.moments.advice import Advice
from solitaire.solver.moments.choices import Decision, with_shuffled_stock
from solitaire.solver.regrets import best_state, fair_state
from solitaire.solver.search.budget import Budget, Meter
from solitaire.solver.search.encoding import code, moves_along
from solitaire.solver.search.states import explore

_BUDGET = Budget(states=9_000)
_MOST_SHUFFLES = 10
_REGRET_PER_CARD = 2000
_REGRET_WEIGHT = 4
"""A regret is about as good a guide to the cost as this many shuffles."""

_WIDTH = 25
_ENDGAME_WIDTH = 250
_DRAWS_PER_COSTING = 20


class Mistake(NamedTuple):
    decision: Decision
    regret: int
    advice: Advice
    by_hindsight: bool = False
    """Only the order of the stock shows that it was a mistake."""


def cards_lost(mistakes: Sequence[Mistake]) -> list[float]:
    """Estimate each mistake's cost in cards, over the same shuffles of the unseen cards."""
    meter = Meter(_BUDGET)
    gains: list[list[int]] = [[] for _ in mistakes]
    for seed in range(_MOST_SHUFFLES):
        for mistake, found in zip(mistakes, gains, strict=True):
            # With no stock there is nothing to shuffle, and one answer stands for all.
            repeat = found and not mistake.decision.layout.stock
            found.append(found[0] if repeat else _gain(mistake, seed, meter))
        if meter.spent:
            break
    return [
        (sum(found) + _REGRET_WEIGHT * mistake.regret / _REGRET_PER_CARD)
        / (len(found) + _REGRET_WEIGHT)
        for mistake, found in zip(mistakes, gains, strict=True)
    ]


def _gain(mistake: Mistake, seed: int, meter: Meter) -> int:
    layout, play = mistake.decision.layout, mistake.decision.play
    position = with_shuffled_stock(layout, seed)
    better = play_out(position.after_all(mistake.advice.better), meter)
    return better - play_out(position.after_all(single_moves(layout, play)), meter)


def play_out(position: Position, meter: Meter) -> int:
    """Return how many cards a quick fair player sends up. It plans once for each draw."""
    while True:
        state = fair_state(position.layout, meter)
        for card in position.stock[:_DRAWS_PER_COSTING]:
            best = best_state(state, _WIDTH, meter)
            if best.piles[WASTE] is not state.piles[WASTE]:
                state = best
            state = state.drawing(code(card))
        if not position.stock:
            states = explore([state], _ENDGAME_WIDTH)
            meter.charge(len(states))
            return max(each.cards_up for each in states)
        position = position.after_all(moves_along(state.trail, position.layout))
