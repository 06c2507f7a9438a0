"""Which table each player was last sent, and whether it reached them.

A game is marked `unshown` by the transaction that changes it, and `/move` plays nothing in it until
the mark is cleared. Clearing it at once would cost every tap a second transaction, so deliveries
are kept here and saved together. Losing them, as to `kill -9`, is safe: the next line only shows
the table again.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache

from bot.clock import Clock
from bot.games.view import GameRef, GameView
from bot.store import games, players
from bot.store.database import Database
from bot.store.records.games import Game

_SAVED_AT_ONCE = 500
_MOST_PLAYERS = 2_000
_TOKEN_LIFE = timedelta(minutes=14)


class Sent(NamedTuple):
    """Where a message can be reached for as long as its interaction's token lasts."""

    token: str
    message: str
    """Its id, or `@original`."""
    message_id: int | None = None
    """Its id, which is always known for a new public message."""


class _Shown(NamedTuple):
    game_id: str
    sent: Sent
    at: datetime


class _Newest(NamedTuple):
    game_id: str
    since: float
    """By `time.monotonic`."""


@dataclass
class Edits:
    """The edits of one shared table's message that are under way in this process."""

    count: int = 0
    behind: bool = False
    """Whether one with an older position may have been the last to arrive."""


class Deliveries:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._unsaved: dict[str, int] = {}
        self._shown: LRUCache[int, _Shown] = LRUCache(_MOST_PLAYERS)
        self._newest: LRUCache[int, _Newest] = LRUCache(_MOST_PLAYERS)
        self._edits: dict[int, Edits] = {}

    async def set_newest(self, player_id: int, table: GameView, *, unshown: bool = False) -> None:
        """Make this the table that `/move` plays at. If it is `unshown`, that waits for `note`."""
        game_id = table.ref.game_id
        changes: dict[str, object] = {} if table.outcome else {"touched_at": self._clock()}
        if unshown:
            self.forget(game_id)
            changes["unshown"] = True
        async with self._database.writing() as db:
            await players.set_table(db, player_id, game_id)
            if changes:
                await games.change(db, game_id, **changes)

    def note(self, player_id: int, table: GameView, sent: Sent, *, new: bool) -> None:
        """Note a table that has arrived, as a `new` message or in place of another."""
        game_id = table.ref.game_id
        self.note_shown(table.ref)
        if table.unplayed:  # The player may need those moves, so that message must stay.
            self._shown.pop(player_id, None)
        else:
            self._shown[player_id] = _Shown(game_id, sent, self._clock())
        newest = self._newest.get(player_id)
        if new and (newest is None or newest.game_id != game_id):
            self._newest[player_id] = _Newest(game_id, time.monotonic())

    def note_shown(self, ref: GameRef) -> None:
        self._unsaved[ref.game_id] = ref.revision

    def forget(self, game_id: str) -> None:
        """Forget that a game was shown, because it must be shown again."""
        self._unsaved.pop(game_id, None)

    @contextmanager
    def editing(self, message_id: int) -> Iterator[Edits]:
        """Count an edit of a shared table while the block runs."""
        edits = self._edits.setdefault(message_id, Edits())
        edits.count += 1
        try:
            yield edits
        finally:
            edits.count -= 1
            if not edits.count:
                del self._edits[message_id]

    async def note_failure(self, table: GameView) -> None:
        self.forget(table.ref.game_id)
        async with self._database.writing() as db:
            await games.change(db, table.ref.game_id, unshown=True)

    async def is_unshown(self, game: Game) -> bool:
        """Whether the player may not have seen a game as it now stands."""
        if not game.unshown or self._unsaved.get(game.id) == game.revision:
            return False
        # Its delivery may have been saved, and so dropped from here, since the game was read.
        async with self._database.reading() as db:
            return await games.find(db, game.id) != replace(game, unshown=False)

    def last_message(self, player_id: int, game_id: str) -> Sent | None:
        """The player's latest table, if it shows this game and its token still works."""
        shown = self._shown.get(player_id)
        usable = shown and shown.game_id == game_id and self._clock() - shown.at < _TOKEN_LIFE
        return shown.sent if shown and usable else None

    def changed_since(self, player_id: int, moment: float) -> bool:
        """Whether another game's table has become the newest since then, by `time.monotonic`."""
        newest = self._newest.get(player_id)
        return newest is not None and newest.since > moment

    async def save(self) -> None:
        for _ in range(0, len(self._unsaved), _SAVED_AT_ONCE):
            async with self._database.writing() as db:
                batch = dict(islice(self._unsaved.items(), _SAVED_AT_ONCE))
                await games.set_shown(db, batch)
            for game_id, revision in batch.items():
                if self._unsaved.get(game_id) == revision:
                    del self._unsaved[game_id]
