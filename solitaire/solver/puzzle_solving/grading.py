"""Grading puzzles, and finding those that are worth offering."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from solitaire.layout import Layout
from solitaire.moves import Move
from solitaire.plays import Play
from solitaire.position import Position
from solitaire.puzzles import counted_moves, puzzle
from solitaire.shortcuts import safe_moves
from solitaire.solver.difficulty import Difficulty, seeds
from solitaire.solver.plain import plain_wins
from solitaire.solver.puzzle_solving.short_wins import short_win
from solitaire.solver.puzzle_solving.solving import losing_taps, solve_puzzle
from solitaire.solver.search.solution import Verdict

_TRIES = 20
_OFFERED_WINS = {
    Difficulty.GENTLE: range(14, _TRIES + 1),
    Difficulty.EASY: range(3, 9),
    Difficulty.HARD: range(1),
}
"""Of the plain player's tries. Puzzles on the edge between two grades are passed over."""
_OFFERED_PARS = {
    Difficulty.GENTLE: range(14, 20),
    Difficulty.EASY: range(14, 22),
    Difficulty.HARD: range(15, 24),
}
_TRAP_WITHIN = 4
"""How many moves into the win a hard puzzle's trap must come. Later, few players would meet it."""
_SCREENING_WIDTH = 48


@dataclass(frozen=True)
class Grade:
    """What is known of a puzzle. Only one that is won has more than a verdict."""

    verdict: Verdict
    difficulty: Difficulty | None = None
    """Gentle if the plain player wins most of 20 tries, easy if some, and hard if none."""
    par: int | None = None
    """The `counted_moves` of `line`."""
    line: tuple[Move, ...] = ()
    """The shortest win found."""


@dataclass(frozen=True)
class Puzzle:
    """A puzzle that is worth offering."""

    number: int
    par: int
    line: tuple[Move, ...] = field(default=(), compare=False, repr=False)
    """Wins in par."""


def grade_puzzle(number: int) -> Grade:
    opening = puzzle(number)
    solution = solve_puzzle(opening)
    if solution.verdict != Verdict.WON:
        return Grade(solution.verdict)
    wins = _plain_wins(number)
    some = Difficulty.GENTLE if 2 * wins > _TRIES else Difficulty.EASY
    par = counted_moves(opening, solution.moves)
    return Grade(Verdict.WON, some if wins else Difficulty.HARD, par, solution.moves)


def find_puzzle(candidates: Sequence[int], difficulty: Difficulty) -> Puzzle | None:
    """The first of the numbers that is worth offering at this grade. The same on every machine."""
    for number in candidates:
        if _promising(number, difficulty):
            grade = grade_puzzle(number)
            if grade.par is not None and grade.par in _OFFERED_PARS[difficulty]:
                return Puzzle(number, grade.par, grade.line)
    return None


def traps(opening: Position, line: Sequence[Move]) -> Iterator[tuple[Layout, Play]]:
    """Early in a win, each tempting tap that is proven to lose, and where it is met."""
    layout, counted = opening.layout, 0
    for move in line:
        if move != next(safe_moves(layout), None):
            yield from ((layout, play) for play in losing_taps(layout))
            if (counted := counted + 1) == _TRAP_WITHIN:
                return
        layout = layout.after(move)


def _promising(number: int, difficulty: Difficulty) -> bool:
    """The cheap tests, which spare most candidates the search for par."""
    if _plain_wins(number) not in _OFFERED_WINS[difficulty]:
        return False
    opening = puzzle(number)
    line = short_win(opening.layout, _SCREENING_WIDTH)
    # Par is often a move less than this line.
    if not line or counted_moves(opening, line) not in _OFFERED_PARS[difficulty][1:]:
        return False
    return difficulty != Difficulty.HARD or any(traps(opening, line))


def _plain_wins(number: int) -> int:
    return sum(plain_wins(puzzle(number), seeds(number)[:_TRIES]))
