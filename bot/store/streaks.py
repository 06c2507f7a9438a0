"""Queries on the days that count for streaks, and on the streaks that are stored for the boards."""

from collections.abc import Collection, Mapping
from datetime import date

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.engines import Connection, insert
from bot.store.games import PLAYED
from bot.store.records.games import Streak
from bot.store.schema import exclusions, games, members, players, server_days, servers

_COUNTS = games.c.kind.in_([Kind.DAILY, Kind.PUZZLE]) & PLAYED
_BEST = sa.bindparam("best", type_=sa.Integer)
_SAVE = (
    players.update()
    .where(players.c.id == sa.bindparam("player"))
    .values(
        streak=sa.bindparam("length"),
        streak_day=sa.bindparam("holds_through"),
        best_streak=sa.case((players.c.best_streak < _BEST, _BEST), else_=players.c.best_streak),
    )
)


async def days_played(db: Connection, player_ids: Collection[int]) -> dict[int, set[date]]:
    """Return the days on which each player made a move in either of the day's games."""
    played: dict[int, set[date]] = {player_id: set() for player_id in player_ids}
    query = sa.select(games.c.player_id, games.c.day).where(games.c.player_id.in_(player_ids))
    for player_id, day in (await db.execute(query.where(_COUNTS))).all():
        played[player_id].add(day)
    return played


async def days_played_in(db: Connection, server_id: int) -> set[date]:
    """Return the days that count for a server's streak."""
    return set(await db.scalars(sa.select(server_days.c.day).filter_by(server_id=server_id)))


async def count_for_servers(db: Connection, player_id: int, day: date) -> None:
    """If a player has played on a day, count it in their servers that have the bot as a member."""
    excluded = sa.select(exclusions.c.server_id).filter_by(player_id=player_id)
    theirs = sa.select(members.c.server_id, sa.literal(day)).where(
        members.c.player_id == player_id,
        members.c.server_id.in_(sa.select(servers.c.id)),
        members.c.server_id.not_in(excluded),
        sa.exists().where(games.c.player_id == player_id, games.c.day == day, _COUNTS),
    )
    in_order = theirs.order_by(members.c.server_id)  # So that two players can't deadlock.
    adding = insert(db, server_days).from_select(["server_id", "day"], in_order)
    await db.execute(adding.on_conflict_do_nothing())


async def save(db: Connection, streaks: Mapping[int, Streak]) -> None:
    """Store these players' streaks. A longest streak is only ever raised."""
    await db.execute(_SAVE, [{"player": player} | vars(it) for player, it in streaks.items()])


async def outdated(db: Connection, last_closed: date, limit: int) -> list[int]:
    """Return some of the players whose stored streak doesn't hold through this day."""
    query = sa.select(players.c.id).where(players.c.streak > 0, players.c.streak_day < last_closed)
    return list(await db.scalars(query.limit(limit)))
