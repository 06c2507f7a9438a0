"""How many cards each doubtful decision cost, found by playing on from both choices."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from solitaire.layout import Layout
from solitaire.plays import single_moves
from solitaire.position import Position
from solitaire.solver.budget import Budget, Meter
from solitaire.solver.decisions import Decision
from solitaire.solver.mistakes import Advice
from solitaire.solver.playouts import play_out

_BUDGET = Budget(states=25_000)
_MOST_SHUFFLES = 10
_REGRET_PER_CARD = 2000
_REGRET_WEIGHT = 4
"""A regret is about as good a guide to the cost as this many shuffles."""


class Doubt(NamedTuple):
    decision: Decision
    regret: int
    advice: Advice


def costs(doubts: Sequence[Doubt]) -> list[float]:
    """In cards. Each doubt gets the same number of shuffles of its unseen cards."""
    meter = Meter(_BUDGET)
    gains: list[list[int]] = [[] for _ in doubts]
    for seed in range(_MOST_SHUFFLES):
        for doubt, found in zip(doubts, gains, strict=True):
            # With no stock there is nothing to shuffle, and one answer stands for all.
            repeat = found and not doubt.decision.layout.stock
            found.append(found[0] if repeat else _gain(doubt, seed, meter))
        if meter.spent:
            break
    return [
        (sum(found) + _REGRET_WEIGHT * doubt.regret / _REGRET_PER_CARD)
        / (len(found) + _REGRET_WEIGHT)
        for doubt, found in zip(doubts, gains, strict=True)
    ]


def _gain(doubt: Doubt, seed: int, meter: Meter) -> int:
    _, layout, play = doubt.decision
    position = _with_stock(layout, seed)
    better = play_out(position.after_all(doubt.advice.better), meter)
    return better - play_out(position.after_all(single_moves(layout, play)), meter)


def _with_stock(layout: Layout, seed: int) -> Position:
    # Of all the generator's methods, only random() is promised never to change.
    fraction = Random(seed).random
    return Position(
        layout, tuple(sorted(layout.unseen(), key=lambda _: fraction()))[: layout.stock]
    )
