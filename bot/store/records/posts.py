"""A server's daily post."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True)
class Announcement:
    """A server's wish for one post a day."""

    server_id: int
    channel_id: int
    hour: int
    role_id: int | None = None
    failures: int = 0
    """How many days running Discord has refused the post."""
    crowned: date | None = None
    """The first day of the last month whose champion was named."""


@dataclass(frozen=True)
class Post:
    """One day's post in one server. It is recorded before it is sent."""

    server_id: int
    day: date
    channel_id: int
    refreshed_at: datetime
    crowns: date | None = None
    """The first day of the month whose champion it names."""
    message_id: int | None = None
    digest: str = ""
    """A hash of the standings on it, to spare an edit that would change nothing."""
    stale: bool = False
    """Whether it must be looked at again even if nobody has played."""
