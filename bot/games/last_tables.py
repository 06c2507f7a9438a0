"""The tables that each player last used, and what this process has shown of them.

`/move` names no game and no revision, so this says which it means. Only the newest table that was
sent is stored. Losing the rest, as at a restart, is safe: the next line costs a tap.
"""

import time
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import LRUCache

from bot.games.view import GameRef, GameView

_MOST_PLAYERS = 10_000
_MOST_TABLES = 3


class _Shown(NamedTuple):
    revision: int
    message_id: int | None
    """None if the message must stay, because it gives moves back."""


@dataclass
class _Tables:
    used: dict[str, _Shown | None] = field(default_factory=dict)
    """By game, with the last used at the end."""
    since: float = 0
    """When the last became so, by `time.monotonic`."""
    newest: str | None = None
    """The game of the newest table that this process sent."""


class LastTables:
    def __init__(self) -> None:
        self._players: LRUCache[int, _Tables] = LRUCache(_MOST_PLAYERS)

    def note_use(self, player_id: int, game_id: str) -> None:
        """Note that a player has done anything at all at a game's table."""
        tables = self._of(player_id)
        if game_id != next(reversed(tables.used), None):
            tables.used[game_id], tables.since = tables.used.pop(game_id, None), time.monotonic()
        if len(tables.used) > _MOST_TABLES:
            del tables.used[next(iter(tables.used))]

    def note_shown(self, player_id: int, table: GameView, message_id: int, *, new: bool) -> None:
        """Note a table that has arrived, as the `new` one for `/move` or in place of another."""
        game_id, revision = table.ref
        self.note_use(player_id, game_id)
        tables = self._of(player_id)
        tables.used[game_id] = _Shown(revision, None if table.unplayed else message_id)
        if new:
            tables.newest = game_id
        if table.unplayed:  # A line that is already on its way took those moves for played.
            tables.since = time.monotonic()

    def recent(self, player_id: int, newest_id: str | None) -> list[str]:
        """List the games last used, the latest first, unless another process has sent a table."""
        tables = self._of(player_id)
        return list(reversed(tables.used)) if tables.newest in (None, newest_id) else []

    def overtaken(self, player_id: int, moment: float) -> bool:
        """Whether a line sent at that moment, by `time.monotonic`, may be for an earlier table."""
        return self._of(player_id).since > moment

    def has_shown(self, player_id: int, ref: GameRef) -> bool:
        shown = self._of(player_id).used.get(ref.game_id)
        return shown is not None and shown.revision == ref.revision

    def message_to_replace(self, player_id: int, game_id: str) -> int | None:
        shown = self._of(player_id).used.get(game_id)
        return shown.message_id if shown else None

    def _of(self, player_id: int) -> _Tables:
        return self._players.setdefault(player_id, _Tables())
