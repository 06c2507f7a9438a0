"""Hindsight: a longer search, knowing the stock, for the last point at which a game had a win."""

from collections.abc import Sequence
from dataclasses import replace

from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver.difficulty import Difficulty, grading_line
from solitaire.solver.moments.assessment import assess, decisions
from solitaire.solver.moments.wins import Review, WinSearch
from solitaire.solver.puzzle_solving.solving import solve_puzzle
from solitaire.solver.search.beam import tidied_win
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.solution import Verdict

_PROOF_BUDGET = Budget(states=40_000)
_PROBE_BUDGET = Budget(states=20_000)
_OPENING_BUDGET = Budget(states=180_000)


def review(opening: Position, moves: Sequence[Move], grade: Difficulty | None = None) -> Review:
    """Find the last position of a game that has a win, and the first that has none.

    It goes on from `assess(opening, moves, secret=False)`, and looks for no win after a move that
    is blamed there, so the two agree. Pass the deal's `grade` if `find_deal` gave it one: a win is
    then always found.
    """
    if not opening.stock:
        wins = WinSearch(opening, moves)
        wins.solve_as_puzzle()
        return wins.found
    assessment = assess(opening, moves, secret=False)
    wins = WinSearch(opening, moves, known=assessment.proven)
    blamed = min(assessment.moments, key=lambda moment: moment.move, default=None)
    last = blamed.move - 1 if blamed else len(moves)
    wins.prove_from_the_end(_PROOF_BUDGET, last_win=last)
    if not blamed:
        wins.try_to_win(last, _PROBE_BUDGET)
    else:
        wins.try_to_win_by(last, blamed.better, _PROBE_BUDGET)
    if not wins.is_won(0):
        _win_the_opening(wins, grade)
    if wins.is_won(0):
        _follow_the_win(wins, moves[:last])
        wins.bisect(range(last), _PROBE_BUDGET)
        _follow_the_win(wins, moves[:last])
    return _tidied(wins)


def review_puzzle(opening: Position, moves: Sequence[Move]) -> Review:
    """Find a win that starts from a position that the player had on the table.

    That is never half way through carrying a run. For a solved puzzle it is the opening.
    """
    found = review(opening, moves)
    if found.winnable_after is None:
        return found
    starts = [0]
    if not opening.after_all(moves).layout.won:
        starts += [*decisions(opening, moves), len(moves)]
    first = max(it for it in starts if it <= found.winnable_after)
    if first == found.winnable_after:
        return found
    line = solve_puzzle(opening.after_all(moves[:first])).moves
    return replace(found, winnable_after=first, line=line)


def _win_the_opening(wins: WinSearch, grade: Difficulty | None) -> None:
    """A deal with no grade gets a long search, and then the fair player tries it."""
    if not grade:
        wins.try_to_win(0, _OPENING_BUDGET)
    if wins.is_won(0) or wins.is_lost(0):
        return
    found = grading_line(wins.positions[0], grade or Difficulty.EASY)
    if found.verdict == Verdict.WON:
        wins.add_win(0, found.moves)


def _follow_the_win(wins: WinSearch, moves: Sequence[Move]) -> None:
    """The player may have gone some way along the known win, where a search wouldn't find it."""
    made, line = wins.found.winnable_after or 0, wins.found.line
    while line and made < len(moves) and line[0] == moves[made]:
        made, line = made + 1, line[1:]
    wins.add_win(made, line)


def _tidied(wins: WinSearch) -> Review:
    made = wins.found.winnable_after
    if made is None:
        return wins.found
    return replace(wins.found, line=tidied_win(wins.positions[made], wins.found.line).moves)
