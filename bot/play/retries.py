"""How long the bot waits before it repeats an edit that Discord has refused."""

from datetime import timedelta

_FIRST = timedelta(minutes=1)
_MOST_DOUBLINGS = 10


def wait_after(refusals: int) -> timedelta:
    """Return a minute after the first refusal, and twice as long after each, up to 17 hours.

    The bot never gives up, because the edit may be the one that removes a deleted player's name.
    """
    return _FIRST * (1 << min(refusals - 1, _MOST_DOUBLINGS))
