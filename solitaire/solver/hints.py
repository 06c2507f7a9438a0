"""The fair player's next move, and why."""

from dataclasses import dataclass

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.solver.fair import plan


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str


def hint(layout: Layout) -> Hint | None:
    if not (line := plan(layout)):
        return None
    return Hint(line[0], "nothing else helps" if line[0] == DRAW else "improves the position")
