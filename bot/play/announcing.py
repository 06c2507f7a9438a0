"""A server's daily post: when it is due, and that there are never two."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import TypeVar

from bot.play import post_changes
from bot.play.bulletins import Bulletin as Bulletin
from bot.play.bulletins import bulletin as bulletin
from bot.play.calendar import DAY
from bot.play.errors import NoGame
from bot.play.house import House
from bot.play.standings import MEMBERSHIP
from bot.play.table import Turn
from bot.store import announcements, games, servers
from bot.store.errors import Unavailable
from bot.store.records import Announcement, Post, PostAddress

_Found = TypeVar("_Found")

REFRESH_INTERVAL = timedelta(minutes=1)
MOST_FAILURES = 3
"""After so many days of refused posts, a server's announcement rests until it is set again."""


async def find(house: House, server_id: int) -> Announcement | None:
    """A server's announcement, unless it is off."""
    found = await last_arranged(house, server_id)
    return None if found is None or found.off else found


async def last_arranged(house: House, server_id: int) -> Announcement | None:
    async with house.database.reading() as db:
        return await announcements.find(db, server_id)


async def arrange(house: House, wish: Announcement) -> None:
    """Set it afresh, so that a refused post is tried again. No champion is crowned twice."""
    changes = {name: value for name, value in vars(wish).items() if name != "crowned"}
    async with house.database.writing() as db:
        if not await announcements.change(db, **changes):
            await announcements.save(db, wish)


async def cancel(house: House, server_id: int) -> None:
    async with house.database.writing() as db:
        await announcements.change(db, server_id, off=True)


async def todays_post(house: House, server_id: int) -> Post | None:
    async with house.database.reading() as db:
        return await announcements.find_post(db, server_id, house.calendar.today())


async def next_post_at(house: House, announcement: Announcement) -> datetime:
    calendar = house.calendar
    today = calendar.today()
    async with house.database.reading() as db:
        posted = await announcements.has_post(db, announcement.server_id, today)
    day = today + DAY if posted or announcement.refused_on == today else today
    return max(calendar.now(), calendar.at(day, announcement.hour))


async def due(house: House) -> list[Announcement]:
    """Those whose hour has passed with no post today, as after the bot was down."""
    now = house.calendar.local_now()
    async with house.database.reading() as db:
        return await announcements.due(db, now.date(), now.hour, MOST_FAILURES)


def month_to_crown(house: House, announcement: Announcement) -> date | None:
    month = house.calendar.last_closed_month()
    return None if announcement.crowned == month else month


async def claim(
    house: House, announcement: Announcement, *, crown: bool = True, ping: bool = True
) -> tuple[Post, Bulletin] | None:
    """Record today's post before it is sent. Only the first process to ask gets it."""
    now, role_id = house.calendar.local_now(), announcement.role_id
    if now.hour < announcement.hour:
        return None  # Midnight has passed since it fell due.
    post = Post(
        announcement.server_id,
        now.date(),
        announcement.channel_id,
        refreshed_at=now,
        crowns=month_to_crown(house, announcement) if crown else None,
        role_id=role_id if ping else None,
        role_unusable=role_id is not None and not ping,
        with_puzzle=True,
    )
    news = await bulletin(house, post)
    async with house.database.writing() as db:
        if await announcements.find(db, post.server_id) != announcement:
            return None  # It was changed or turned off while it waited its turn.
        return (post, news) if await announcements.claim_post(db, post) else None


async def note_sent(house: House, post: Post) -> None:
    crowned = {"crowned": post.crowns} if post.crowns else {}
    async with house.database.writing() as db:
        await announcements.change(db, post.server_id, failures=0, **crowned)
        await announcements.save_post(db, post)


async def note_never_sent(house: House, post: Post) -> None:
    """Give up a claim, when it is certain that Discord never got the post."""
    async with house.database.writing() as db:
        await announcements.release_post(db, post)


async def note_refused(house: House, post: Post, *, for_good: bool) -> None:
    """Give up the claim too, so that the post can go out today if the server mends the cause."""
    async with house.database.writing() as db:
        found = await announcements.find(db, post.server_id)
        if found and found.channel_id == post.channel_id:
            failures = MOST_FAILURES if for_good else found.failures + 1
            await announcements.change(db, post.server_id, failures=failures, refused_on=post.day)
        await announcements.release_post(db, post)


async def outdated(house: House) -> list[Post]:
    return await _find_outdated(house, announcements.outdated)


async def outdated_addresses(house: House) -> list[PostAddress]:
    return await _find_outdated(house, announcements.outdated_addresses)


async def _find_outdated(house: House, query: Callable[..., Awaitable[_Found]]) -> _Found:
    await post_changes.outdate_played_posts(house)
    calendar = house.calendar
    closed = calendar.last_closed_day()
    async with house.database.reading() as db:
        return await query(
            db,
            refreshed_by=calendar.now() - REFRESH_INTERVAL,
            since_day=closed,
            closed_at=calendar.closes_at(closed),
        )


async def to_refresh(house: House, address: PostAddress) -> Post | None:
    """An outdated post as it now stands, unless it is deleted or was refreshed a moment ago."""
    async with house.database.reading() as db:
        post = await announcements.find_post(db, address.server_id, address.day)
    if post is None or post.message_id is None:
        return None
    return post if post.refreshed_at <= house.calendar.now() - REFRESH_INTERVAL else None


async def claim_refresh(house: House, post: Post) -> Bulletin | None:
    """Record a refresh before it is made. Only the first process to ask gets it."""
    async with house.database.writing() as db:
        claimed = await announcements.claim_refresh(db, post, house.calendar.now())
    try:
        return await bulletin(house, post) if claimed else None
    except Unavailable:
        await note_refreshed(house, replace(post, stale=True))
        raise


async def note_refreshed(house: House, post: Post) -> None:
    async with house.database.writing() as db:
        await announcements.save_post(db, post)


async def note_left(house: House, server_id: int, player_id: int) -> None:
    """Take someone off a server's boards and posts, until they use the bot there again."""
    async with house.database.writing() as db:
        await servers.remove_member(db, server_id, player_id)
        # Old ones too: if they delete their data later, nothing will lead to this server.
        await announcements.outdate_posts_in(db, [server_id])


async def forget_old_posts(house: House) -> None:
    async with house.database.writing() as db:
        await announcements.forget_posts(db, before=house.calendar.today() - MEMBERSHIP)


async def attempt_on(house: House, player_id: int, day: date) -> Turn:
    """A player's attempt at the daily that a post recaps."""
    async with house.database.reading() as db:
        game = await games.attempt(db, player_id, day)
    if game is None:
        raise NoGame(f"You didn't play the daily of {day.day} {day:%b}. Try today's!")
    return Turn(game.id, game.revision)
