"""A beam search through a known stock, with one layer for each draw."""

from operator import attrgetter
from random import Random
from typing import NamedTuple

from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver.budget import Meter
from solitaire.solver.codes import code, wanted_cards
from solitaire.solver.evaluation import Tariff, Weights, tariff
from solitaire.solver.states import Appraiser
from solitaire.solver.trails import moves_along
from solitaire.solver.traits import known_outlook
from solitaire.solver.turn import explore

_DRAWS_PER_TARIFF = 8
_ENDGAME_WIDTH = 200
_TOLL = 450
"""About the most that a move can be charged without losing wins."""
_WHIMS = {"in_waste": 1700, "in_column": 850, "buried": 120}
"""How far a whim may move a card's prices, either way."""


class Sweep(NamedTuple):
    """The outcome of one pass through the stock."""

    line: list[Move]
    cards_up: int
    roomy: bool
    """No layer was full, so a wider beam would find no more."""


def sweep(
    position: Position,
    weights: Weights,
    width: int,
    meter: Meter,
    *,
    whim: int = 0,
    toll: int = _TOLL,
) -> Sweep:
    """Keep the best `width` states at each draw, until the stock or the budget runs out.

    Each `whim` but 0 bends the prices its own way, so that sweeps don't all make the same mistake.
    """
    stock = [code(card) for card in position.stock]

    def appraiser(drawn: int, wanted: list[int]) -> Appraiser:
        prices = tariff(weights, known_outlook(stock[drawn:], wanted))
        return Appraiser(_bent(prices, whim)._replace(toll=toll))

    layer = [appraiser(0, wanted_cards(position.layout)).state(position.layout)]
    roomy = True
    for drawn in range(len(stock) + 1):
        last = drawn == len(stock)
        if drawn and (last or drawn % _DRAWS_PER_TARIFF == 0):
            layer = appraiser(drawn, min(layer, key=attrgetter("rating")).wanted).adopt(layer)
        limit = 2 * width + _ENDGAME_WIDTH if last else width
        layer = explore(layer, limit)
        roomy &= len(layer) < limit
        meter.charge(len(layer))
        if last or meter.spent:
            break
        layer = [state.drawing(stock[drawn]) for state in layer]
    best = max(layer, key=attrgetter("cards_up"))
    return Sweep(moves_along(best.trail, position.layout), best.cards_up, roomy and last)


def _bent(prices: Tariff, whim: int) -> Tariff:
    if not whim:
        return prices
    # Of all the generator's methods, only random() is promised never to change.
    fraction = Random(whim).random
    cards = {}
    for card, price in prices.cards.items():
        bends = {name: int(reach * (2 * fraction() - 1)) for name, reach in _WHIMS.items()}
        cards[card] = price._replace(**{name: getattr(price, name) + bends[name] for name in bends})
    return prices._replace(cards=cards)
