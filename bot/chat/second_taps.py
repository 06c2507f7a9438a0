"""Ignores a second tap on a spot where the first has just put another control.

A table needs none of this: it puts its questions' answers over its menu, which is safe to tap.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.chat.message import controls_of
from bot.clock import Clock

_STRAIGHT_AWAY = timedelta(seconds=1)
_MOST_PLAYERS = 1_000


class _Spot(NamedTuple):
    message_id: int
    row: int
    """Counted from the last, since Discord holds the bottom of a chat still."""


class SecondTaps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._first: LRUCache[int, tuple[_Spot | None, datetime]] = LRUCache(_MOST_PLAYERS)

    def guard(self, interaction: discord.Interaction) -> None:
        """Call it once a tap has been answered by giving its message other controls."""
        self._first[interaction.user.id] = _spot(interaction), self._clock()

    def is_second(self, interaction: discord.Interaction) -> bool:
        spot, at = self._first.get(interaction.user.id, (None, None))
        soon = at is not None and abs(self._clock() - at) < _STRAIGHT_AWAY
        return soon and spot is not None and spot == _spot(interaction)


def _spot(interaction: discord.Interaction) -> _Spot | None:
    """Find the button that was tapped. A menu has none, as nobody chooses from one by accident."""
    message, tapped = interaction.message, dict(interaction.data or {}).get("custom_id")
    for number, row in enumerate(reversed(controls_of(message))):
        if message and any(isinstance(it, discord.Button) and it.custom_id == tapped for it in row):
            return _Spot(message.id, number)
    return None
