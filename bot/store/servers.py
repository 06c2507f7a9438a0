"""Queries on the servers that have the bot as a member, and on who belongs to them."""

from collections.abc import Collection
from datetime import UTC, date, datetime

import sqlalchemy as sa

from bot.store.engines import Connection, insert, lock_rows, upsert
from bot.store.jobs import mark
from bot.store.records.jobs import Job, Work
from bot.store.schema import (
    announcements,
    challenges,
    champion_roles,
    exclusions,
    games,
    jobs,
    members,
    players,
    posts,
    role_holders,
    server_days,
    servers,
    shared_tables,
)

_AT_ONCE = datetime.fromtimestamp(0, UTC)
# It is built once, because every new game runs it.
_LINK_EXCLUSION = (
    exclusions.update()
    .where(
        exclusions.c.server_id == sa.bindparam("server"),
        exclusions.c.mark == sa.bindparam("their_mark"),
        exclusions.c.player_id.is_(None),
    )
    .values(player_id=sa.bindparam("player"))
)


async def joined(db: Connection) -> dict[int, int | None]:
    """Return each server, with the bot that was last seen in it."""
    return {row.id: row.bot_id for row in await db.execute(servers.select())}


async def join(db: Connection, server_ids: Collection[int], bot_id: int) -> None:
    seen = {"bot_id": bot_id}
    query = insert(db, servers).on_conflict_do_update(index_elements=["id"], set_=seen)
    await db.execute(query, [seen | {"id": it} for it in sorted(server_ids)])


async def language(db: Connection, server_id: int) -> str | None:
    code: str | None = await db.scalar(sa.select(servers.c.language).filter_by(id=server_id))
    return code


async def set_language(db: Connection, server_id: int, code: str | None) -> None:
    """Store a server's language, adding its row if it has none."""
    await upsert(db, servers, {"id": server_id}, {"language": code})


async def forget(db: Connection, server_id: int) -> None:
    # The bot may no longer edit the cards there, and would otherwise try for ever.
    cards = sa.select(challenges.c.id).filter_by(server_id=server_id).order_by(challenges.c.id)
    await lock_rows(db, cards.with_for_update(), {})
    theirs = challenges.update().filter_by(server_id=server_id)
    await db.execute(theirs.values(message_id=None, reply_id=None))
    # Deleting the owner of a shared game deletes the game, and who played in it.
    owners = sa.select(games.c.player_id).join(shared_tables).filter_by(server_id=server_id)
    await db.execute(players.delete().where(players.c.id.in_(owners)))
    for table in (members, exclusions, announcements, posts, server_days):
        await db.execute(table.delete().filter_by(server_id=server_id))
    await db.execute(servers.delete().filter_by(id=server_id))
    for table in (champion_roles, role_holders, jobs):
        await db.execute(table.delete().filter_by(server_id=server_id))


async def remove_member(db: Connection, server_id: int, player_id: int) -> None:
    await db.execute(members.delete().filter_by(server_id=server_id, player_id=player_id))


async def forget_members(db: Connection, seen_before: date) -> None:
    await db.execute(members.delete().where(members.c.seen < seen_before))


async def link_exclusion(db: Connection, server_id: int, mark: str, player_id: int) -> None:
    """Apply an exclusion, if there is one, from a time when the player wasn't stored."""
    await db.execute(
        _LINK_EXCLUSION, {"server": server_id, "their_mark": mark, "player": player_id}
    )


def check_of(server_id: int) -> Job:
    return Job(Work.CHECK, str(server_id), server_id, server_id)


async def reconsider_role(db: Connection, server_id: int) -> None:
    """Have a server checked at once, and its champions' role given to whoever then deserves it."""
    await mark(db, [check_of(server_id)], _AT_ONCE)
    await db.execute(champion_roles.update().filter_by(server_id=server_id).values(given_for=None))


async def reconsider_roles_of(db: Connection, user_id: int) -> None:
    held = sa.select(role_holders.c.server_id).filter_by(user_id=user_id)
    for server_id in sorted(await db.scalars(held)):
        await reconsider_role(db, server_id)


async def note_champion_left(db: Connection, server_id: int, month: date) -> None:
    await reconsider_role(db, server_id)
    theirs = champion_roles.update().filter_by(server_id=server_id)
    await db.execute(theirs.values(champion_left=month))
