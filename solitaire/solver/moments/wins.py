"""Finds how long a game could still be won. The moments and Hindsight share this search."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from solitaire.cards import ALL_CARDS
from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver.moments.choices import with_shuffled_stock
from solitaire.solver.puzzle_solving.solving import puzzle_verdict, solve_puzzle
from solitaire.solver.search.beam import beam_search, search
from solitaire.solver.search.budget import Budget, Meter
from solitaire.solver.search.proof import Prover
from solitaire.solver.search.solution import Verdict
from solitaire.solver.search.weights import SOLVER

_SHUFFLES = 3
_NARROW_WIDTH = 12
_FEW_CARDS = 15
"""A game in which the solver sends no more than this many further cards up is stuck."""


@dataclass(frozen=True)
class Review:
    """What is proven about a game. A move was fatal if the two numbers are adjacent."""

    winnable_after: int | None
    """The most moves of the game after which a win was found."""
    lost_by: int | None
    """The fewest moves of the game after which no win exists."""
    line: tuple[Move, ...]
    """Wins from the position after `winnable_after` moves."""


NOTHING_PROVEN = Review(None, None, ())


class WinSearch:
    """Narrows down where a game was lost. A position is named by the number of moves before it.

    A win from one position is a win from all before it, and a loss is a loss in all after it.
    With `secret`, it looks only at positions with no stock, where the player saw every card.
    """

    def __init__(
        self,
        opening: Position,
        moves: Sequence[Move],
        *,
        secret: bool = False,
        known: Review = NOTHING_PROVEN,
    ) -> None:
        self.positions = list(accumulate(moves, Position.after, initial=opening))
        self.found = known
        self._first = sum(bool(it.stock) for it in self.positions) if secret else 0

    def is_won(self, made: int) -> bool:
        return self.found.winnable_after is not None and made <= self.found.winnable_after

    def is_lost(self, made: int) -> bool:
        return self.found.lost_by is not None and made >= self.found.lost_by

    def add_win(self, made: int, line: Sequence[Move]) -> None:
        """Record a winning line, unless one is known from a later position."""
        if not self.is_won(made + 1):
            self.found = Review(made, self.found.lost_by, tuple(line))

    def prove_from_the_end(self, budget: Budget, *, last_win: int) -> None:
        """Prove positions lost, going backwards, since a later proof is most of an earlier one.

        It stops at the first win, which is recorded unless it is later than `last_win`.
        """
        prover = Prover(Meter(budget))
        for made in reversed(range(self._first, len(self.positions))):
            if self.is_won(made):
                return
            verdict, line = prover.prove(self.positions[made])
            if verdict == Verdict.LOST or made <= last_win:
                self._add(made, verdict, line)
            if verdict != Verdict.LOST:
                return

    def is_gone(self, made: int) -> bool:
        """Whether the win is out of reach: proven so, or the solver soon gets stuck.

        Most losses take too long to prove. So a position also counts if the solver gets stuck in
        each of a few shuffles of the unseen cards, and with the real stock unless that is secret.
        """
        if self.is_won(made) or self.is_lost(made):
            return self.is_lost(made)
        position = self.positions[made]
        tries = [with_shuffled_stock(position.layout, seed) for seed in range(_SHUFFLES)]
        if made >= self._first:
            tries.append(position)
        return all(map(_soon_stuck, dict.fromkeys(tries)))

    def try_to_win(self, made: int, budget: Budget) -> bool:
        """Whether a win is known from a position, after a search if that is still open."""
        if made >= self._first and not (self.is_won(made) or self.is_lost(made)):
            self._add(made, *search(self.positions[made], Meter(budget)))
        return self.is_won(made)

    def try_to_win_by(self, made: int, start: Sequence[Move], budget: Budget) -> bool:
        """Whether a search finds a win from a position that begins with the moves `start`."""
        if made < self._first or self.is_lost(made):
            return False
        verdict, line = search(self.positions[made].after_all(start), Meter(budget))
        if verdict == Verdict.WON:
            self.add_win(made, [*start, *line])
        return verdict == Verdict.WON

    def bisect(self, among: Sequence[int], budget: Budget) -> None:
        """Look for the last of some positions, given in order, from which there is a win."""
        still_open = [
            made
            for made in among
            if made >= self._first and not (self.is_won(made) or self.is_lost(made))
        ]
        bisect_left(still_open, True, key=lambda made: not self.try_to_win(made, budget))

    def solve_as_puzzle(self) -> None:
        """In a puzzle nearly every position can be proven won or lost, so the two usually meet."""
        verdict, positions = cache(puzzle_verdict), self.positions
        won = bisect_left(positions, True, key=lambda it: verdict(it) != Verdict.WON)
        lost = bisect_left(positions, True, won, key=lambda it: verdict(it) == Verdict.LOST)
        if lost < len(positions):
            self._add(lost, Verdict.LOST, ())
        if won:
            self.add_win(won - 1, solve_puzzle(positions[won - 1]).moves)

    def _add(self, made: int, verdict: Verdict, line: Sequence[Move]) -> None:
        if verdict == Verdict.WON:
            self.add_win(made, line)
        elif verdict == Verdict.LOST and not self.is_lost(made):
            self.found = Review(self.found.winnable_after, made, self.found.line)


def _soon_stuck(position: Position) -> bool:
    reached = beam_search(position, SOLVER, _NARROW_WIDTH, Meter(Budget())).cards_up
    return reached < ALL_CARDS and reached - position.layout.cards_up <= _FEW_CARDS
