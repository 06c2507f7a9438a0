"""Queries on a server's members, its champions' role and its excluded players."""

from typing import Any

import sqlalchemy as sa

from bot.store.engines import Connection, insert_if_new, upsert
from bot.store.records.servers import ChampionRole, RoleHolder
from bot.store.schema import champion_roles, exclusions, members, players, role_holders


async def member_ids(db: Connection, server_id: int, limit: int) -> list[int]:
    query = sa.select(members.c.player_id).filter_by(server_id=server_id)
    return list(await db.scalars(query.limit(limit)))


async def find_role(db: Connection, server_id: int) -> ChampionRole | None:
    row = (await db.execute(champion_roles.select().filter_by(server_id=server_id))).first()
    return None if row is None else ChampionRole(*row)


async def save_role(db: Connection, role: ChampionRole) -> None:
    await upsert(db, champion_roles, {"server_id": role.server_id}, vars(role))


async def change_role(db: Connection, role: ChampionRole, **columns: Any) -> None:
    """Change what is noted of a role, unless the role or its chooser has changed meanwhile."""
    same = {"server_id": role.server_id, "role_id": role.role_id, "chosen_by": role.chosen_by}
    await db.execute(champion_roles.update().filter_by(**same).values(columns))


async def delete_role(db: Connection, server_id: int) -> None:
    await db.execute(champion_roles.delete().filter_by(server_id=server_id))


async def holders(db: Connection, server_id: int) -> list[RoleHolder]:
    rows = await db.execute(role_holders.select().filter_by(server_id=server_id))
    return [RoleHolder(*row) for row in rows]


async def holder_names(db: Connection, role: ChampionRole) -> list[str]:
    held = sa.select(role_holders.c.user_id).filter_by(
        server_id=role.server_id, role_id=role.role_id
    )
    query = sa.select(members.c.name).filter_by(server_id=role.server_id)
    return list(await db.scalars(query.where(members.c.player_id.in_(held))))


async def add_holder(db: Connection, holder: RoleHolder) -> None:
    await insert_if_new(db, role_holders, holder._asdict())


async def delete_holder(db: Connection, holder: RoleHolder) -> None:
    await db.execute(role_holders.delete().filter_by(**holder._asdict()))


async def exclude(db: Connection, server_id: int, mark: str, user_id: int) -> bool:
    """Exclude someone, and say whether that is new. Only a player's id is stored."""
    player_id = await db.scalar(sa.select(players.c.id).filter_by(id=user_id))
    row = {"server_id": server_id, "mark": mark, "player_id": player_id}
    return await insert_if_new(db, exclusions, row)


async def readmit(db: Connection, server_id: int, mark: str) -> bool:
    """Let someone back on, and say whether they were excluded."""
    deleted = await db.execute(exclusions.delete().filter_by(server_id=server_id, mark=mark))
    return bool(deleted.rowcount)


async def excluded_names(db: Connection, server_id: int) -> list[str | None]:
    """List each excluded person's name in the server, or None where that isn't stored."""
    theirs = (members.c.server_id == server_id) & (members.c.player_id == exclusions.c.player_id)
    query = sa.select(members.c.name).outerjoin_from(exclusions, members, theirs)
    return list(await db.scalars(query.where(exclusions.c.server_id == server_id)))
