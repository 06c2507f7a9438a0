"""How many players have each result on a board. Every place follows from that."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate


class Tally:
    def __init__(self, counts: Sequence[tuple[int, int, int]]) -> None:
        """From each score, its moves and its number of players, the best result first."""
        self._results = [(-score, moves) for score, moves, _ in counts]
        self._ahead = list(accumulate((players for _, _, players in counts), initial=0))

    @property
    def entrants(self) -> int:
        return self._ahead[-1]

    def ahead_of(self, score: int, moves: int) -> int:
        """How many players have a better result."""
        return self._ahead[bisect_left(self._results, (-score, moves))]

    def result_at(self, offset: int) -> tuple[int, int]:
        """The score and moves of the row so far down the board, or of the last if it is shorter."""
        negated, moves = self._results[
            bisect_right(self._ahead, min(offset, self.entrants - 1)) - 1
        ]
        return -negated, moves
