"""Where a finished game could still have been won, and where it no longer could."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver.fair import play_fair
from solitaire.solver.puzzle_solving import puzzle_verdict, solve_puzzle
from solitaire.solver.search import Budget, Meter, Solution, Verdict
from solitaire.solver.search.beam import solve
from solitaire.solver.search.proof import Prover
from solitaire.solver.search.shortening import shortened

_PROOF_BUDGET = Budget(states=150_000)
_PROBE_BUDGET = Budget(states=40_000)
_OPENING_BUDGET = Budget(states=650_000)
"""A little more than `forty-thieves solve` gets through in its ten seconds."""


@dataclass(frozen=True)
class Review:
    """Only what is proven, knowing the stock. A move was fatal if the two numbers are adjacent."""

    winnable_after: int | None
    """The most moves of the game after which a win was found."""
    lost_by: int | None
    """The fewest moves of the game after which no win exists."""
    line: tuple[Move, ...]
    """Wins from the position after `winnable_after` moves."""


def review(opening: Position, moves: Sequence[Move]) -> Review:
    positions = list(accumulate(moves, Position.after, initial=opening))
    if not opening.stock:
        return _of_puzzle(positions)
    lost_by = None
    # Backwards, since a later proof is most of an earlier one.
    prover = Prover(Meter(_PROOF_BUDGET))
    for played in reversed(range(len(positions))):
        verdict, line = prover.prove(positions[played])
        if verdict == Verdict.WON:
            return Review(played, lost_by, _tidiest_win(positions[played], line))
        if verdict == Verdict.UNKNOWN:
            break
        lost_by = played
    return _bisected(positions, lost_by)


def _of_puzzle(positions: list[Position]) -> Review:
    """Review a game with no stock, where nearly every position can be proven won or lost."""
    verdict = cache(puzzle_verdict)
    won = bisect_left(positions, True, key=lambda it: verdict(it) != Verdict.WON)
    lost = bisect_left(positions, True, won, key=lambda it: verdict(it) == Verdict.LOST)
    lost_by = lost if lost < len(positions) else None
    if not won:
        return Review(None, lost_by, ())
    return Review(won - 1, lost_by, solve_puzzle(positions[won - 1]).moves)


def _tidiest_win(position: Position, proof: list[Move]) -> tuple[Move, ...]:
    """Return the solver's win if it finds one, because a proof's line has many detours."""
    solution = solve(position, _PROBE_BUDGET)
    if solution.verdict != Verdict.WON:
        solution = Solution.replayed(position, shortened(position, proof))
    return solution.moves


def _bisected(positions: list[Position], lost_by: int | None) -> Review:
    """A win from one position is a win from all that came before it."""
    won, unsolved = -1, len(positions) if lost_by is None else lost_by
    line: tuple[Move, ...] = ()
    while unsolved - won > 1:
        middle = (won + unsolved) // 2
        position = positions[middle]
        solution = solve(position, _PROBE_BUDGET) if middle else _solve_opening(position)
        if solution.verdict == Verdict.WON:
            won, line = middle, solution.moves
        else:
            unsolved = middle
            lost_by = middle if solution.verdict == Verdict.LOST else lost_by
    if won < 0:
        return Review(None, lost_by, ())
    # The player may have gone some way along the win, where a smaller search didn't find it.
    while line and won + 1 < len(positions) and positions[won].after(line[0]) == positions[won + 1]:
        won, line = won + 1, line[1:]
    return Review(won, lost_by, line)


def _solve_opening(opening: Position) -> Solution:
    """The fair player tries too, so that a daily is never reviewed as having no win."""
    solution = solve(opening, _OPENING_BUDGET)
    if solution.verdict != Verdict.UNKNOWN:
        return solution
    return Solution.replayed(opening, shortened(opening, play_fair(opening).moves))
