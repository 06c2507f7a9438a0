"""Tells how long an interaction waited before the bot read it, as when it has fallen behind."""

from datetime import datetime, timedelta

_WINDOW_SECONDS = 60


class Lateness:
    """The host's clock may be wrong, so a delay counts only beyond the shortest seen lately.

    Taken on trust, a clock two seconds fast would defer every tap, and no form would ever open.
    """

    def __init__(self) -> None:
        self._shortest: dict[int, timedelta] = {}
        """For each of the last two windows that had an interaction."""

    def seconds(self, created_at: datetime, now: datetime) -> float:
        delay, window = now - created_at, int(now.timestamp() // _WINDOW_SECONDS)
        self._shortest[window] = min(delay, self._shortest.get(window, delay))
        if len(self._shortest) > 2:
            del self._shortest[next(iter(self._shortest))]
        return (delay - min(self._shortest.values())).total_seconds()
