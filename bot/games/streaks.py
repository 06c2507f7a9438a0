"""Counts streaks. A streak is the longest run up to now with no two missed days within seven.

A day is missed once it has closed unplayed, if the bot served on it. A player's streak is stored
for the boards, with the last day that can close without changing it, and is then counted again.
"""

from collections.abc import Collection, Set
from dataclasses import replace
from datetime import date

from bot.clock import DAY, Calendar
from bot.games.services import Services
from bot.store import days, players, streaks
from bot.store.engines import Connection
from bot.store.records.games import Player, Streak

_BETWEEN_MISSES = 7 * DAY
_PLAYERS_AT_ONCE = 100
"""So many streaks are counted in one transaction, which every move must wait for."""


def streak_of(played: Set[date], served: Collection[date], last_closed: date) -> Streak:
    """Return the streak that these days of play make, when `last_closed` has just closed."""
    first = min(played, default=date.max)
    due = (day for day in served if first < day <= last_closed)
    length = best = since_miss = 0
    last_miss = date.min
    for day in sorted({*played, *due}):
        if day in played:
            length, since_miss = length + 1, since_miss + 1
            best = max(best, length)
            continue
        if day - last_miss < _BETWEEN_MISSES:
            length = since_miss
        last_miss, since_miss = day, 0
    holds_through = last_closed
    while holds_through + DAY in played:
        holds_through += DAY
    return Streak(length, holds_through if length else None, best)


async def current(db: Connection, player: Player | None, calendar: Calendar) -> Streak:
    """Return a player's streak now. Someone who isn't stored has none."""
    if player is None:
        return Streak()
    stored, closed = player.streak, calendar.last_closed_day()
    if stored.holds_through is None or stored.holds_through >= closed:
        return stored
    played = await streaks.days_played(db, [player.id])
    streak = streak_of(played[player.id], await days.served(db), closed)
    return replace(streak, best=max(streak.best, stored.best))


async def length_on(db: Connection, played: Set[date], day: date, calendar: Calendar) -> int:
    """Return the length of the streak of these days of play, as it stood on one day."""
    closed = min(day - DAY, calendar.last_closed_day())
    return streak_of({it for it in played if it <= day}, await days.served(db), closed).length


async def note_played(db: Connection, player_id: int, day: date, calendar: Calendar) -> None:
    """Count a day's first move for the streaks of a player, who is locked, and of their servers."""
    await _recount(db, [player_id], calendar)
    await streaks.count_for_servers(db, player_id, day)


async def recount_outdated(services: Services) -> None:
    """Store again each streak that a day's closing may have changed, so that boards are right."""
    while True:
        closed = services.calendar.last_closed_day()
        async with services.database.reading() as db:
            outdated = await streaks.outdated(db, closed, _PLAYERS_AT_ONCE)
        if not outdated:
            return
        async with services.database.writing() as db:
            await players.lock(db, *outdated)
            await _recount(db, outdated, services.calendar)


async def _recount(db: Connection, player_ids: Collection[int], calendar: Calendar) -> None:
    """Store the streaks of players who are locked."""
    played, served = await streaks.days_played(db, player_ids), await days.served(db)
    closed = calendar.last_closed_day()
    await streaks.save(db, {it: streak_of(played[it], served, closed) for it in player_ids})
