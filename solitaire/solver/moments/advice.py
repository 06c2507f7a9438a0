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
from solitaire.moves import DRAW, Move, place_name
from solitaire.plays import Play
from solitaire.solver.hints.drawbacks import drawback
from solitaire.solver.plans import PlayStep, following_from, leading_to, play_steps

_MOST_NAMED = 3
"""How many plays a sentence may list."""
_MOST_WAYS = 8


class Advice(NamedTuple):
    better: tuple[Move, ...]
    reason: str
    point: str
    """The end of the reason. Mistakes that share it missed the same chance."""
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
        return _advice(way, f"{_harm(played, steps)} ", _instead(played, way, steps))
    if layout.stock and not any(step.from_waste for step in steps):
        point = _waiting(played)
        return Advice((DRAW,), f"{_harm(played, steps)} {point}", point)
    return None


def _instead_of_drawing(steps: list[PlayStep]) -> Advice | None:
    index = next((index for index, step in enumerate(steps) if step.from_waste), None)
    if index is None:
        return None
    *first, last = way = leading_to(steps, index)
    buried = f"You drew and buried {last.card}"
    if first:
        point = f"{_moving(first)} would have {_room(first, last)}."
        return _advice(way, f"{buried}. ", point)
    consequence = _consequence(last, steps)
    then = f" That would have {consequence}." if consequence else ""
    return _advice(way, "", f"{buried}, which could have gone {last.where}.{then}")


def _room(first: list[PlayStep], last: PlayStep) -> str:
    """How some plays make room for the waste card."""
    if last.goes_up:
        # Nothing but the card below it, going up, can open a foundation to the waste card.
        if len(first) == 1 or (len(first) <= _MOST_NAMED and not first[-1].safe):
            return "let it follow"
        return f"let {first[-1].card} go up, and {last.card} after it"
    if last.fills_column:
        return f"emptied {place_name(last.play.target)} for it"
    if first[-1].uncovered == last.onto:
        return f"uncovered {last.onto} as a place for it"
    return f"let it go onto {last.onto}"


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


def _harm(played: PlayStep, plan: list[PlayStep]) -> str:
    if played.fills_column:
        column = "your only" if played.before.columns.count(()) == 1 else "an"
        return f"You filled {column} empty column with {played.cards_named}."
    return f"You moved {played}, which {drawback(played, plan).did}."


def _instead(played: PlayStep, way: list[PlayStep], plan: list[PlayStep]) -> str:
    *first, last = way
    if first and (last.goes_up or last.from_waste):
        off = "come off the waste" if last.fills_column else f"go {last.where}"
        moving, gain = _moving(first, played), f"let {_what(last, played)} {off}"
    else:
        moving, gain = _moving(way, played), _consequence(last, plan)
    return f"{moving} looks better: it would have {gain}." if gain else f"{moving} looks better."


def _waiting(played: PlayStep) -> str:
    """Why a draw looks better than a play."""
    card = played.card
    if played.from_waste and not played.fills_column:
        return f"Drawing looks better, even though it buries {card}."
    if not played.fills_column:
        why = f"{played.cards_named} could have waited where it was"
    elif card.rank == KING:
        why = "a king fits on no card, so it keeps the space until it goes up"
    elif any(column and card.fits_on(column[-1]) for column in played.after.columns):
        why = "the space is worth saving, to move other cards out of the way"
    else:
        why = f"{card} had nowhere to go next, and space is hard to win back"
    return f"Drawing looks better: {why}."


def _consequence(step: PlayStep, plan: list[PlayStep]) -> str:
    """What comes straight from a play of a plan, if anything. Completes "It would have …"."""
    card = step.uncovered
    if step.empties_column:
        return f"emptied {place_name(step.play.source)}"
    if card and step.after.can_go_up(card):
        return f"uncovered {card}, ready to go up"
    rest = next((plan[index:] for index, each in enumerate(plan) if _alike(each, step)), [step])
    for later in (rest[index] for index in following_from(rest)):
        if card and later.play.source == step.play.source and not later.fills_column:
            return f"let {later.cards_named} go {later.where}"
        if card and later.onto == card and later.card != step.card:
            return f"uncovered {card} as a place for {later.cards_named}"
        if later.onto and later.play.target == step.play.target:
            return f"made a place for {later.cards_named}"
        if later.goes_up and later.card != step.card:
            return f"opened the way for {later.card} to go up"
    return f"uncovered {card}" if card else ""


def _alike(one: PlayStep, other: PlayStep) -> bool:
    return (one.play, one.card) == (other.play, other.card)


def _moving(way: Sequence[PlayStep], played: PlayStep | None = None) -> str:
    """Some plays to make in place of another, or before a draw, as the subject of a sentence."""
    first, *rest = _chosen(way)
    told = f"{_what(first, played)} {_where(first, played)}" if played else str(first)
    if len(rest) >= _MOST_NAMED:
        return f"A longer plan, starting with {told},"
    start, then = f"Moving {told}", "then"
    if played and played.fills_column and first.fills_column:
        start, then = f"Putting {_what(first, played)} there", "then moving"
    elif played and played.fills_column and first.play.cards > 1:
        start, then = f"Using it to carry {told}", "then moving"
    if rest:
        return f"{start}, {then} {', then '.join(map(str, rest))},"
    return start if played else f"{start} first"


def _what(step: PlayStep, played: PlayStep) -> str:
    """Name a play's cards, with their pile if the player moved the twin."""
    if step.card != played.card or step.play.source == played.play.source:
        return step.cards_named
    return f"the {step.cards_named.removeprefix('the ')} from {place_name(step.play.source)}"


def _where(step: PlayStep, played: PlayStep) -> str:
    if step.onto and step.onto == played.onto and step.play.target != played.play.target:
        return f"onto the {step.onto} in {place_name(step.play.target)}"
    return step.where


def _chosen(way: Sequence[PlayStep]) -> Sequence[PlayStep]:
    """The plays that a player has to find: safe cards go up by themselves."""
    return [step for step in way if not step.safe] or way[:1]


def _advice(way: list[PlayStep], start: str, point: str) -> Advice:
    better = tuple(move for step in way for move in step.moves)
    return Advice(better, start + point, point, len(_chosen(way)))
