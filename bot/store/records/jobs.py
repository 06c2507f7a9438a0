"""Work that nobody tapped for, and that must outlive a restart."""

from enum import StrEnum
from typing import NamedTuple


class Work(StrEnum):
    """The kinds of job. A feature tells the scheduler how each is done."""

    POST = "post"
    """Send a server's next daily post. The key is the server's id."""
    POST_EDIT = "post-edit"
    """Edit a daily post. The key is the server's id and the day, as in `123 2026-03-10`."""
    CARD_EDIT = "card-edit"
    """Edit a challenge's messages. The key is its id."""
    WINNER = "winner"
    """Announce who won a challenge. The key is its id."""
    TABLE_EDIT = "table-edit"
    """Edit a shared table's message. The key is its game's id."""
    CHECK = "check"
    """Look for a server's leavers, and move its champions' role. The key is the server's id."""

    @property
    def sends(self) -> bool:
        """Whether it posts a new message."""
        return self in (Work.POST, Work.WINNER)


class Job(NamedTuple):
    """One thing to do. Its work and key name it, so marking it twice makes one job."""

    work: Work
    key: str
    server_id: int
    """It decides which process does the job. Outside servers it is 0."""
    channel_id: int
    """Jobs of one kind in one channel are done one at a time. With no channel it is the server."""
