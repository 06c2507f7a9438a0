"""Queries on players, and on the servers where they play."""

from dataclasses import asdict, fields
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.store.engines import Connection, insert, lock_rows, upsert
from bot.store.records.games import Game, Membership, Player, Preferences, Streak
from bot.store.schema import deletions, games, members, players

_GAME_COLUMNS = games.c.keys()
_PREFERENCES = [it.name for it in fields(Preferences)]
# The player's id is left out, because its column has the same name as a game's id.
_WITH_MEMBERSHIP = sa.select(
    *(column for column in players.c if column is not players.c.id),
    members.c.server_id,
    members.c.name.label("nickname"),
    members.c.seen,
).outerjoin_from(
    players,
    members,
    (members.c.player_id == players.c.id) & (members.c.server_id == sa.bindparam("server")),
)
_FIND = _WITH_MEMBERSHIP.where(players.c.id == sa.bindparam("player"))
_FIND_BY_GAME = _WITH_MEMBERSHIP.add_columns(games).where(
    games.c.id == sa.bindparam("game"), games.c.player_id == players.c.id
)
_THESE = sa.select(players.c.id).where(players.c.id.in_(sa.bindparam("players")))
_LOCK = _THESE.order_by(players.c.id).with_for_update()


async def find(
    db: Connection, player_id: int, server_id: int | None = None
) -> tuple[Player | None, Membership | None]:
    """Return a player, and their membership of one server."""
    rows = await db.execute(_FIND, {"player": player_id, "server": server_id})
    row = rows.mappings().first()
    return (None, None) if row is None else (_player(player_id, row), _membership(row))


async def find_by_game(
    db: Connection, game_id: str, server_id: int | None
) -> tuple[Game, Player, Membership | None] | None:
    """Read all that a tap needs in one query: a game, its player and their membership."""
    rows = await db.execute(_FIND_BY_GAME, {"game": game_id, "server": server_id})
    if (row := rows.mappings().first()) is None:
        return None
    game = Game(**{name: row[name] for name in _GAME_COLUMNS})
    return game, _player(game.player_id, row), _membership(row)


async def add_or_lock(db: Connection, player: Player) -> None:
    """Add a player if they are new. Their row stays locked until the transaction ends."""
    row = {"id": player.id, "name": player.name, "streak": 0, "best_streak": 0}
    row |= asdict(player.preferences)
    await db.execute(
        insert(db, players).on_conflict_do_update(
            index_elements=["id"], set_={"name": player.name}
        ),
        row,
    )


async def lock(db: Connection, *player_ids: int) -> None:
    """Make these players' other transactions wait for this one.

    Every transaction takes its locks in one order, so that none can deadlock: the player, by this
    or by `add_or_lock`; then a challenge; then games; then scores. SQLite has only one lock.
    """
    await lock_rows(db, _LOCK, {"players": player_ids})


async def change(db: Connection, player_id: int, **columns: Any) -> bool:
    """Change what is stored of a player, and say whether they exist. Their row stays locked."""
    result = await db.execute(players.update().where(players.c.id == player_id), columns)
    return bool(result.rowcount)


async def join(db: Connection, player_id: int, membership: Membership) -> None:
    key = {"server_id": membership.server_id, "player_id": player_id}
    await upsert(db, members, key, {"name": membership.name, "seen": membership.seen})


async def memberships(db: Connection, player_id: int) -> list[Membership]:
    query = sa.select(members.c.server_id, members.c.name, members.c.seen)
    rows = await db.execute(query.where(members.c.player_id == player_id))
    return [Membership(*row) for row in rows]


async def delete(db: Connection, player_id: int) -> None:
    """Delete a player, and with them their games, scores and memberships."""
    await db.execute(players.delete().where(players.c.id == player_id))


async def note_deletion(db: Connection, mark: str, asked_at: datetime) -> None:
    await upsert(db, deletions, {"mark": mark}, {"asked_at": asked_at})


async def deleted_at(db: Connection, mark: str) -> datetime | None:
    return (await db.scalars(sa.select(deletions.c.asked_at).filter_by(mark=mark))).first()


async def forget_deletions(db: Connection, before: datetime) -> None:
    await db.execute(deletions.delete().where(deletions.c.asked_at < before))


def _player(player_id: int, row: sa.RowMapping) -> Player:
    preferences = Preferences(*(row[name] for name in _PREFERENCES))
    streak = Streak(row["streak"], row["streak_day"], row["best_streak"])
    return Player(player_id, row["name"], preferences, streak, row["table_id"])


def _membership(row: sa.RowMapping) -> Membership | None:
    return Membership(row["server_id"], row["nickname"], row["seen"]) if row["server_id"] else None
