"""Hints for a puzzle, which keep the win."""

from collections.abc import Callable, Sequence
from functools import partial

from solitaire.layout import Layout, top_run
from solitaire.moves import Move
from solitaire.phrases import Phrase
from solitaire.plays import Play, after_play, first_play
from solitaire.position import Position
from solitaire.solver.hints.choosing import Hint, planned_hint, safe_hint
from solitaire.solver.hints.reasons import aim_of, besides
from solitaire.solver.plans import play_steps
from solitaire.solver.puzzle_solving.short_wins import short_win
from solitaire.solver.puzzle_solving.solving import losing_taps, puzzle_verdict, solve_puzzle
from solitaire.solver.search.solution import Verdict
from solitaire.steps import PlayStep

_WIDTH = 80

_Search = Callable[[Layout], Sequence[Move] | None]


def puzzle_hint(layout: Layout, plan: Sequence[PlayStep] = ()) -> Hint | Verdict:
    """The first play of a short win, or else the verdict: lost, unknown or already won.

    While the layout is on `plan`, which must be a win, the hint is that plan's next play.
    """
    if layout.won:
        return Verdict.WON
    if planned := planned_hint(layout, plan):
        return planned
    if safe := safe_hint(layout):
        return Verdict.LOST if _is_lost(layout) else safe
    if not (line := _line_to_follow(layout, partial(short_win, width=_WIDTH))):
        if _is_lost(layout):
            return Verdict.LOST
        if not (line := _line_to_follow(layout, _thorough_search)):
            return Verdict.UNKNOWN
    steps = play_steps(layout, line)
    return Hint(steps[0].play.move, _reason(steps), steps[0].play.cards)


def _reason(steps: Sequence[PlayStep]) -> Phrase:
    """Give the play's aim, and name a tempting move that is proven to lose, if there is one."""
    aim = aim_of(steps)
    layout = steps[0].before
    if trap := next(losing_taps(layout), None):
        wrong = PlayStep(layout, trap).named(source=True)
        return besides(aim, Phrase("moving {play} would lose", play=wrong))
    return aim


def _is_lost(layout: Layout) -> bool:
    return puzzle_verdict(Position(layout, ())) == Verdict.LOST


def _thorough_search(layout: Layout) -> Sequence[Move]:
    return solve_puzzle(Position(layout, ())).moves


def _line_to_follow(layout: Layout, search: _Search) -> Sequence[Move] | None:
    """Return the search's line, unless following its hints would go round in a circle.

    The search is asked again after each play, until one comes that can't be taken back.
    """
    first = line = search(layout)
    passed = set()
    while line and layout.shape not in passed:
        passed.add(layout.shape)
        play, _ = first_play(layout, line)
        if _is_final(layout, play):
            return first
        layout = after_play(layout, play)
        line = search(layout)
    return None


def _is_final(layout: Layout, play: Play) -> bool:
    """Whether a play can't be taken back by any later move."""
    if not play.move.between_columns:
        return True
    column = layout.columns[play.source]
    return play.cards == len(top_run(column)) < len(column)
