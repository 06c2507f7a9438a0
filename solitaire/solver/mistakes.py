"""What to have played instead, and why, in words for a newcomer.

A sentence tells only what the layout shows or what a plan goes on to do. It names no card that was
still in the stock, and it never says that a play lost the game.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.layout import Layout
from solitaire.moves import DRAW, Move, place_name
from solitaire.plays import Play
from solitaire.solver.plans import PlayStep, leading_to, play_steps

_MOST_NAMED = 3
"""How many plays a sentence may list."""


class Advice(NamedTuple):
    better: tuple[Move, ...]
    reason: str
    plays: int
    """How many plays a person would have had to see ahead, safe cards aside."""


def advise(
    layout: Layout, play: Play, plan: Sequence[Move], remedy: Sequence[Move]
) -> Advice | None:
    """Set a play against a better plan. `remedy` is the best that could follow the play.

    None if the plan has nothing to show that the play rules out.
    """
    steps = play_steps(layout, plan)
    if play.move == DRAW:
        return _instead_of_drawing(steps)
    played = PlayStep(layout, play)
    return _instead_of_playing(played, steps, play_steps(played.after, remedy))


def _instead_of_drawing(steps: list[PlayStep]) -> Advice | None:
    index = next((index for index, step in enumerate(steps) if step.from_waste), None)
    if index is None:
        return None
    *first, last = way = leading_to(steps, index)
    buried = f"You drew and buried {last.card}"
    if first:
        return _advice(way, f"{buried}. {_moving(first)} first would have {_room(first, last)}.")
    then = _sequel(last, steps[index + 1 :])
    sequel = f" That would have {then}." if then else ""
    return _advice(way, f"{buried}, which could have gone {last.where}.{sequel}")


def _room(first: list[PlayStep], last: PlayStep) -> str:
    """How some plays make room for the waste card."""
    if last.goes_up:
        return "let it follow" if first[-1].goes_up else "let it go up"
    if last.fills_column:
        return f"emptied {place_name(last.play.target)} for it"
    if first[-1].uncovered == last.onto:
        return f"uncovered {last.onto} as a place for it"
    return f"let it go onto {last.onto}"


def _instead_of_playing(
    played: PlayStep, steps: list[PlayStep], remedy: list[PlayStep]
) -> Advice | None:
    kept = Counter(gain for step in (played, *remedy) for gain in _gains(step))
    ways = [leading_to(steps, index) for index in _missed(steps, kept)]
    if ways := [way for way in ways if _starts_otherwise(way, played)]:
        way = min(ways, key=_length)
        return _advice(way, f"{_harm(played, way)} {_gain(played, way, steps)}")
    for index, step in enumerate(steps):
        if _is_rival(step, played) and _starts_otherwise(way := leading_to(steps, index), played):
            return _advice(way, f"{_harm(played, way)} {_gain(played, way, steps)}")
    if not played.before.stock:
        return None
    for index, step in enumerate(steps):
        if step.from_waste:
            way = leading_to(steps, index)
            if not _starts_otherwise(way, played):
                return None
            return _advice(way, f"{_harm(played, way)} {_gain(played, way, steps)}")
    return Advice((DRAW,), f"{_harm(played, [])} {_waiting(played)}", 1)


def _gains(step: PlayStep) -> Iterator[Hashable]:
    if step.goes_up:
        yield "up", step.card
    if step.from_waste:
        yield "off the waste", step.card
    if step.empties_column:
        yield "emptied", step.play.source


def _missed(steps: list[PlayStep], kept: Counter[Hashable]) -> Iterator[int]:
    """The plays of a plan that gain something beyond what is `kept`."""
    gained = Counter[Hashable]()
    for index, step in enumerate(steps):
        gained.update(_gains(step))
        if any(gained[gain] > kept[gain] for gain in _gains(step)):
            yield index


def _is_rival(step: PlayStep, played: PlayStep) -> bool:
    """Whether two plays want the same card or the same place."""
    return step.card == played.card or (step.fills_column and played.fills_column)


def _starts_otherwise(way: list[PlayStep], played: PlayStep) -> bool:
    return way[0].after.shape != played.after.shape


def _harm(played: PlayStep, way: list[PlayStep]) -> str:
    """A sentence on what a play spoiled."""
    return f"You moved {played}."


def _gain(played: PlayStep, way: list[PlayStep], steps: list[PlayStep]) -> str:
    return f"{_moving(way)} looks better."


def _waiting(played: PlayStep) -> str:
    if played.fills_column:
        return "Drawing looks better: an empty column is worth saving for a card that frees others."
    return "Drawing looks better."


def _sequel(step: PlayStep, later: Sequence[PlayStep]) -> str | None:
    """What comes straight from a play, after "would have"."""
    card: Card | None = step.uncovered
    if card and step.after.can_go_up(card):
        return f"uncovered {card}, ready to go up"
    return None


def _moving(way: Sequence[PlayStep]) -> str:
    named = [step for step in way if not step.safe] or way[:1]
    if len(named) > _MOST_NAMED:
        return f"A few moves, starting with {named[0]},"
    return f"Moving {' and then '.join(map(str, named))}"


def _length(way: Sequence[PlayStep]) -> int:
    return sum(not step.safe for step in way)


def _advice(way: list[PlayStep], reason: str) -> Advice:
    return Advice(tuple(move for step in way for move in step.moves), reason, _length(way))
