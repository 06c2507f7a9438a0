"""Limits on a search."""

import time
from dataclasses import dataclass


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
