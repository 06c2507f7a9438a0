"""Which servers have the bot as a member. One that removes it is forgotten."""

from collections.abc import Collection

from bot.play.house import House
from bot.play.standings import MEMBERSHIP
from bot.store import announcements, servers


async def joined(house: House) -> dict[int, int | None]:
    """Each server, with the id of the bot that was last seen in it, if that is known."""
    async with house.database.reading() as db:
        return await servers.joined(db)


async def note_joined(house: House, server_ids: Collection[int], bot_id: int) -> None:
    async with house.database.writing() as db:
        await servers.join(db, server_ids, bot_id)


async def forget(house: House, server_id: int) -> None:
    """Delete its announcement, posts and nicknames. Games and scores are the players' own."""
    async with house.database.writing() as db:
        await servers.forget(db, server_id)
    await house.database.forget_deleted()


async def forget_absent_members(house: House) -> None:
    """No board lists them any more. It is how a server that never had the bot is forgotten."""
    seen_before = house.calendar.today() - MEMBERSHIP
    async with house.database.writing() as db:
        # Now, since if they delete their data later, nothing will lead to these posts.
        await announcements.outdate_posts_naming_absent(db, seen_before)
        await servers.forget_members(db, seen_before)
