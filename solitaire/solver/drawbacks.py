"""What speaks against a play, in a player's words. Hints and moments both tell it."""

from collections.abc import Sequence

from solitaire.cards import Card
from solitaire.layout import Layout, top_run
from solitaire.moves import SOURCES, place_name
from solitaire.solver.plans import PlayStep


def drawback(step: PlayStep, plan: Sequence[PlayStep]) -> str:
    """What a play does that a better plan avoids. Completes "7♥ onto 8♥ would …"."""
    if step.goes_up:
        return _of_going_up(step, plan)
    if step.onto:
        return _of_building(step, plan)
    column = "the only" if step.before.columns.count(()) == 1 else "an"
    return f"fill {column} empty column, which is worth more as room to move other cards"


def _of_going_up(step: PlayStep, plan: Sequence[PlayStep]) -> str:
    """Unless a card is safe, its twin and a card that fits on it are both still in play."""
    card = step.card
    if not any(each.onto == card for each in plan) and (
        step.from_waste or any(each.goes_up and each.card == card for each in plan)
    ):
        return f"take the foundation that {_twin(step)} needs"
    return f"take away a place for {Card(card.rank - 1, card.suit)}"


def _of_building(step: PlayStep, plan: Sequence[PlayStep]) -> str:
    layout, (source, target, _) = step
    column = layout.columns[target]
    for each in plan:
        if each.play.target == target and each.onto == step.onto and each.play.source != source:
            return f"take the place that {_twin(step)} needs"
    if layout.can_go_up(column[-1]):
        return f"cover {column[-1]}, which is ready to go up"
    if under := column[: -len(top_run(column))]:
        urgent = min(reversed(under), key=lambda card: _cards_before(layout, card))
        named = f"the other {urgent}" if urgent in (step.card, step.onto) else urgent
        return f"bury {named} deeper in {place_name(target)}"
    return f"make {place_name(target)} harder to empty"


def _cards_before(layout: Layout, card: Card) -> int:
    """How many cards must go up before this one can."""
    return min(card.rank - 1 - top for top in layout.reached(card.suit) if top < card.rank)


def _twin(step: PlayStep) -> str:
    for place in SOURCES:
        if place != step.play.source and step.card in step.before.pile(place):
            return f"the {step.card} in {place_name(place)}"
    return f"the other {step.card}"
