"""One hard puzzle, with a line that solves it and one that gets stuck."""

from functools import cache
from typing import NamedTuple

from bot.store.records.games import DaysGame
from solitaire.endings import is_dead
from solitaire.moves import write_moves
from solitaire.puzzles import puzzle
from solitaire.solver import Difficulty, play_plain
from solitaire.solver.puzzle_solving.grading import find_puzzle
from tests.support.searches import searched

_LONG_NUMBERS = range(73_519_462_801_937_465_000, 73_519_462_801_937_467_000)
"""So that a test can tell if one is given away."""


class Sample(NamedTuple):
    chosen: DaysGame
    solution: str
    dead_end: str


@cache
def hard_puzzle():
    found = searched(find_puzzle, _LONG_NUMBERS, Difficulty.HARD)
    opening = puzzle(found.number)
    tries = (play_plain(opening, seed).moves for seed in range(100))
    dead_end = next(moves for moves in tries if is_dead(opening.after_all(moves).layout))
    chosen = DaysGame(found.number, Difficulty.HARD, found.par)
    return Sample(chosen, write_moves(found.line), write_moves(dead_end))
