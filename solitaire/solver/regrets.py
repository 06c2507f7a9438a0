"""How much worse a play leaves things than the fair player's would, by the fair player's prices."""

from typing import NamedTuple

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play, after_play
from solitaire.solver.budget import Meter
from solitaire.solver.fair import WIDTH, FairPlayer
from solitaire.solver.hints import hint_play
from solitaire.solver.piles import COST_UNIT
from solitaire.solver.plans import next_play
from solitaire.solver.playouts import best_state, fair_state
from solitaire.solver.states import State
from solitaire.solver.trails import moves_along

_FIRST_WIDTH = 60
_LAST_WIDTH = 10


class Regret(NamedTuple):
    """The best layout in sight without a draw, before a play and after it."""

    amount: int
    """How much more the second costs. It is 0 for a play that spoils nothing."""
    plan: list[Move]
    """The way to the first."""
    remedy: list[Move]
    """The way to the second, from after the play. After a draw, it leaves the waste alone."""


def regret(layout: Layout, play: Play, meter: Meter) -> Regret:
    """Most plays pass a narrow search. The rest get a full one, while the budget lasts."""
    start = fair_state(layout, meter)
    if meter.spent:
        return _weighed(start, layout, play, _LAST_WIDTH, meter)
    found = _weighed(start, layout, play, _FIRST_WIDTH, meter)
    if found.amount:
        found = _weighed(start, layout, play, WIDTH, meter)
    if found.amount and _is_hinted(layout, play, meter):
        return found._replace(amount=0)
    return found


def _weighed(start: State, layout: Layout, play: Play, width: int, meter: Meter) -> Regret:
    # A draw shuts the waste, and what it shows is not known yet.
    left = layout._replace(waste=()) if play.move == DRAW else after_play(layout, play)
    rest = start.appraiser.state(left)
    shut_in = _cost(start) - _cost(rest) if play.move == DRAW else 0
    before, after = best_state(start, width, meter), best_state(rest, width, meter)
    return Regret(
        max(0, _cost(after) + shut_in - _cost(before)),
        moves_along(before.trail, layout),
        moves_along(after.trail, left),
    )


def _is_hinted(layout: Layout, play: Play, meter: Meter) -> bool:
    """Whether it is the fair player's own play, which two searches may still rate differently."""
    player, exposed = FairPlayer(), layout.exposed()
    plan = player.plan(layout)
    meter.charge(WIDTH)
    if play.move != DRAW and not (plan and exposed[plan[0].source] == exposed[play.source]):
        return False
    moves, advice = player.next_moves(layout), hint_play(layout)
    meter.charge(2 * WIDTH * len(moves))
    if not (moves and advice):
        return False
    own = {next_play(layout, moves)[0], advice.play}
    if DRAW in (play.move, moves[0], advice.move):
        return play in own
    return after_play(layout, play).shape in {after_play(layout, each).shape for each in own}


def _cost(state: State) -> int:
    return state.rating // COST_UNIT
