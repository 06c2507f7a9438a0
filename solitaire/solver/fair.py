"""The fair player. Its every decision is made from a `Layout`, which holds no stock order."""

from itertools import accumulate, takewhile
from operator import attrgetter

from solitaire.layout import Layout
from solitaire.moves import DRAW, WASTE, Move
from solitaire.position import Position
from solitaire.shortcuts import safe_moves
from solitaire.solver.plans import same_columns
from solitaire.solver.search.budget import Budget, Meter
from solitaire.solver.search.encoding import moves_along
from solitaire.solver.search.evaluation import Weights, all_costs, fair_traits
from solitaire.solver.search.solution import Solution
from solitaire.solver.search.states import Evaluator, State, explore
from solitaire.solver.search.weights import FAIR

WIDTH = 400
"""How many states the player weighs before a move."""
_ENDGAME_FACTOR = 4


def play_fair(position: Position, budget: Budget | None = None) -> Solution:
    """Play the game out as the hints would, or until the budget is spent."""
    return FairPlayer(budget=budget).play(position)


def fair_state(layout: Layout, weights: Weights = FAIR) -> State:
    """Return a layout as a state, rated by the fair player's costs."""
    return Evaluator(all_costs(weights, fair_traits(layout))).state(layout)


class FairPlayer:
    """Chooses each move from the layout alone. It follows no plan from one move to the next."""

    def __init__(
        self, weights: Weights = FAIR, width: int = WIDTH, budget: Budget | None = None
    ) -> None:
        self._weights = weights
        self._width = width
        self._meter = Meter(budget or Budget())
        self._plans: dict[Layout, list[Move]] = {}
        """One hint asks for the same plans many times."""

    def play(self, start: Position) -> Solution:
        position, played = start, []
        while not self._meter.spent and (moves := self.next_moves(position.layout)):
            played += moves
            position = position.after_all(moves)
        return Solution.replayed(start, played)

    def next_moves(self, layout: Layout) -> list[Move]:
        """Return the player's moves up to its next draw, play from the waste or card sent up.

        Playing the first move and asking again never loops. Each move depends only on the layout,
        so asking again gives the rest of the same list, and the list ends in a move that can't be
        taken back. If the moves would go round in a circle, the player draws or stops instead. Safe
        cards always come first, so autoplay changes nothing.
        """
        moves, passed = [], {layout}
        while move := self._choice(layout):
            moves.append(move)
            if not move.between_columns:
                return moves
            layout = layout.after(move)
            if layout in passed:
                break
            passed.add(layout)
        return [DRAW] if layout.stock else []

    def plan(self, layout: Layout) -> list[Move]:
        """Return the moves to the best layout that the search finds without drawing."""
        if layout in self._plans:
            return self._plans[layout]
        start = fair_state(layout, self._weights)
        states = explore([start], self._width * (1 if layout.stock else _ENDGAME_FACTOR))
        self._meter.charge(len(states))
        if not layout.stock:
            # Standing still is now giving up, so any progress is better than a tidy table.
            states = [
                state
                for state in states
                if state.wanted != start.wanted or state.piles[WASTE] is not start.piles[WASTE]
            ]
        best = min(states, key=attrgetter("rating"), default=start)
        self._plans[layout] = _without_return(layout, moves_along(best.trail, layout))
        return self._plans[layout]

    def _choice(self, layout: Layout) -> Move | None:
        if safe := next(safe_moves(layout), None):
            return safe
        plan = self.plan(layout)
        # A draw spoils no move but those from the waste. The rest can wait for what it shows.
        if layout.stock and all(move.source != WASTE for move in plan):
            return DRAW
        return plan[0] if plan else None


def _without_return(layout: Layout, plan: list[Move]) -> list[Move]:
    """Cut off the start of a plan if it only leads back to the same layout.

    The search moves runs whole. If a run is half carried, it may put it back and begin again.
    """
    shuffles = takewhile(attrgetter("between_columns"), plan)
    passed = list(accumulate(shuffles, Layout.after, initial=layout))
    shape = layout.shape
    skipped = max(index for index, each in enumerate(passed) if each.shape == shape)
    # It may have come back with the same columns in other places.
    place = same_columns(passed[skipped], layout)
    return [Move(*(place.get(end, end) for end in move)) for move in plan[skipped:]]
