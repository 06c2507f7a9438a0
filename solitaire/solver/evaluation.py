"""What a position costs: the sum of a price for each thing that is true of each card.

Lower is better. A price is the card's traits times a row of weights, in whole numbers, so that
every machine makes the same choices.
"""

from dataclasses import dataclass
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from solitaire.solver.codes import Code
from solitaire.solver.traits import Outlook, Traits


class Prices(NamedTuple):
    """What it costs for one card to be in each of these situations."""

    in_column: int
    out_of_sequence: int
    """On a card that it doesn't fit."""
    blocked: int
    """Right under a card that doesn't fit it."""
    buried: int
    """Paid for each card over it in a column."""
    over_lower: int
    """Somewhere over a lower card of its suit, in a column."""
    exposed: int
    heads_column: int
    """At the head of a column that is all one run."""
    alone: int
    in_waste: int
    waste_buried: int
    """An eighth is paid for each card over it in the waste."""
    waste_top: int
    """Paid in full on top of the waste, and a third less for each card over it."""
    waste_over_lower: int
    waste_over_twin: int
    waste_on_child: int
    waste_on_parent: int
    up_first: int
    """On the higher of its suit's foundations."""


@dataclass(frozen=True, eq=False)
class Weights:
    """Rows of weights, one weight for each of the `Traits` in order."""

    cards: dict[str, tuple[int, ...]]
    """A row for each of the `Prices`."""
    empty_columns: tuple[tuple[int, int], ...]
    """For the first, the second and each further one. Only `always` and `late` apply."""


class Tariff(NamedTuple):
    """All the prices at one stage of one game."""

    cards: dict[Code, Prices]
    empty_columns: tuple[int, ...]
    """The price of one more empty column, by how many there are already."""
    toll: int = 0
    """The price of each move into a column on the way to a state. It keeps lines short."""


def tariff(weights: Weights, outlook: Outlook) -> Tariff:
    any_traits = next(iter(outlook.values()))
    first, second, further = (sum(map(mul, row, any_traits)) for row in weights.empty_columns)
    cards = {card: _prices(weights, traits) for card, traits in outlook.items()}
    return Tariff(cards, (first, second, *[further] * 8))


# From one move to the next few cards change their traits.
@lru_cache(maxsize=4096)
def _prices(weights: Weights, traits: Traits) -> Prices:
    return Prices(**{name: sum(map(mul, row, traits)) for name, row in weights.cards.items()})
