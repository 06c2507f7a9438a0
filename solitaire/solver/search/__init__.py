"""What every search shares: a budget to spend, and the solution that it returns."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from solitaire.moves import Move
from solitaire.position import Position


@dataclass(frozen=True, kw_only=True)
class Budget:
    """A limit on a search, in states or in CPU seconds. Only states give repeatable results.

    With both, the search stops at the first that is reached. With neither there is no limit. A
    search checks its budget between draws, so it may run a little over.
    """

    states: int | None = None
    seconds: float | None = None


class Meter:
    """Counts how much of a budget has been spent."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._started = time.process_time()
        self._states = 0

    def charge(self, states: int) -> None:
        self._states += states

    @property
    def spent(self) -> bool:
        states, seconds = self._budget.states, self._budget.seconds
        if states is not None and self._states >= states:
            return True
        return seconds is not None and time.process_time() - self._started >= seconds


class Verdict(StrEnum):
    WON = "won"
    LOST = "lost"
    """Proven: no series of moves wins."""
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...]
    """A winning line, or else the one that sent most cards up."""
    cards_up: int
    """How many cards are on the foundations after `moves`."""

    @staticmethod
    def replayed(position: Position, moves: Sequence[Move], *, lost: bool = False) -> Solution:
        """Replay a line through the rules, and return what it really achieves."""
        end = position.after_all(moves).layout
        otherwise = Verdict.LOST if lost else Verdict.UNKNOWN
        return Solution(Verdict.WON if end.won else otherwise, tuple(moves), end.cards_up)
