"""The languages that players and servers have chosen in place of Discord's."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from cachetools import TTLCache

from bot.languages import Language, for_locale
from bot.store import players, servers, shared_tables
from bot.store.database import Database
from bot.store.engines import Connection
from bot.store.errors import Unavailable
from bot.store.records.games import Display, Preferences

Choice = TypeVar("Choice")

COMMUNITY = "COMMUNITY"
_UNSET_LOCALE = "en-US"
_MOST_KEPT = 10_000
_KEPT_SECONDS = 60
"""So long a choice can take to reach another process."""


class ChosenLanguages:
    """Remembers the choices for a minute, so that few taps read one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: TTLCache[tuple[object, int | str], Any] = TTLCache(_MOST_KEPT, _KEPT_SECONDS)
        """By the query that read each, and the id of its player, server or shared game."""

    async def of_player(self, player_id: int, locale: str) -> Language:
        return language_for(await self._choice(player_id, _preferences), locale)

    async def of_server(
        self, server_id: int, locale: str | None, features: Collection[str]
    ) -> Language | None:
        """Return a server's own language, if it has one. Only a Community tells Discord of one."""
        chosen = await self._choice(server_id, servers.language)
        if chosen or COMMUNITY in features or locale not in (None, _UNSET_LOCALE):
            return for_locale(locale, chosen)
        return None

    async def of_table(self, game_id: str) -> Language:
        """Return the language in which a shared table was started."""
        return for_locale(await self._choice(game_id, _language_of_table))

    def if_known(self, player_id: int, locale: str) -> Language:
        """Return a player's language without reading the database."""
        return language_for(self._kept.get((_preferences, player_id)), locale)

    def forget(self, chooser_id: int) -> None:
        """Forget a choice that has changed."""
        for read in (_preferences, servers.language):
            self._kept.pop((read, chooser_id), None)

    async def _choice(
        self, chooser_id: int | str, read: Callable[..., Awaitable[Choice]]
    ) -> Choice | None:
        choice: Choice | None = self._kept.get(key := (read, chooser_id))
        if key not in self._kept:
            with suppress(Unavailable):  # Then Discord's language serves.
                async with self._database.reading() as db:
                    choice = self._kept[key] = await read(db, chooser_id)
        return choice


def language_for(preferences: Preferences | None, locale: str) -> Language:
    """Return the language of the messages that only one player sees."""
    if preferences is None:
        return for_locale(locale)
    language = for_locale(locale, preferences.language)
    return replace(language, spoken=True) if preferences.display is Display.SPOKEN else language


async def _preferences(db: Connection, player_id: int) -> Preferences | None:
    player, _ = await players.find(db, player_id)
    return player.preferences if player else None


async def _language_of_table(db: Connection, game_id: str) -> str | None:
    found = await shared_tables.find(db, game_id)
    return found[0].language if found else None
