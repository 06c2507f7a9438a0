"""Hindsight: a longer search, knowing the stock, for the last point at which a game had a win."""

from collections.abc import Sequence
from dataclasses import replace

from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver.difficulty import Difficulty, grading_line
from solitaire.solver.moments.assessment import decisions
from solitaire.solver.moments.wins import Review, WinSearch
from solitaire.solver.puzzle_solving.solving import solve_puzzle
from solitaire.solver.search.beam import solve, tidied_win
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.solution import Verdict

_PROOF_BUDGET = Budget(states=40_000)
_SWEEP_BUDGET = Budget(states=8_000)
_PROBE_BUDGET = Budget(states=20_000)
_OPENING_BUDGET = Budget(states=120_000)
_STRIDE = 4
_MOST_SWEPT = 40
"""The stride grows in a game so long that about this many positions would not cover it."""


def review(opening: Position, moves: Sequence[Move], grade: Difficulty | None = None) -> Review:
    """Find the last position of a game that has a win, and the first that has none.

    It proves at least as much as `assess` does. Pass the deal's `grade` if `find_deal` gave it one:
    a win is then always found.
    """
    wins = WinSearch(opening, moves)
    wins.look_quickly(secret=False)
    if not opening.stock:
        return wins.found
    _look_further(wins, moves, grade)
    if (made := wins.found.winnable_after) is None:
        return wins.found
    return replace(wins.found, line=tidied_win(wins.positions[made], wins.found.line).moves)


def review_puzzle(opening: Position, moves: Sequence[Move]) -> Review:
    """Find a win that starts from a position that the player had on the table.

    That is never half way through carrying a run. For a solved puzzle it is the opening.
    """
    found, solved = review(opening, moves), opening.after_all(moves).layout.won
    starts = [0] if solved else [0, *decisions(opening, moves), len(moves)]
    made = max(filter(found.is_won, starts), default=None)
    if made == found.winnable_after:
        return found
    return Review(made, found.lost_by, solve_puzzle(opening.after_all(moves[:made])).moves)


def win_from(
    opening: Position,
    moves: Sequence[Move],
    made: int,
    known: Review,
    better: Sequence[Move] = (),
    grade: Difficulty | None = None,
) -> tuple[Move, ...]:
    """Find a win for hints to follow from one position of a game, or return no moves.

    It begins with the `better` moves if it can. Where a win is `known`, one is always returned.
    """
    wins = WinSearch(opening, moves, known)
    position = wins.positions[made]
    if not known.is_lost(made) and (better or made != known.winnable_after):
        found = solve(position.after_all(better), _SWEEP_BUDGET)
        if found.verdict == Verdict.WON:
            return (*better, *found.moves)
    if grade:
        _win_as_graded(wins, moves, grade)
    if (last := wins.found.winnable_after) is None or last < made:
        return ()
    return (*moves[made:last], *wins.found.line)


def _look_further(wins: WinSearch, moves: Sequence[Move], grade: Difficulty | None) -> None:
    """Sweep the game for later wins. A search may miss one, so bisection would stop too early."""
    wins.prove_from_the_end(range(len(moves) + 1), _PROOF_BUDGET)
    still_open = list(filter(wins.is_open, range(len(moves) + 1)))
    for made in still_open[:: -max(_STRIDE, len(still_open) // _MOST_SWEPT)]:
        wins.try_to_win(made, _SWEEP_BUDGET)
    if not grade:
        wins.try_to_win(0, _OPENING_BUDGET)
    _win_as_graded(wins, moves, grade or Difficulty.EASY)
    if wins.found.is_won(0):
        wins.bisect(still_open, _PROBE_BUDGET)
        _follow_the_win(wins, moves)


def _win_as_graded(wins: WinSearch, moves: Sequence[Move], grade: Difficulty) -> None:
    if wins.is_open(0):
        found = grading_line(wins.positions[0], grade)
        wins.add(0, found.verdict, found.moves)
        _follow_the_win(wins, moves)


def _follow_the_win(wins: WinSearch, moves: Sequence[Move]) -> None:
    """Count as won each further position that the player reached along the known win."""
    made, line = wins.found.winnable_after or 0, wins.found.line
    while line and made < len(moves) and line[0] == moves[made]:
        made, line = made + 1, line[1:]
        wins.add(made, Verdict.WON, line)
