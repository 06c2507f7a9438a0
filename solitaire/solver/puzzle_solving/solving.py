"""Solves positions with no stock exactly: it finds a win, or proves that there is none."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import accumulate

from solitaire.history import History
from solitaire.layout import Layout
from solitaire.moves import SOURCES
from solitaire.pad import Destination, destination, tapped
from solitaire.plays import Play, after_play
from solitaire.position import Position
from solitaire.puzzles import counted_moves
from solitaire.solver.puzzle_solving.short_wins import short_win
from solitaire.solver.search.budget import Budget, Meter
from solitaire.solver.search.proof import Prover
from solitaire.solver.search.shortening import shortened
from solitaire.solver.search.solution import Solution, Verdict

_QUICK_WIDTH = 12
"""Wins nearly every puzzle that can be won, by a line a move or two longer than it need be."""
_SECOND_WIDTH = 120
_PAR_WIDTH = 800
_TAP_PROOF = Budget(states=2_000)
_QUICK_PROOF = Budget(states=20_000)
_LONG_PROOF = Budget(states=150_000)


def solve_puzzle(position: Position) -> Solution:
    """The shortest win that can be found, or else no moves and whether it is proven lost."""
    if puzzle_verdict(position) == Verdict.LOST:
        return Solution.replayed(position, (), lost=True)
    # A wider search is nearly always the better one, but not always.
    widths = (_QUICK_WIDTH, _SECOND_WIDTH, _PAR_WIDTH)
    lines = [line for width in widths if (line := short_win(position.layout, width)) is not None]
    if lines:
        return Solution.replayed(position, min(lines, key=partial(counted_moves, position)))
    verdict, proof = Prover(Meter(_LONG_PROOF)).prove(position)
    return Solution.replayed(position, shortened(position, proof), lost=verdict == Verdict.LOST)


def puzzle_verdict(position: Position) -> Verdict:
    """Say whether a position can be won. This is much faster than finding a short win."""
    if position.stock:
        raise ValueError("A puzzle has no stock.")
    if short_win(position.layout, _QUICK_WIDTH) is not None:
        return Verdict.WON
    verdict, _ = Prover(Meter(_QUICK_PROOF)).prove(position)
    if verdict == Verdict.UNKNOWN and short_win(position.layout, _SECOND_WIDTH):
        return Verdict.WON
    return verdict


def losing_taps(layout: Layout) -> Iterator[Play]:
    """The tempting taps, up or onto a card, that are proven to lose whichever twin is chosen."""
    for source in SOURCES:
        choices = tapped(layout, source)
        tempting = choices and destination(layout, choices[0]) != Destination.EMPTY_COLUMN
        if tempting and all(_soon_lost(after_play(layout, play)) for play in choices):
            yield choices[0]


def won_and_lost(positions: Sequence[Position]) -> tuple[int, int]:
    """Bisect a game's positions for how many are won, and how many come before one that is lost."""
    verdict = cache(puzzle_verdict)
    won = bisect_left(positions, True, key=lambda it: verdict(it) != Verdict.WON)
    return won, bisect_left(positions, True, won, key=lambda it: verdict(it) == Verdict.LOST)


def last_winnable(opening: Position, history: History) -> int | None:
    """Return how many of the player's actions kept a win, or None if no win is found."""
    won, _ = won_and_lost(_after_each_action(opening, history))
    return won - 1 if won else None


def losing_action(opening: Position, history: History) -> int | None:
    """Which of `history.actions` lost: a win is known before it, and proven impossible after."""
    positions = _after_each_action(opening, history)
    won, lost = won_and_lost(positions)
    return lost if 0 < won == lost < len(positions) else None


def _soon_lost(layout: Layout) -> bool:
    verdict, _ = Prover(Meter(_TAP_PROOF)).prove(Position(layout, ()))
    return verdict == Verdict.LOST


def _after_each_action(opening: Position, history: History) -> list[Position]:
    return list(accumulate(history.actions, Position.after_all, initial=opening))[1:]
