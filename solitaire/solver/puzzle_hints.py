"""Hints for a puzzle, which keep the win."""

from collections.abc import Callable, Sequence
from functools import partial

from solitaire.layout import Layout, top_run
from solitaire.moves import Move
from solitaire.plays import Play, after_play
from solitaire.position import Position
from solitaire.shortcuts import safe_moves
from solitaire.solver.hints import Hint
from solitaire.solver.plans import next_play, play_steps
from solitaire.solver.puzzle_solving import puzzle_verdict, solve_puzzle
from solitaire.solver.reasons import why_first, why_safe
from solitaire.solver.short_wins import short_win
from solitaire.solver.solution import Verdict

_WIDTH = 80

_Search = Callable[[Layout], Sequence[Move] | None]


def puzzle_hint(layout: Layout) -> Hint | Verdict:
    """The first play of a short win, or else the verdict: lost, unknown or already won."""
    if layout.won:
        return Verdict.WON
    if safe := next(safe_moves(layout), None):
        return Hint(safe, why_safe(layout.pile(safe.source)[-1]))
    if not (line := _line_to_follow(layout, partial(short_win, width=_WIDTH))):
        if puzzle_verdict(Position(layout, ())) == Verdict.LOST:
            return Verdict.LOST
        if not (line := _line_to_follow(layout, _thorough_search)):
            return Verdict.UNKNOWN
    steps = play_steps(layout, line)
    return Hint(steps[0].play.move, why_first(steps), steps[0].play.cards)


def _thorough_search(layout: Layout) -> Sequence[Move]:
    return solve_puzzle(Position(layout, ())).moves


def _line_to_follow(layout: Layout, search: _Search) -> Sequence[Move] | None:
    """A search's line, if asking it again after each play comes to one that can't be taken back.

    A game has a limited number of those, so following hints never loops.
    """
    first = line = search(layout)
    passed = set()
    while line and layout.shape not in passed:
        passed.add(layout.shape)
        play, _ = next_play(layout, line)
        if _is_final(layout, play):
            return first
        layout = after_play(layout, play)
        line = search(layout)
    return None


def _is_final(layout: Layout, play: Play) -> bool:
    """No card returns from a foundation, or to the waste, or onto a card that it doesn't fit."""
    if not play.move.between_columns:
        return True
    column = layout.columns[play.source]
    return play.cards == len(top_run(column)) < len(column)
