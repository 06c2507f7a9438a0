"""Says what is wrong with a play, in a player's words. Hints and moments both use it."""

from collections.abc import Sequence
from typing import NamedTuple

from solitaire.cards import ACE, Card
from solitaire.layout import Layout, top_run
from solitaire.phrases import Phrase
from solitaire.steps import PlayStep


class Drawback(NamedTuple):
    would: Phrase
    """A clause of a hint's reason, about a play that is passed over."""
    did: Phrase
    """A sentence of a review, about a play that was made."""


def drawback(step: PlayStep, plan: Sequence[PlayStep]) -> Drawback:
    """What a play does that a better plan avoids."""
    if step.goes_up:
        return _of_going_up(step, plan)
    if step.onto:
        return _of_building(step, plan)
    cards = step.cards_named
    return Drawback(
        Phrase("moving {play} would use up room for moving other cards", play=step.full_name),
        Phrase("You filled your only empty column with {cards}.", cards=cards)
        if step.before.columns.count(()) == 1
        else Phrase("You filled an empty column with {cards}.", cards=cards),
    )


def _of_going_up(step: PlayStep, plan: Sequence[PlayStep]) -> Drawback:
    """Explain the harm of sending up a card that isn't safe.

    It takes either the foundation from its twin, or a place from the card that fits on it.
    """
    card, play = step.card, step.full_name
    child = Card(card.rank - 1, card.suit)
    twin_first = step.from_waste or any(each.goes_up and each.card == card for each in plan)
    if child.rank == ACE or (twin_first and not any(each.onto == card for each in plan)):
        return _takes_from_twin(step)
    return Drawback(
        Phrase("moving {play} would take away a place for {card}", play=play, card=child),
        Phrase("You moved {play}, which took away a place for {card}.", play=play, card=child),
    )


def _of_building(step: PlayStep, plan: Sequence[PlayStep]) -> Drawback:
    layout, (source, target, _) = step.before, step.play
    pile, play, column = layout.columns[target], step.full_name, target + 1
    for each in plan:
        if each.play.target == target and each.onto == step.onto and each.play.source != source:
            return _takes_from_twin(step)
    if layout.can_go_up(card := pile[-1]):
        return Drawback(
            Phrase(
                "moving {play} would cover {card}, which is ready to go up", play=play, card=card
            ),
            Phrase(
                "You moved {play}, which covered {card} when it could go up.", play=play, card=card
            ),
        )
    if under := pile[: -len(top_run(pile))]:
        card = min(reversed(under), key=lambda card: _cards_before(layout, card))
        if card in (step.card, step.onto):
            return Drawback(
                Phrase("moving {play} would bury the other {card} deeper", play=play, card=card),
                Phrase(
                    "You moved {play}, which buried the other {card} deeper.", play=play, card=card
                ),
            )
        return Drawback(
            Phrase(
                "moving {play} would bury {card} deeper in column {column}",
                play=play,
                card=card,
                column=column,
            ),
            Phrase(
                "You moved {play}, which buried {card} deeper in column {column}.",
                play=play,
                card=card,
                column=column,
            ),
        )
    return Drawback(
        Phrase(
            "moving {play} would make column {column} harder to empty", play=play, column=column
        ),
        Phrase(
            "You moved {play}, which made column {column} harder to empty.",
            play=play,
            column=column,
        ),
    )


def _takes_from_twin(step: PlayStep) -> Drawback:
    play, card = step.full_name, step.card
    return Drawback(
        Phrase("moving {play} would take that place from the other {card}", play=play, card=card),
        Phrase(
            "You moved {play}, which took that place from the other {card}.", play=play, card=card
        ),
    )


def _cards_before(layout: Layout, card: Card) -> int:
    """How many cards must go up before this one can."""
    return min(card.rank - 1 - top for top in layout.reached(card.suit) if top < card.rank)
