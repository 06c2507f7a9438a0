"""Which servers have the bot as a member. One that removes it is forgotten."""

from datetime import timedelta

from bot.features.daily_post import outdating
from bot.games.services import Services
from bot.games.users import MEMBERSHIP
from bot.store import jobs, servers
from bot.store.records.jobs import Work

_FIRST_CHECK_AFTER = timedelta(hours=1)


async def note_present(services: Services, server_ids: set[int], bot_id: int) -> set[int]:
    """Record the servers that have the bot, each with its check. Return those that had it before.

    Started with another bot's token by mistake, it must not take that one's servers for its own.
    """
    async with services.database.writing() as db:
        known = await servers.joined(db)
        if joined := [it for it in server_ids if known.get(it) != bot_id]:
            await servers.join(db, joined, bot_id)
        unchecked = server_ids - await jobs.servers_with(db, Work.CHECK)
        first_check = services.calendar.now() + _FIRST_CHECK_AFTER
        await jobs.mark(db, map(servers.check_of, unchecked), first_check)
    return {server_id for server_id, seen in known.items() if seen in (bot_id, None)}


async def forget(services: Services, server_id: int) -> None:
    """Delete its settings, posts and nicknames. Games and scores are the players' own."""
    async with services.database.writing() as db:
        await servers.forget(db, server_id)
    await services.database.forget_deleted()


async def forget_absent_members(services: Services) -> None:
    """Forget old posts, and those whom no board lists, also in servers that never had the bot."""
    seen_before = services.calendar.today() - MEMBERSHIP
    async with services.database.writing() as db:
        # Now, since if they delete their data later, nothing will lead to these posts.
        await outdating.forget_before(services, db, seen_before)
        await servers.forget_members(db, seen_before)
