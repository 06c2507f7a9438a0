"""Which servers have the bot as a member. One that removes it is forgotten."""

from collections.abc import Collection
from datetime import timedelta

from bot.features.daily_post import service as daily_post
from bot.features.server import queries
from bot.games.services import Services
from bot.games.users import MEMBERSHIP
from bot.store import servers

_FIRST_CHECK_AFTER = timedelta(hours=1)


async def joined(services: Services) -> dict[int, int | None]:
    """Return each server, with the id of the bot that was last seen in it, if that is known."""
    async with services.database.reading() as db:
        return await servers.joined(db)


async def note_joined(services: Services, server_ids: Collection[int], bot_id: int) -> None:
    async with services.database.writing() as db:
        await servers.join(db, server_ids, bot_id, services.calendar.now() + _FIRST_CHECK_AFTER)


async def forget(services: Services, server_id: int) -> None:
    """Delete its settings, posts and nicknames. Games and scores are the players' own."""
    async with services.database.writing() as db:
        await servers.forget(db, server_id)
    await services.database.forget_deleted()


async def forget_absent_members(services: Services) -> None:
    """Forget those whom no board lists any more, also in servers that never had the bot."""
    seen_before = services.calendar.today() - MEMBERSHIP
    async with services.database.writing() as db:
        # Now, since if they delete their data later, nothing will lead to these posts.
        await daily_post.forget_absent(db, seen_before)
        await servers.forget_members(db, seen_before)


async def exported(services: Services, player_id: int) -> dict[str, object]:
    """Return what servers' settings hold about a player, as it goes into their export."""
    async with services.database.reading() as db:
        excluding = await queries.servers_excluding(db, player_id)
        held = await queries.roles_held_by(db, player_id)
        chosen = await queries.roles_chosen_by(db, player_id)
    return {
        "excluded_from": [str(server_id) for server_id in excluding],
        "champion_roles_held": _roles(held),
        "champion_roles_chosen": _roles(chosen),
    }


def _roles(found: list[tuple[int, int]]) -> list[dict[str, str]]:
    return [{"server": str(server), "role": str(role)} for server, role in sorted(found)]
