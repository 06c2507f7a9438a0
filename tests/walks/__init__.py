"""Each module's `walk(room)` visits the screens of one area, whatever language they are in."""

from importlib import import_module
from pkgutil import iter_modules
from unittest.mock import patch

from bot.languages import LANGUAGES
from tests.support.databases import migrated_sqlite
from tests.support.room import open_room

AREAS = [it.name for it in iter_modules(__path__) if it.name != "__main__"]


async def sent_on_a_walk(area, language, folder):
    """Walk an area in a new room, and return the body of each request that the bot made."""
    url = await migrated_sqlite(folder / f"{area}.db")
    # SimCord calls everyone American.
    with patch.dict(LANGUAGES, {"en_US": language, language.code: language}):
        async with open_room(url) as room:
            await room.set_daily()
            before = len(room.env.http_requests)
            await import_module(f"{__name__}.{area}").walk(room)
            return [it.json for it in room.env.http_requests[before:] if it.json]


def rows_of_buttons(payload):
    if isinstance(payload, list):
        for item in payload:
            yield from rows_of_buttons(item)
    elif isinstance(payload, dict):
        if buttons := [it for it in payload.get("components") or [] if it["type"] == 2]:
            yield buttons
        yield from rows_of_buttons(list(payload.values()))
