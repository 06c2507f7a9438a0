"""Says what is wrong with a play, in a player's words. Hints and moments both use it."""

from collections.abc import Sequence
from typing import NamedTuple

from solitaire.cards import ACE, Card
from solitaire.layout import Layout, top_run
from solitaire.moves import SOURCES, place_name
from solitaire.solver.plans import PlayStep

_PAST = {"bury": "buried", "cover": "covered", "fill": "filled", "make": "made", "take": "took"}


class Drawback(NamedTuple):
    verb: str
    rest: str

    @property
    def would(self) -> str:
        return f"would {self.verb} {self.rest}"

    @property
    def did(self) -> str:
        return f"{_PAST[self.verb]} {self.rest}"


def drawback(step: PlayStep, plan: Sequence[PlayStep]) -> Drawback:
    """What a play does that a better plan avoids."""
    if step.goes_up:
        return _of_going_up(step, plan)
    if step.onto:
        return _of_building(step, plan)
    column = "the only" if step.before.columns.count(()) == 1 else "an"
    return Drawback(
        "fill", f"{column} empty column, which is worth more as room to move other cards"
    )


def _of_going_up(step: PlayStep, plan: Sequence[PlayStep]) -> Drawback:
    """Explain the harm of sending up a card that isn't safe.

    It takes either the foundation from its twin, or a place from the card that fits on it.
    """
    card = step.card
    child = Card(card.rank - 1, card.suit)
    twin_first = step.from_waste or any(each.goes_up and each.card == card for each in plan)
    if child.rank == ACE or (twin_first and not any(each.onto == card for each in plan)):
        return Drawback("take", f"the foundation away from {_twin(step)}")
    return Drawback("take", f"away a place for {child}")


def _of_building(step: PlayStep, plan: Sequence[PlayStep]) -> Drawback:
    layout, (source, target, _) = step
    column = layout.columns[target]
    for each in plan:
        if each.play.target == target and each.onto == step.onto and each.play.source != source:
            return Drawback("take", f"that place away from {_twin(step)}")
    if layout.can_go_up(column[-1]):
        return Drawback("cover", f"{column[-1]}, which is ready to go up")
    if under := column[: -len(top_run(column))]:
        urgent = min(reversed(under), key=lambda card: _cards_before(layout, card))
        named = f"the other {urgent}" if urgent in (step.card, step.onto) else urgent
        return Drawback("bury", f"{named} deeper in {place_name(target)}")
    return Drawback("make", f"{place_name(target)} harder to empty")


def _cards_before(layout: Layout, card: Card) -> int:
    """How many cards must go up before this one can."""
    return min(card.rank - 1 - top for top in layout.reached(card.suit) if top < card.rank)


def _twin(step: PlayStep) -> str:
    for place in SOURCES:
        if place != step.play.source and step.card in step.before.pile(place):
            return f"the {step.card} in {place_name(place)}"
    return f"the other {step.card}"
