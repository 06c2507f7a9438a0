"""Finds what has outdated a daily post: a move, a closing, a newcomer or a new name.

Nothing here is written by a tap. The posts are marked afterwards, a round at a time.
"""

from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import chain, product

from bot.clock import DAY
from bot.features.daily_post import queries
from bot.games.services import Services
from bot.games.users import User
from bot.store import servers

_COMMIT_DELAY = timedelta(seconds=15)
"""A move is timed before it is committed, and perhaps by another machine's clock."""

Visit = tuple[int, int, str]
"""A server, a player, and their name there."""


class Visits:
    """Who has used the bot in a server. That may put them on its posts, or change their name."""

    def __init__(self) -> None:
        self._latest: set[Visit] = set()
        self._unstored: set[Visit] = set()
        self._names: dict[tuple[int, int], str] = {}
        self._day: date | None = None

    def note(self, user: User) -> None:
        server_id, name = user.server_id, user.name_here
        if server_id is not None and self._names.get((server_id, user.id)) != name:
            self._latest.add((server_id, user.id, name))

    async def outdate_posts(self, services: Services) -> None:
        """Mark a server's posts once a day for each player and name, when that name is stored."""
        if self._day != (today := services.calendar.today()):
            self._day, self._names = today, {}
        latest, self._latest = self._latest, set()
        if not (visits := latest | self._unstored):
            return
        async with services.database.reading() as db:
            stored = visits & await servers.names(db, {player_id for _, player_id, _ in visits})
        # A request that is still being served has until the next round to store its name.
        self._unstored = latest - stored
        await _outdate_latest_posts(services, {server_id for server_id, _, _ in stored})
        self._names |= {(server_id, player_id): name for server_id, player_id, name in stored}


async def _outdate_latest_posts(services: Services, server_ids: set[int]) -> None:
    """Mark today's posts, and yesterday's in the servers where today's hasn't gone out."""
    today = services.calendar.today()
    async with services.database.reading() as db:
        waiting = server_ids - await queries.servers_posted_in(db, server_ids, today)
    async with services.database.writing() as db:
        keys = chain(product(server_ids, [today]), product(waiting, [today - DAY]))
        await queries.outdate(db, keys)


async def outdate_played_posts(services: Services) -> None:
    """Mark the posts that moves have outdated since any process last looked."""
    now, closed = services.calendar.now(), services.calendar.last_closed_day()
    async with services.database.reading() as db:
        since = await queries.checked_at(db)
        if since is None or since > now:  # A first start, or a clock set back.
            since = services.calendar.at(closed)
        played = await queries.played_since(db, since - _COMMIT_DELAY)
        # These closed while the bot was down. The latest closing is found without a mark.
        missed = await queries.posts_between(db, _first_open_day(services, since), closed - DAY)
    moved = [it[:2] for it in played if it.refreshed_at <= it.moved_at + _COMMIT_DELAY]
    async with services.database.writing() as db:
        await queries.outdate(db, [*moved, *missed])
        await queries.set_checked_at(db, now)


def _first_open_day(services: Services, when: datetime) -> date:
    return replace(services.calendar, now=lambda: when).last_closed_day() + DAY
