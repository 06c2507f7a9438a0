"""Queries on the servers that have the bot as a member, and on who belongs to them."""

from collections.abc import Collection
from datetime import date

import sqlalchemy as sa

from bot.store.engines import Connection, insert, lock_rows
from bot.store.schema import members
from bot.store.schema.challenges import challenges
from bot.store.schema.servers import announcements, posts, servers


async def joined(db: Connection) -> dict[int, int | None]:
    """Each server, with the bot that was last seen in it."""
    return {row.id: row.bot_id for row in await db.execute(servers.select())}


async def join(db: Connection, server_ids: Collection[int], bot_id: int) -> None:
    upsert = insert(db, servers).on_conflict_do_update(
        index_elements=["id"], set_={"bot_id": bot_id}
    )
    await db.execute(upsert, [{"id": it, "bot_id": bot_id} for it in sorted(server_ids)])


async def forget(db: Connection, server_id: int) -> None:
    # The bot may no longer edit the cards there, and would otherwise try for ever.
    cards = sa.select(challenges.c.id).filter_by(server_id=server_id).order_by(challenges.c.id)
    await lock_rows(db, cards.with_for_update(), {})
    theirs = challenges.update().filter_by(server_id=server_id)
    await db.execute(theirs.values(message_id=None, redraw_at=None))
    for table in (members, announcements, posts):
        await db.execute(table.delete().filter_by(server_id=server_id))
    await db.execute(servers.delete().filter_by(id=server_id))


async def names(db: Connection, player_ids: Collection[int]) -> set[tuple[int, int, str]]:
    """The server, player and name of each of these players' memberships."""
    query = sa.select(members.c.server_id, members.c.player_id, members.c.name)
    rows = await db.execute(query.where(members.c.player_id.in_(player_ids)))
    return {(server_id, player_id, name) for server_id, player_id, name in rows.all()}


async def remove_member(db: Connection, server_id: int, player_id: int) -> None:
    await db.execute(members.delete().filter_by(server_id=server_id, player_id=player_id))


async def forget_members(db: Connection, seen_before: date) -> None:
    await db.execute(members.delete().where(members.c.seen < seen_before))
