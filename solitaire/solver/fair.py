"""The fair player. Its every decision is made from a `Layout`, which holds no stock order."""

from itertools import accumulate, takewhile
from operator import attrgetter

from solitaire.layout import Layout
from solitaire.moves import COLUMNS, DRAW, WASTE, Move
from solitaire.position import Position
from solitaire.shortcuts import safe_moves
from solitaire.solver.budget import Budget, Meter
from solitaire.solver.evaluation import Weights, tariff
from solitaire.solver.solution import Solution
from solitaire.solver.states import Appraiser
from solitaire.solver.trails import moves_along
from solitaire.solver.traits import fair_outlook
from solitaire.solver.turn import explore
from solitaire.solver.weights import FAIR

WIDTH = 400
"""How many states the player weighs before a move."""
_ENDGAME_FACTOR = 4


def play_fair(position: Position, budget: Budget | None = None) -> Solution:
    """Play the game out as the hints would, or until the budget is spent."""
    return FairPlayer(budget=budget).play(position)


class FairPlayer:
    """Remembers nothing from one move to the next, except how much of its budget is left."""

    def __init__(
        self, weights: Weights = FAIR, width: int = WIDTH, budget: Budget | None = None
    ) -> None:
        self._weights = weights
        self._width = width
        self._meter = Meter(budget or Budget())

    def play(self, start: Position) -> Solution:
        position, played = start, []
        while not self._meter.spent and (moves := self.next_moves(position.layout)):
            played += moves
            position = position.after_all(moves)
        return Solution.replayed(start, played)

    def next_moves(self, layout: Layout) -> list[Move]:
        """The player's moves up to its next draw, play from the waste or card sent up.

        Playing the first of them and asking again never loops. Only moves between columns could,
        as a game has a limited number of the others. Each move is chosen from the layout alone,
        so asking again gives the rest of this same list, which ends in one of those others.
        Should the choices come round in a circle, none of them is made: the player draws or stops.
        Safe cards come first here too, so sending them up automatically changes nothing.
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
        """The way to the best layout in sight without a draw."""
        start = Appraiser(tariff(self._weights, fair_outlook(layout))).state(layout)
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
        return _without_return(layout, moves_along(best.trail, layout))

    def _choice(self, layout: Layout) -> Move | None:
        if safe := next(safe_moves(layout), None):
            return safe
        plan = self.plan(layout)
        # A draw spoils no move but those from the waste. The rest can wait for what it shows.
        if layout.stock and all(move.source != WASTE for move in plan):
            return DRAW
        return plan[0] if plan else None


def _without_return(layout: Layout, plan: list[Move]) -> list[Move]:
    """The plan, from the last time that it passes through the layout it started from.

    The search moves runs whole. Asked halfway through one, it may put the run back and begin again.
    """
    shuffles = takewhile(attrgetter("between_columns"), plan)
    passed = list(accumulate(shuffles, Layout.after, initial=layout))
    shape = layout.shape
    skipped = max(index for index, each in enumerate(passed) if each.shape == shape)
    # It may have come back with the same columns in other places.
    place = dict(zip(_column_order(passed[skipped]), _column_order(layout), strict=True))
    return [Move(*(place.get(end, end) for end in move)) for move in plan[skipped:]]


def _column_order(layout: Layout) -> list[int]:
    return sorted(COLUMNS, key=layout.columns.__getitem__)
