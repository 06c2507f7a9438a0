"""Each module's `walk(room)` visits the screens of one area, whatever language they are in."""

from importlib import import_module
from pkgutil import iter_modules

AREAS = [it.name for it in iter_modules(__path__)]


async def sent_on_a_walk(room, area):
    """Return the body of each request that the bot makes on the way."""
    before = len(room.env.http_requests)
    await import_module(f"{__name__}.{area}").walk(room)
    return [it.json for it in room.env.http_requests[before:] if it.json]
