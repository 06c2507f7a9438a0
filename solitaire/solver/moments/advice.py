"""What to have played instead, and why, in words for a newcomer.

A sentence tells only what the layout shows or what a plan goes on to do. It names no card that the
player had not seen, and it never says that a play lost the game.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from solitaire.cards import KING
from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.phrases import Phrase
from solitaire.plays import Play
from solitaire.solver.hints.drawbacks import drawback
from solitaire.solver.plans import following_from, leading_to, play_steps
from solitaire.steps import PlayStep, in_pile

_MOST_WAYS = 8


class Advice(NamedTuple):
    better: tuple[Move, ...]
    reason: Phrase
    plays: int = 1
    """How many plays a person would have had to see ahead."""


def advise(
    layout: Layout, play: Play, plan: Sequence[Move], recovery: Sequence[Move]
) -> Advice | None:
    """Compare a play with a better plan. `recovery` is the best plan that could follow the play.

    Return None if the better plan offers nothing else to do in the play's place.
    """
    steps = play_steps(layout, plan)
    if play.move == DRAW:
        return _instead_of_drawing(steps)
    played = PlayStep(layout, play)
    if way := _other_way(played, steps, play_steps(played.after, recovery)):
        return _advice(way, drawback(played, steps).did, _instead(played, way, steps))
    if layout.stock and not any(step.from_waste for step in steps):
        return Advice((DRAW,), Phrase.sentences(drawback(played, steps).did, _waiting(played)))
    return None


def _instead_of_drawing(steps: list[PlayStep]) -> Advice | None:
    index = next((index for index, step in enumerate(steps) if step.from_waste), None)
    if index is None:
        return None
    way = leading_to(steps, index)
    buried = Phrase("You drew and buried {card}.", card=way[-1].card)
    return _advice(way, buried, _instead(None, way, steps))


def _other_way(played: PlayStep, steps: list[PlayStep], recovery: list[PlayStep]) -> list[PlayStep]:
    """Return the shortest part of a plan that gains something which the play gave up."""
    rivals = [
        index
        for index, step in enumerate(steps)
        if step.card == played.card or (step.fills_column and played.fills_column)
    ]
    # While there is a stock, a draw is the better play unless the waste card has one.
    others = [
        index for index, step in enumerate(steps) if step.from_waste or not played.before.stock
    ]
    for indexes in (_missed(steps, [played, *recovery]), rivals, others):
        ways = [leading_to(steps, index) for index in islice(indexes, _MOST_WAYS)]
        for way in sorted(ways, key=lambda way: len(_chosen(way))):
            if not _comes_first(played, way):
                return way
    return []


def _comes_first(played: PlayStep, way: list[PlayStep]) -> bool:
    """Whether the better plays could just as well begin with the play that was made."""
    return any(
        len(start := leading_to(way, index)) == 1 and start[0].after.shape == played.after.shape
        for index, step in enumerate(way)
        if step.card == played.card
    )


def _missed(steps: list[PlayStep], instead: list[PlayStep]) -> Iterator[int]:
    """The plays of one plan that gain something which another doesn't."""
    spare = Counter(gain for step in instead for gain in _gains(step))
    for index, step in enumerate(steps):
        spare.subtract(_gains(step))
        if any(spare[gain] < 0 for gain in _gains(step)):
            yield index


def _gains(step: PlayStep) -> Iterator[Hashable]:
    if step.goes_up:
        yield "up", step.card
    if step.from_waste:
        yield "off the waste", step.card
    if step.empties_column:
        yield "emptied", step.play.source


def _instead(played: PlayStep | None, way: list[PlayStep], plan: list[PlayStep]) -> Phrase:
    """What to have played in place of a play, or of a draw if there is none, and what it gains."""
    *first, last = way
    if first and (last.goes_up or last.from_waste):
        return Phrase.sentences(_looks_better(first, played), _lets_move(last, played))
    return Phrase.sentences(_looks_better(way, played), _consequence(last, plan))


def _waiting(played: PlayStep) -> Phrase:
    """Why a draw looks better than a play."""
    card = played.card
    if played.from_waste and not played.fills_column:
        return Phrase("Drawing looks better, even though it buries {card}.", card=card)
    if not played.fills_column:
        return Phrase(
            "Drawing looks better: {cards} could have waited where it was.",
            cards=played.cards_named,
        )
    if card.rank == KING:
        return Phrase(
            "Drawing looks better: a king fits on no card, so it keeps the space until it goes up."
        )
    if any(column and card.fits_on(column[-1]) for column in played.after.columns):
        return Phrase(
            "Drawing looks better: the space is worth saving, to move other cards out of the way."
        )
    return Phrase(
        "Drawing looks better: {card} had nowhere to go next, and space is hard to win back.",
        card=card,
    )


def _consequence(step: PlayStep, plan: list[PlayStep]) -> Phrase | None:
    """What comes straight from a play of a plan, if anything."""
    card = step.uncovered
    named = step.beside_twin(card) if card else None
    if step.empties_column:
        return Phrase("It would have emptied column {column}.", column=step.play.source + 1)
    if card and step.after.can_go_up(card):
        return Phrase("It would have uncovered {card}, ready to go up.", card=named)
    rest = next((plan[index:] for index, each in enumerate(plan) if _alike(each, step)), [step])
    for later in (rest[index] for index in following_from(rest)):
        if card and later.play.source == step.play.source and not later.fills_column:
            return _lets_move(later)
        onto_uncovered = card and later.onto == card and later.card != step.card
        if onto_uncovered or (later.onto and later.play.target == step.play.target):
            return Phrase("It would have made a place for {cards}.", cards=later.cards_named)
        if later.goes_up and later.card != step.card:
            return _lets_move(later)
    return Phrase("It would have uncovered {card}.", card=named) if card else None


def _lets_move(step: PlayStep, played: PlayStep | None = None) -> Phrase:
    """Say that a play would have become possible. It goes up, onto a card or off the waste."""
    cards = step.cards_named
    if step.moves_twin_of(played):
        cards = in_pile(cards, step.play.source)
    if step.goes_up:
        # Translators: "It" is the better move or plan that the sentence before has named.
        return Phrase("It would have let {card} go up.", card=cards)
    if step.onto:
        return Phrase("It would have let {cards} go onto {card}.", cards=cards, card=step.onto)
    return Phrase("It would have let {card} come off the waste.", card=cards)


def _alike(one: PlayStep, other: PlayStep) -> bool:
    return (one.play, one.card) == (other.play, other.card)


def _looks_better(way: Sequence[PlayStep], played: PlayStep | None) -> Phrase:
    play, *rest = (step.told_from(played) for step in _chosen(way))
    match rest:
        case []:
            return Phrase("Moving {play} looks better.", play=play)
        case [second]:
            return Phrase("Moving {play}, then {second}, looks better.", play=play, second=second)
        case [second, third]:
            return Phrase(
                "Moving {play}, then {second}, then {third}, looks better.",
                play=play,
                second=second,
                third=third,
            )
    return Phrase("A longer plan, starting with {play}, looks better.", play=play)


def _chosen(way: Sequence[PlayStep]) -> Sequence[PlayStep]:
    """The plays that a player has to find: safe cards go up by themselves."""
    return [step for step in way if not step.safe] or way[:1]


def _advice(way: list[PlayStep], harm: Phrase, point: Phrase) -> Advice:
    better = tuple(move for step in way for move in step.moves)
    return Advice(better, Phrase.sentences(harm, point), len(_chosen(way)))
