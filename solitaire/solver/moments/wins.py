"""Finds how long a game could still be won. The moments and hindsight share this search."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver.chance import settle
from solitaire.solver.puzzle_solving.solving import solve_puzzle, won_and_lost
from solitaire.solver.search.beam import search
from solitaire.solver.search.budget import Budget, Meter
from solitaire.solver.search.proof import Prover
from solitaire.solver.search.solution import Verdict

_QUICK_PROOF = Budget(states=3_000)
_QUICK_WIN = Budget(states=6_000)
_ONE_PASS = Budget(states=2_400)
"""Enough for the solver's first and narrowest pass through a whole stock."""


@dataclass(frozen=True)
class Review:
    """What is proven about a game. A move was fatal if the two numbers are adjacent.

    A position is named by the number of moves before it. A win from one position is a win from all
    before it, and a loss is a loss in all after it.
    """

    winnable_after: int | None
    """The most moves of the game after which a win was found."""
    lost_by: int | None
    """The fewest moves of the game after which no win exists."""
    line: tuple[Move, ...]
    """Wins from the position after `winnable_after` moves."""

    def is_won(self, made: int) -> bool:
        return self.winnable_after is not None and made <= self.winnable_after

    def is_lost(self, made: int) -> bool:
        return self.lost_by is not None and made >= self.lost_by


NOTHING_PROVEN = Review(None, None, ())


class WinSearch:
    """Narrows down where a game was lost."""

    def __init__(
        self, opening: Position, moves: Sequence[Move], known: Review = NOTHING_PROVEN
    ) -> None:
        self.positions = list(accumulate(moves, Position.after, initial=opening))
        self.found = known

    def look_quickly(self, *, secret: bool) -> None:
        """Search for a fraction of a second. Of a `secret` deal, only positions with no stock."""
        if not self.positions[0].stock:
            self._solve_as_puzzle()
            return
        every = range(len(self.positions))
        ending = [made for made in every if not self.positions[made].stock]
        self.prove_from_the_end(ending if secret else every, _QUICK_PROOF)
        for made in filter(self.is_open, ending[:1]):
            self.add(made, *settle(self.positions[made].layout))
        if ending and self.found.is_won(ending[0]):
            self.bisect(ending, _QUICK_WIN)
        elif not secret and (still_open := list(filter(self.is_open, every))):
            self.try_to_win(still_open.pop(), _QUICK_WIN)
            self.bisect(still_open, _ONE_PASS)

    def is_open(self, made: int) -> bool:
        return not (self.found.is_won(made) or self.found.is_lost(made))

    def add(self, made: int, verdict: Verdict, line: Sequence[Move]) -> None:
        """Record what a search found, if it is news."""
        if verdict == Verdict.WON and self.is_open(made):
            self.found = Review(made, self.found.lost_by, tuple(line))
        elif verdict == Verdict.LOST and self.is_open(made):
            self.found = replace(self.found, lost_by=made)

    def prove_from_the_end(self, among: Sequence[int], budget: Budget) -> None:
        """Prove positions lost, going backwards, since a later proof is most of an earlier one."""
        prover = Prover(Meter(budget))
        for made in filter(self.is_open, reversed(among)):
            self.add(made, *prover.prove(self.positions[made]))
            if not self.found.is_lost(made):
                return

    def try_to_win(self, made: int, budget: Budget) -> bool:
        """Whether a win is known from a position, after a search if that is still open."""
        if self.is_open(made):
            self.add(made, *search(self.positions[made], Meter(budget)))
        return self.found.is_won(made)

    def bisect(self, among: Iterable[int], budget: Budget) -> None:
        """Look for the last of some positions, given in order, from which there is a win."""
        still_open = list(filter(self.is_open, among))
        bisect_left(still_open, True, key=lambda made: not self.try_to_win(made, budget))

    def _solve_as_puzzle(self) -> None:
        won, lost = won_and_lost(self.positions)
        if lost < len(self.positions):
            self.add(lost, Verdict.LOST, ())
        if won:
            self.add(won - 1, Verdict.WON, solve_puzzle(self.positions[won - 1]).moves)
