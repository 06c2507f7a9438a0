"""The fair player's next move, and why."""

from dataclasses import dataclass

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.shortcuts import safe_moves
from solitaire.solver.fair import FairPlayer
from solitaire.solver.reasons import why_draw, why_play, why_safe


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str
    """Completes a sentence such as "7♥ onto 8♥: frees column 4 in two moves"."""


def hint(layout: Layout) -> Hint | None:
    """The next move of `play_fair`, or None if nothing useful is left.

    Following hints therefore wins every easy deal. `FairPlayer.next_moves` says why it never loops.
    """
    player = FairPlayer()
    if not (moves := player.next_moves(layout)):
        return None
    move = moves[0]
    if move == next(safe_moves(layout), None):
        return Hint(move, why_safe(layout.pile(move.source)[-1]))
    explain = why_draw if move == DRAW else why_play
    return Hint(move, explain(layout, player.plan(layout)))
