"""Splits a line of moves into plays, and works out which play depends on which."""

from collections.abc import Hashable, Iterable, Sequence

from solitaire.cards import Card
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, FOUNDATION, Move, Place
from solitaire.plays import Play, first_play
from solitaire.position import Position
from solitaire.steps import PlayStep


def cut_into_plays(position: Position, moves: Sequence[Move]) -> list[PlayStep]:
    """Cut a line of legal moves into plays, each with its layout. A carried run is one play."""
    steps = []
    while moves:
        play, taken = first_play(position.layout, moves)
        steps.append(PlayStep(position.layout, play))
        position, moves = position.after_all(moves[:taken]), moves[taken:]
    return steps


def play_steps(layout: Layout, moves: Sequence[Move]) -> list[PlayStep]:
    """As `cut_into_plays`, for a line with no draw, which needs only a layout."""
    return cut_into_plays(Position(layout, ()), moves)


def same_columns(one: Layout, other: Layout) -> dict[Place, Place]:
    """For two layouts of the same `shape`, map each column of one to its place in the other."""
    first, second = (sorted(COLUMNS, key=it.columns.__getitem__) for it in (one, other))
    return dict(zip(first, second, strict=True))


def leading_to(steps: Sequence[PlayStep], index: int) -> list[PlayStep]:
    """Return one play of a plan, preceded by only those earlier plays that it needs."""
    needs, kept = _needs(steps[index]), [steps[index].play]
    for step in reversed(steps[:index]):
        if needs & _changes(step):
            needs |= _needs(step)
            kept.append(step.play)
    return _replayed(steps[0].before, reversed(kept))


def following_from(steps: Sequence[PlayStep]) -> list[int]:
    """The indexes of the later plays of a plan that need its first."""
    changes, found = _changes(steps[0]), []
    for index, step in enumerate(steps[1:], 1):
        if changes & _needs(step):
            changes |= _changes(step)
            found.append(index)
    return found


def _replayed(layout: Layout, plays: Iterable[Play]) -> list[PlayStep]:
    steps = []
    for play in plays:
        steps.append(PlayStep(layout, play))
        layout = steps[-1].after
    return steps


def _piles(step: PlayStep) -> set[Hashable]:
    """Return the piles that a play touches, with the empty columns that a run passes through."""
    moves = step.moves if step.play.cards > 1 else [step.play.move]
    return {place for move in moves for place in move if place != FOUNDATION}


def _needs(step: PlayStep) -> set[Hashable]:
    rank, suit = step.card
    return _piles(step) | ({Card(rank - 1, suit)} if step.goes_up else set())


def _changes(step: PlayStep) -> set[Hashable]:
    return _piles(step) | ({step.card} if step.goes_up else set())
