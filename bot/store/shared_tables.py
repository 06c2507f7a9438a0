"""Queries on shared games: where each is posted, and who changed it."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from bot.store.engines import Connection
from bot.store.records.jobs import Job, Work
from bot.store.schema import games, jobs, members, players, shared_changes, shared_tables


@dataclass(frozen=True)
class SharedTable:
    game_id: str
    starter_id: int | None
    server_id: int | None
    channel_id: int | None
    editable: bool
    """Whether the bot is in that server, and so may edit the message without a tap."""
    language: str
    """The code of the language in which it was posted."""
    message_id: int | None = None

    @property
    def edits(self) -> list[Job]:
        """The job that edits its message, if the bot may do that."""
        if not (self.editable and self.server_id and self.channel_id):
            return []
        return [Job(Work.TABLE_EDIT, self.game_id, self.server_id, self.channel_id)]


class Change(NamedTuple):
    revision: int
    actions: int
    player_id: int | None
    """None once they have deleted their data, as is `name`."""
    name: str | None


_FIND = (
    sa.select(shared_tables, games.c.revision, games.c.touched_at)
    .join(games)
    .where(shared_tables.c.game_id == sa.bindparam("game"))
)
_AS_STORED = sa.exists().where(
    members.c.player_id == players.c.id,
    members.c.server_id == sa.bindparam("server"),
    members.c.name == sa.bindparam("nickname"),
    members.c.seen == sa.bindparam("today"),
)
_ADD_CHANGE = shared_changes.insert().from_select(
    ["game_id", "revision", "actions", "player_id"],
    sa.select(
        sa.bindparam("game", type_=sa.Text),
        sa.bindparam("made", type_=sa.Integer),
        sa.bindparam("standing", type_=sa.Integer),
        players.c.id,
    ).where(
        players.c.id == sa.bindparam("player"),
        players.c.name == sa.bindparam("called"),
        sa.bindparam("server", type_=sa.BigInteger).is_(None) | _AS_STORED,
    ),
)
_CHANGED_AT = (
    sa.select(games.c.touched_at)
    .filter_by(id=sa.bindparam("game"), revision=sa.bindparam("made"))
    .with_for_update()
)
_DROP_EDIT = jobs.delete().filter_by(
    work=Work.TABLE_EDIT, key=sa.bindparam("game"), due_at=sa.bindparam("due")
)
_CHANGED_BY = sa.select(shared_changes.c.player_id).filter_by(
    game_id=sa.bindparam("game"), revision=sa.bindparam("made")
)


async def add(db: Connection, table: SharedTable) -> None:
    await db.execute(shared_tables.insert(), vars(table))


async def find(db: Connection, game_id: str) -> tuple[SharedTable, int, datetime] | None:
    """Return a table with its game's revision, and the time of that."""
    if (row := (await db.execute(_FIND, {"game": game_id})).first()) is None:
        return None
    *table, revision, changed_at = row
    return SharedTable(*table), revision, changed_at


async def set_message(db: Connection, game_id: str, message_id: int) -> None:
    """Note the message that a table is in, unless it is in a newer one."""
    stored = shared_tables.c.message_id
    older = shared_tables.update().where(stored.is_(None) | (stored < message_id))
    await db.execute(older.filter_by(game_id=game_id), {"message_id": message_id})


async def drop_edit(db: Connection, game_id: str, revision: int, delay: timedelta) -> None:
    """Drop the job that a game's latest revision marked, `delay` after it.

    A job that is due sooner stays. It is for another edit, which may yet land, or for a deletion.
    """
    if changed_at := await db.scalar(_CHANGED_AT, {"game": game_id, "made": revision}):
        await db.execute(_DROP_EDIT, {"game": game_id, "due": changed_at + delay})


async def add_change(
    db: Connection, game_id: str, made: Change, server_id: int | None, nickname: str, today: date
) -> bool:
    """Record a change if its player is stored with these names, and say whether they were.

    That spares most taps a separate look at the player.
    """
    row = {"game": game_id, "made": made.revision, "standing": made.actions}
    player = {"player": made.player_id, "called": made.name}
    member = {"server": server_id, "nickname": nickname, "today": today}
    return bool((await db.execute(_ADD_CHANGE, row | player | member)).rowcount)


async def changed_by(db: Connection, game_id: str, revision: int) -> int | None:
    """Return the id of the player who made a revision."""
    player_id: int | None = await db.scalar(_CHANGED_BY, {"game": game_id, "made": revision})
    return player_id


async def changes(db: Connection, table: SharedTable, *revisions: int) -> list[Change]:
    """Return the changes with these revisions, or else all, in order."""
    made = shared_changes.c
    here = (members.c.player_id == made.player_id) & (members.c.server_id == table.server_id)
    name = sa.func.coalesce(members.c.name, players.c.name)
    query = (
        sa.select(made.revision, made.actions, made.player_id, name)
        .select_from(shared_changes.outerjoin(players).outerjoin(members, here))
        .where(
            made.game_id == table.game_id, made.revision.in_(revisions) if revisions else sa.true()
        )
    )
    return [Change(*row) for row in await db.execute(query.order_by(made.revision))]
