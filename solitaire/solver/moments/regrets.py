"""Finds a game's decisions, and rates how much worse each was than the fair player's choice."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play, after_play, plays
from solitaire.position import Position
from solitaire.solver.fair import WIDTH, FairPlayer
from solitaire.solver.hints import hint_play
from solitaire.solver.plans import PlayStep, next_play
from solitaire.solver.search import Meter
from solitaire.solver.search.encoding import moves_along
from solitaire.solver.search.evaluation import all_costs, fair_traits
from solitaire.solver.search.piles import COST_UNIT
from solitaire.solver.search.states import Evaluator, State, explore
from solitaire.solver.search.weights import FAIR


class Decision(NamedTuple):
    """A choice that the player made. It holds no stock order, so no judgement can use one."""

    moves_before: int
    layout: Layout
    play: Play


_FIRST_WIDTH = 60
_LAST_WIDTH = 10
_COSTING_STATES = 100
"""Working out every card's costs takes about as long as weighing this many states."""


def find_decisions(opening: Position, moves: Sequence[Move]) -> Iterator[Decision]:
    """Yield a game's decisions. A carried run is one. A safe card or a forced draw is none."""
    position, made = opening, 0
    while made < len(moves):
        layout = position.layout
        play, taken = next_play(layout, moves[made:])
        if plays(layout) if play.move == DRAW else not PlayStep(layout, play).safe:
            yield Decision(made, layout, play)
        position = position.after_all(moves[made : made + taken])
        made += taken


class Regret(NamedTuple):
    """The best layout in sight without a draw, before a play and after it."""

    amount: int
    """How much more the second costs. It is 0 for a play that spoils nothing."""
    plan: list[Move]
    """The way to the first."""
    recovery: list[Move]
    """The way to the second, from after the play. After a draw, it leaves the waste alone."""


def regret(layout: Layout, play: Play, meter: Meter) -> Regret:
    """Rate a play. A narrow search clears most plays, and the rest get a full one.

    Once the budget is spent, every play gets only a very narrow search.
    """
    start = fair_state(layout, meter)
    if meter.spent:
        return _weighed(start, layout, play, _LAST_WIDTH, meter)
    found = _weighed(start, layout, play, _FIRST_WIDTH, meter)
    if found.amount:
        found = _weighed(start, layout, play, WIDTH, meter)
    if found.amount and _is_hinted(layout, play, meter):
        return found._replace(amount=0)
    return found


def fair_state(layout: Layout, meter: Meter) -> State:
    """Return a layout as a state, rated by the fair player's costs."""
    meter.charge(_COSTING_STATES)
    return Evaluator(all_costs(FAIR, fair_traits(layout))).state(layout)


def best_state(start: State, width: int, meter: Meter) -> State:
    """Return the best state that the search finds without a draw."""
    states = explore([start], width)
    meter.charge(len(states))
    return min(states, key=attrgetter("rating"))


def _weighed(start: State, layout: Layout, play: Play, width: int, meter: Meter) -> Regret:
    # A draw shuts the waste, and what it shows is not known yet.
    left = layout._replace(waste=()) if play.move == DRAW else after_play(layout, play)
    rest = start.evaluator.state(left)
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
