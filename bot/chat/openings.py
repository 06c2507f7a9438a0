"""Tells whether a line was typed before its player could see the table that it would land on."""

import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

_MOST_PLAYERS = 2_000


class _Opening(NamedTuple):
    game_id: str
    at: float


class Openings:
    """When each player's table last became another game's, by a clock that is never set back."""

    def __init__(self) -> None:
        self._latest: OrderedDict[int, _Opening] = OrderedDict()
        self._awaited: Counter[int] = Counter()

    def note(self, player_id: int, game_id: str) -> None:
        """Note a table that has just been delivered."""
        latest = self._latest.pop(player_id, None)
        same = latest and latest.game_id == game_id
        self._latest[player_id] = latest if latest and same else _Opening(game_id, time.monotonic())
        if len(self._latest) > _MOST_PLAYERS:
            self._latest.popitem(last=False)

    @contextmanager
    def awaited(self, player_id: int) -> Iterator[None]:
        """While the block runs, a new game's table is on its way."""
        self._awaited[player_id] += 1
        try:
            yield
        finally:
            self._awaited -= Counter([player_id])

    def overtook(self, player_id: int, arrived: float) -> bool:
        """Whether another game's table is on its way, or came after a request `arrived`."""
        latest = self._latest.get(player_id)
        return player_id in self._awaited or (latest is not None and latest.at > arrived)
