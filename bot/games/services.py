"""What every use case works with."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self
from weakref import WeakValueDictionary

from bot.clock import Calendar
from bot.games.chosen_languages import ChosenLanguages
from bot.games.last_tables import LastTables
from bot.games.spares import Spares
from bot.store import days
from bot.store.database import Database
from bot.store.engines import Connection
from bot.store.records.games import Game
from bot.workers import Workers


@dataclass(frozen=True)
class Hooks:
    """What the features do when shared code changes something. Each runs in its transaction."""

    after_join: Sequence[Callable[["Services", Connection, int], Awaitable[None]]]
    """It is given the id of a server that has a new player, or one with a new name."""
    before_save: Sequence[Callable[[Connection, Game], Awaitable[object]]]
    """It can take locks, after the player's and before the game's."""
    after_save: Sequence[Callable[[Connection, Game, Game, datetime], Awaitable[Game]]]
    """It is given the game before and after, and the time. It returns the game as it then is."""
    before_delete: Sequence[Callable[["Services", Connection, int], Awaitable[None]]]
    """It is given the id of a player who is locked, and about to be deleted."""


@dataclass(frozen=True)
class Services:
    database: Database
    calendar: Calendar
    workers: Workers
    spares: Spares
    last_tables: LastTables
    languages: ChosenLanguages
    hooks: Hooks
    daily_seed: str = field(repr=False)
    """Decides the dailies. Two bots may share it."""
    own_secret: str = field(repr=False)
    """Made at the first start, and known only to this database."""
    _locks: WeakValueDictionary[Hashable, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def lock(self, *key: Hashable) -> asyncio.Lock:
        """Return the lock for some work that is done one at a time, under a key of its own."""
        return self._locks.setdefault(key, asyncio.Lock())

    @classmethod
    async def open(
        cls,
        database: Database,
        calendar: Calendar,
        workers: Workers,
        hooks: Hooks,
        daily_seed: str | None,
    ) -> Self:
        async with database.writing() as db:
            own_secret = await days.settle_secret(db, "house", secrets.token_hex(32))
            calendar.closings.update(await days.closings(db))
        return cls(
            database,
            calendar,
            workers,
            Spares(database, workers, calendar.now),
            LastTables(),
            ChosenLanguages(database),
            hooks,
            daily_seed or own_secret,
            own_secret,
        )
