"""Finds a game's decisions, and the chance of winning that each one cost."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import takewhile
from typing import NamedTuple

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play, after_play, first_play, plays
from solitaire.position import Position
from solitaire.solver.chance import settle, win_chance
from solitaire.solver.fair import FairPlayer
from solitaire.solver.hints.choosing import hint_play
from solitaire.solver.regrets import regret
from solitaire.steps import PlayStep

_LEAST_COST = 0.002
_LEAST_MENDED_COST = 0.10
"""A buried card that soon came out may have cost an empty column. A smaller fall is mere noise."""
_DRAWS_TO_MEND = 2
_MOST_PLAYS_RATED = 60
"""Bounds the time that a very long game takes. Those after which the chance fell most are rated."""


class Decision(NamedTuple):
    """A choice that the player made."""

    moves_before: int
    layout: Layout
    play: Play
    moves_after: int


class Mistake(NamedTuple):
    """A decision that was worse by what the player could see, and that did cost chance."""

    decision: Decision
    chance_before: float
    chance_after: float
    plan: Sequence[Move]
    """The better plays."""
    recovery: Sequence[Move]
    """The best that could follow the player's own."""

    @property
    def cost(self) -> float:
        return self.chance_before - self.chance_after


def find_decisions(opening: Position, moves: Sequence[Move]) -> Iterator[Decision]:
    """Yield a game's decisions. A carried run is one. A safe card or a forced draw is none."""
    position, made = opening, 0
    while made < len(moves):
        layout = position.layout
        play, taken = first_play(layout, moves[made:])
        if plays(layout) if play.move == DRAW else not PlayStep(layout, play).safe:
            yield Decision(made, layout, play, made + taken)
        position = position.after_all(moves[made : made + taken])
        made += taken


def find_mistakes(
    decisions: Sequence[Decision], positions: Sequence[Position], chances: Sequence[float]
) -> list[Mistake]:
    """List the mistakes among some decisions, the costliest first."""

    def fall(decision: Decision) -> float:
        return chances[decision.moves_before] - chances[decision.moves_after]

    draws = [it for it in decisions if it.play.move == DRAW]
    falls = [it for it in decisions if it.play.move != DRAW and fall(it) >= _LEAST_COST]
    found = (
        _mistake(it, positions, chances)
        for it in (*draws, *nlargest(_MOST_PLAYS_RATED, falls, key=fall))
    )
    return sorted(filter(None, found), key=lambda mistake: -mistake.cost)


def _mistake(
    decision: Decision, positions: Sequence[Position], chances: Sequence[float]
) -> Mistake | None:
    made, layout, play, moves_after = decision
    before, after = chances[made], chances[moves_after]
    amount, plan, recovery = regret(layout, play)
    if not layout.stock and (before, after) == (1, 0):
        return Mistake(decision, before, after, settle(layout)[1] or plan, recovery)
    if not amount:
        return None
    if play.move == DRAW:
        # Both sides draw the same card. So luck cancels out, and a slip that can be mended is free.
        before = win_chance(positions[made].after_all([*plan, DRAW]).layout)
    least = _LEAST_MENDED_COST if _was_mended(decision, positions) else _LEAST_COST
    if before - after < least or _is_hinted(layout, play):
        return None
    return Mistake(decision, before, after, plan, recovery)


def _was_mended(decision: Decision, positions: Sequence[Position]) -> bool:
    """Whether it is a draw, and the card that it buried was played within a few more."""
    if decision.play.move != DRAW:
        return False
    layout, later = decision.layout, positions[decision.moves_after :]
    soon = takewhile(lambda it: len(it.stock) >= layout.stock - 1 - _DRAWS_TO_MEND, later)
    return any(len(it.layout.waste) < len(layout.waste) for it in soon)


def _is_hinted(layout: Layout, play: Play) -> bool:
    """Whether it is the fair player's own play, which two searches may still rate differently."""
    player, exposed = FairPlayer(), layout.exposed()
    plan = player.plan(layout)
    if play.move != DRAW and not (plan and exposed[plan[0].source] == exposed[play.source]):
        return False
    moves, advice = player.next_moves(layout), hint_play(layout)
    if not (moves and advice):
        return False
    own = {first_play(layout, moves)[0], advice.play}
    if DRAW in (play.move, moves[0], advice.move):
        return play in own
    return after_play(layout, play).shape in {after_play(layout, each).shape for each in own}
