"""What a server's managers set with `/server`."""

from dataclasses import dataclass
from datetime import date

from bot.features.daily_post import outdating
from bot.features.daily_post import queries as post_queries
from bot.features.server import queries
from bot.games.services import Services
from bot.games.users import User, ensure_player, exclusion_mark
from bot.store import players, servers
from bot.store.records.servers import Announcement, ChampionRole


@dataclass(frozen=True)
class ServerSettings:
    post: Announcement | None
    zone: str
    role: ChampionRole | None
    holders: list[str]
    month: date
    """The month whose champions should have the role."""
    excluded: list[str | None]
    """A name is None for someone of whom this server's boards store nothing."""
    former_role_ids: list[int]
    """Roles that were stopped or replaced, and that the bot has yet to take back."""
    language: str | None
    """The code of the language that was chosen in place of Discord's."""


async def read(services: Services, server_id: int) -> ServerSettings:
    async with services.database.reading() as db:
        role = await queries.find_role(db, server_id)
        holders = await queries.holder_names(db, role) if role else []
        excluded = await queries.excluded_names(db, server_id)
        held = {it.role_id for it in await queries.holders(db, server_id)}
        language = await servers.language(db, server_id)
        post = await post_queries.find(db, server_id)
    former = sorted(held - {role.role_id} if role else held)
    zone, month = services.calendar.zone.key, services.calendar.last_closed_month()
    return ServerSettings(post, zone, role, holders, month, excluded, former, language)


async def choose_role(services: Services, manager: User, role: ChampionRole) -> None:
    async with services.database.writing() as db:
        await ensure_player(services, db, manager)  # So that they can export and delete their id.
        await servers.reconsider_role(db, role.server_id)
        await queries.save_role(db, role)


async def stop_role(services: Services, server_id: int) -> None:
    """Stop giving the role. The next check takes it back from those to whom the bot gave it."""
    async with services.database.writing() as db:
        await servers.reconsider_role(db, server_id)
        await queries.delete_role(db, server_id)


async def retry_role(services: Services, server_id: int) -> None:
    async with services.database.writing() as db:
        await servers.reconsider_role(db, server_id)


async def set_excluded(
    services: Services, server_id: int, user_id: int, *, excluded: bool, may_give: set[int]
) -> bool:
    """Exclude someone or let them back, and say whether that changed anything.

    It can decide who is champion. So the champions' role is paused, unless its id is among those
    that the manager `may_give`.
    """
    mark = exclusion_mark(services, server_id, user_id)
    async with services.database.writing() as db:
        await players.lock(db, user_id)
        if excluded:
            changed = await queries.exclude(db, server_id, mark, user_id)
        else:
            changed = await queries.readmit(db, server_id, mark)
        if changed:
            await outdating.outdate_all(services, db, server_id)
            await servers.reconsider_role(db, server_id)
            role = await queries.find_role(db, server_id)
            if role and role.role_id not in may_give:
                await queries.change_role(db, role, chosen_by=None)
    return changed
