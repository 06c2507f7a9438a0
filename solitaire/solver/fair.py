"""The fair player, which sees only what a person at the table sees."""

from itertools import islice

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.position import Position
from solitaire.solver.budget import Budget, Meter
from solitaire.solver.solution import Solution
from solitaire.solver.states import State
from solitaire.solver.turn import explore
from solitaire.solver.weights import FAIR


def plan(layout: Layout) -> list[Move]:
    states = islice(explore([State.of(layout, FAIR)]), 200)
    line = min(states, key=lambda state: state.rating).line()
    return [*line, DRAW] if layout.stock else line


def play_fair(position: Position, budget: Budget | None = None) -> Solution:
    meter, current = Meter(budget or Budget()), position
    moves: list[Move] = []
    while not meter.spent and (line := plan(current.layout)):
        meter.charge(200)
        moves += line
        current = current.after_all(line)
    return Solution.replayed(position, moves)
