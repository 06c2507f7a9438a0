"""A player's record, and the list of their games."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bot.play.house import House
from bot.play.scoring import running_length
from bot.play.standings import PAGE_ROWS, pages_for
from bot.play.table import outcome_at
from bot.play.visitors import Visitor, greet
from bot.store import games, players
from bot.store.games import Totals
from bot.store.records import Kind, Outcome, Preferences, Streak

CHART_GAMES = 50


@dataclass(frozen=True)
class Stats:
    totals: Totals
    streak: int
    best_streak: int
    recent: list[tuple[int, Kind]]
    """The cards up in the latest games that count, the oldest first."""
    reader: Preferences


class Listing(NamedTuple):
    game_id: str
    kind: Kind
    day: date
    outcome: Outcome | None
    cards_up: int
    moves_made: int


class Shelf(NamedTuple):
    """One page of a player's games."""

    listings: list[Listing]
    page: int
    pages: int


async def stats(house: House, visitor: Visitor, player_id: int) -> Stats:
    reader = await greet(house, visitor)
    async with house.database.reading() as db:
        player, _ = await players.find(db, player_id)
        totals = await games.totals(db, player_id)
        recent = await games.recent_results(db, player_id, CHART_GAMES)
    streak = player.streak if player else Streak()
    running = running_length(streak, house.calendar.today())
    return Stats(totals, running, streak.best, recent, reader.preferences)


async def running_streak(house: House, visitor: Visitor) -> int:
    return running_length((await greet(house, visitor)).streak, house.calendar.today())


async def shelf(house: House, visitor: Visitor, page: int) -> Shelf:
    now = house.calendar.now()
    async with house.database.reading() as db:
        pages = pages_for(await games.count(db, visitor.id))
        page = min(page, pages - 1)
        found = await games.listed(db, visitor.id, now, offset=page * PAGE_ROWS, limit=PAGE_ROWS)
    listings = [
        Listing(it.id, it.kind, it.day, outcome_at(it, now), it.cards_up, len(it.history.moves))
        for it in found
    ]
    return Shelf(listings, page, pages)
