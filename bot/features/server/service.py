"""Which servers have the bot as a member. One that removes it is forgotten."""

from collections.abc import Collection

from bot.features.daily_post import service as daily_post
from bot.games.services import Services
from bot.games.users import MEMBERSHIP
from bot.store import servers


async def joined(services: Services) -> dict[int, int | None]:
    """Each server, with the id of the bot that was last seen in it, if that is known."""
    async with services.database.reading() as db:
        return await servers.joined(db)


async def note_joined(services: Services, server_ids: Collection[int], bot_id: int) -> None:
    async with services.database.writing() as db:
        await servers.join(db, server_ids, bot_id)


async def forget(services: Services, server_id: int) -> None:
    """Delete its announcement, posts and nicknames. Games and scores are the players' own."""
    async with services.database.writing() as db:
        await servers.forget(db, server_id)
    await services.database.forget_deleted()


async def forget_absent_members(services: Services) -> None:
    """No board lists them any more. It is how a server that never had the bot is forgotten."""
    seen_before = services.calendar.today() - MEMBERSHIP
    async with services.database.writing() as db:
        # Now, since if they delete their data later, nothing will lead to these posts.
        await daily_post.forget_absent(db, seen_before)
        await servers.forget_members(db, seen_before)
