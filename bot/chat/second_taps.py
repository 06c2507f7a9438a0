"""Makes a second tap harmless: on a spot that has just got another control, or on one that posts.

A table needs none of this: it puts its questions' answers over its menu, which is safe to tap.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.chat.message import controls_of
from bot.clock import Clock
from solitaire.errors import Refusal

_STRAIGHT_AWAY = timedelta(seconds=1)
_MOST_KEPT = 1_000
_REPEAT_AFTER = timedelta(minutes=1)


class _Spot(NamedTuple):
    message_id: int
    row: int
    """Counted from the last, since Discord holds the bottom of a chat still."""


class SecondTaps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._first: LRUCache[int, tuple[_Spot | None, datetime]] = LRUCache(_MOST_KEPT)

    def guard(self, interaction: discord.Interaction) -> None:
        """Call it once a tap has been answered by giving its message other controls."""
        self._first[interaction.user.id] = _spot(interaction), self._clock()

    def is_second(self, interaction: discord.Interaction) -> bool:
        spot, at = self._first.get(interaction.user.id, (None, None))
        soon = at is not None and abs(self._clock() - at) < _STRAIGHT_AWAY
        return soon and spot is not None and spot == _spot(interaction)


class RecentPosts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._posted_at: LRUCache[Hashable, datetime] = LRUCache(_MOST_KEPT)

    @contextmanager
    def once(self, *what: Hashable) -> Iterator[None]:
        """Refuse what was posted a moment ago. A post that fails may be tried again at once."""
        now, last = self._clock(), self._posted_at.get(what)
        if last and last <= now < last + _REPEAT_AFTER:
            raise Refusal("That has just been posted here.")
        # Noted first, because a second tap may come while the post is being drawn or uploaded.
        self._posted_at[what] = now
        try:
            yield
        except BaseException:
            self._posted_at.pop(what, None)
            raise


def _spot(interaction: discord.Interaction) -> _Spot | None:
    """Find the button that was tapped. A menu has none, as nobody chooses from one by accident."""
    message, tapped = interaction.message, dict(interaction.data or {}).get("custom_id")
    for number, row in enumerate(reversed(controls_of(message))):
        if message and any(isinstance(it, discord.Button) and it.custom_id == tapped for it in row):
            return _Spot(message.id, number)
    return None
