"""The solver, which knows the order of the stock: a beam search with one layer for each draw."""

from collections.abc import Sequence
from itertools import count
from operator import attrgetter
from random import Random
from typing import NamedTuple

from solitaire.cards import ALL_CARDS
from solitaire.moves import DRAW, Move
from solitaire.position import Position
from solitaire.solver.search.budget import Budget, Meter
from solitaire.solver.search.encoding import code, moves_along, wanted_cards
from solitaire.solver.search.evaluation import Costs, Weights, all_costs, known_traits
from solitaire.solver.search.proof import Prover
from solitaire.solver.search.shortening import shortened
from solitaire.solver.search.solution import Solution, Verdict
from solitaire.solver.search.states import Evaluator, explore
from solitaire.solver.search.weights import SOLVER

_FIRST_WIDTH = 32
_WIDEST = 4096
"""Keeps memory in bounds. From here on, passes differ only in the noise on their costs."""

_ENDING_WIDTH = 24
_ENDING_MOVE_COST = 1500
_ENDING_STOCKS = (40, 30, 20, 10)
"""How many cards are left in the stock at each point from which a won line is tried again."""

_DRAWS_PER_COSTING = 8
_ENDGAME_WIDTH = 200
_MOVE_COST = 450
"""About the most that a move can be charged without losing wins."""
_NOISE = {"in_waste": 1700, "in_column": 850, "buried": 120}
"""The most that noise may add to a card's costs, or take from them."""


def solve(position: Position, budget: Budget) -> Solution:
    """Win the position, prove it lost, or give the best line that the budget allowed."""
    verdict, line = search(position, Meter(budget))
    if verdict == Verdict.WON:
        return tidied_win(position, line)
    return Solution.replayed(position, shortened(position, line), lost=verdict == Verdict.LOST)


def tidied_win(position: Position, line: Sequence[Move]) -> Solution:
    """Shorten a winning line, and replay it through the rules."""
    shorter = _with_shorter_ending(position, list(line))
    return Solution.replayed(position, shortened(position, shorter))


def search(position: Position, meter: Meter) -> tuple[Verdict, list[Move]]:
    """As `solve`, but faster, because the line is left as it was found."""
    best: list[Move] = []
    most_up, width = position.layout.cards_up, _FIRST_WIDTH
    for seed in count():
        line, cards_up, never_full = beam_search(position, SOLVER, width, meter, seed=seed)
        if cards_up == ALL_CARDS:
            return Verdict.WON, line
        if cards_up > most_up:
            best, most_up = line, cards_up
        if never_full or meter.spent:
            break
        width = min(width * 3 // 2, _WIDEST)
    verdict, line = Prover(meter).prove(position)
    return verdict, line or best


def _with_shorter_ending(position: Position, line: list[Move]) -> list[Move]:
    """Search the end of a won line again with a high cost per move, to make it shorter."""
    for stock in _ENDING_STOCKS:
        draws = [index for index, move in enumerate(line) if move == DRAW]
        if len(draws) < stock:
            continue
        start = line[: draws[-stock]]
        ending, cards_up, _ = beam_search(
            position.after_all(start),
            SOLVER,
            _ENDING_WIDTH,
            Meter(Budget()),
            move_cost=_ENDING_MOVE_COST,
        )
        if cards_up == ALL_CARDS:
            line = min(line, start + ending, key=len)
    return line


class BeamResult(NamedTuple):
    """The outcome of one pass through the stock."""

    line: list[Move]
    cards_up: int
    never_full: bool
    """No layer was full, so a wider beam would find no more."""


def beam_search(
    position: Position,
    weights: Weights,
    width: int,
    meter: Meter,
    *,
    seed: int = 0,
    move_cost: int = _MOVE_COST,
) -> BeamResult:
    """Keep the best `width` states at each draw, until the stock or the budget runs out.

    Each `seed` but 0 adds its own noise to the costs, so that passes make different mistakes.
    """
    stock = [code(card) for card in position.stock]

    def evaluator(drawn: int, wanted: list[int]) -> Evaluator:
        costs = all_costs(weights, known_traits(stock[drawn:], wanted))
        return Evaluator(_with_noise(costs, seed)._replace(move_cost=move_cost))

    layer = [evaluator(0, wanted_cards(position.layout)).state(position.layout)]
    never_full = True
    for drawn in range(len(stock) + 1):
        last = drawn == len(stock)
        if drawn and (last or drawn % _DRAWS_PER_COSTING == 0):
            layer = evaluator(drawn, min(layer, key=attrgetter("rating")).wanted).reevaluate(layer)
        limit = 2 * width + _ENDGAME_WIDTH if last else width
        layer = explore(layer, limit)
        never_full &= len(layer) < limit
        meter.charge(len(layer))
        if last or meter.spent:
            break
        layer = [state.drawing(stock[drawn]) for state in layer]
    best = max(layer, key=attrgetter("cards_up"))
    return BeamResult(moves_along(best.trail, position.layout), best.cards_up, never_full and last)


def _with_noise(costs: Costs, seed: int) -> Costs:
    if not seed:
        return costs
    # Of all the generator's methods, only random() is promised never to change.
    fraction = Random(seed).random
    cards = {}
    for card, own in costs.cards.items():
        noise = {name: int(reach * (2 * fraction() - 1)) for name, reach in _NOISE.items()}
        cards[card] = own._replace(**{name: getattr(own, name) + noise[name] for name in noise})
    return costs._replace(cards=cards)
