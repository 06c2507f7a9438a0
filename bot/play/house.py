"""What every use case works with."""

import asyncio
import hmac
import secrets
from dataclasses import dataclass, field
from typing import Self
from weakref import WeakValueDictionary

from bot.play.calendar import Calendar
from bot.play.deliveries import Deliveries
from bot.play.table import Turn
from bot.searches import Searches
from bot.store import dailies
from bot.store.database import Database
from solitaire.deals import LAST_DEAL
from solitaire.solver import Review
from solitaire.solver.moments import Assessment


@dataclass(frozen=True)
class House:
    database: Database
    calendar: Calendar
    searches: Searches
    deliveries: Deliveries
    daily_seed: str = field(repr=False)
    """Decides the dailies. Two bots may share it."""
    own_secret: str = field(repr=False)
    """Made at the first start, and known only to this database."""
    choosing_daily: asyncio.Lock = field(default_factory=asyncio.Lock)
    reviews: dict[Turn, Review] = field(default_factory=dict, repr=False)
    """The latest few, so that asking for the winning line doesn't repeat the search."""
    exporting: asyncio.Lock = field(default_factory=asyncio.Lock)
    """One at a time, which bounds their memory."""
    choosing_puzzle: asyncio.Lock = field(default_factory=asyncio.Lock)
    choosing_challenge: WeakValueDictionary[str, asyncio.Lock] = field(
        default_factory=WeakValueDictionary
    )
    """Those who accept a challenge together wait for one search."""
    assessments: dict[Turn, Assessment] = field(default_factory=dict, repr=False)
    """The latest few, so that stepping through a review doesn't repeat the search."""

    @classmethod
    async def open(
        cls, database: Database, calendar: Calendar, searches: Searches, daily_seed: str | None
    ) -> Self:
        async with database.writing() as db:
            own_secret = await dailies.settle_secret(db, "house", secrets.token_hex(32))
            calendar.closings.update(await dailies.closings(db))
        deliveries = Deliveries(database, calendar.now)
        return cls(database, calendar, searches, deliveries, daily_seed or own_secret, own_secret)


def keyed_hash(secret: str, text: str) -> str:
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()


def secret_numbers(seed: str, purpose: str, count: int) -> list[int]:
    """Numbers of deals or puzzles that only the holders of the seed can work out."""
    hashes = (keyed_hash(seed, f"{purpose} {index}") for index in range(count))
    return [int(digest, 16) % LAST_DEAL + 1 for digest in hashes]
