"""A server's settings, and its daily posts."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

MOST_FAILURES = 3
"""After so many days of refused posts, a server's announcement rests until it is set again."""


@dataclass(frozen=True)
class Announcement:
    """A server's settings for its daily post."""

    server_id: int
    channel_id: int
    hour: int
    role_id: int | None = None
    failures: int = 0
    """How many days running Discord has refused the post."""
    crowned: date | None = None
    """The first day of the last month whose champions were named."""
    off: bool = False
    """It is kept while off, for its channel, its hour and its last champion."""
    refused_on: date | None = None
    """The day of the last refusal. That day's post waits until it is arranged again."""

    @property
    def active(self) -> bool:
        return not self.off and self.failures < MOST_FAILURES


@dataclass(frozen=True)
class Post:
    """One day's post in one server. It is recorded before it is sent."""

    server_id: int
    day: date
    channel_id: int
    first_tried_at: datetime
    crowns: date | None = None
    """The first day of the month whose champions it names."""
    message_id: int | None = None
    digest: str = ""
    """A hash of the standings on it, to spare an edit. It stays if the post is deleted."""
    role_id: int | None = None
    """The role that it pinged."""
    role_unusable: bool = False
    """Whether it was to ping a role, and couldn't."""
    with_puzzle: bool = True
    """The first release's posts are of days that had no puzzle."""
    two_crowns: bool = True
    """The first two releases crowned only for points, and after any number of days."""


@dataclass(frozen=True)
class ChampionRole:
    """The role that a server gives to each month's champions."""

    server_id: int
    role_id: int
    permissions: int
    """The role's permissions when it was chosen."""
    chosen_by: int | None
    """The manager on whose authority the bot gives it. With None, it is paused."""
    given_for: date | None = None
    """The month whose champions have it, or None if it has yet to move."""
    refused: bool = False
    """Whether Discord refused the last try to move it."""
    champion_left: date | None = None
    """The last month of which a champion was found to have left the server."""


class RoleHolder(NamedTuple):
    server_id: int
    user_id: int
    role_id: int
