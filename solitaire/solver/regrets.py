"""Rates a play against the fair player's best. Hints and moments share this rating."""

from operator import attrgetter
from typing import NamedTuple

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play, after_play
from solitaire.solver.fair import WIDTH, fair_state
from solitaire.solver.search.encoding import moves_along
from solitaire.solver.search.states import State, explore

_FIRST_WIDTH = 60


class Regret(NamedTuple):
    """The best layout in sight without a draw, before a play and after it."""

    amount: int
    """How much more the second costs. It is 0 for a play that spoils nothing."""
    plan: list[Move]
    """The way to the first."""
    recovery: list[Move]
    """The way to the second, from after the play. After a draw, it leaves the waste alone."""


def regret(layout: Layout, play: Play) -> Regret:
    """Rate a play. A narrow search clears most plays, and the rest get a full one."""
    start = fair_state(layout)
    found = _weighed(start, layout, play, _FIRST_WIDTH)
    return _weighed(start, layout, play, WIDTH) if found.amount else found


def best_state(start: State, width: int) -> State:
    """Return the best state that the search finds without a draw."""
    return min(explore([start], width), key=attrgetter("rating"))


def _weighed(start: State, layout: Layout, play: Play, width: int) -> Regret:
    # A draw may shut the waste, and what it shows is not known yet.
    left = layout._replace(waste=()) if play.move == DRAW else after_play(layout, play)
    rest = start.evaluator.state(left)
    shut_in = start.cost - rest.cost if play.move == DRAW else 0
    before, after = best_state(start, width), best_state(rest, width)
    return Regret(
        max(0, after.cost + shut_in - before.cost),
        moves_along(before.trail, layout),
        moves_along(after.trail, left),
    )
