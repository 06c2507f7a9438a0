"""The points of a game at which the player had a choice to make."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play, plays
from solitaire.position import Position
from solitaire.solver.plans import PlayStep, next_play


class Decision(NamedTuple):
    """It holds no stock order, so no judgement of it can depend on one."""

    moves_before: int
    layout: Layout
    play: Play


def find_decisions(opening: Position, moves: Sequence[Move]) -> Iterator[Decision]:
    """A carried run is one. A safe card is none, nor is a draw when nothing else can move."""
    position, made = opening, 0
    while made < len(moves):
        layout = position.layout
        play, taken = next_play(layout, moves[made:])
        if plays(layout) if play.move == DRAW else not PlayStep(layout, play).safe:
            yield Decision(made, layout, play)
        position = position.after_all(moves[made : made + taken])
        made += taken
