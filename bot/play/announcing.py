"""A server's daily post: when it is due, and that there are never two."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import TypeVar

from bot.play import post_changes, retries
from bot.play.bulletins import Bulletin as Bulletin
from bot.play.bulletins import bulletin as bulletin
from bot.play.calendar import DAY, GRACE, Calendar
from bot.play.errors import NoGame
from bot.play.house import House
from bot.play.standings import MEMBERSHIP
from bot.play.table import Turn
from bot.store import announcements, games, servers
from bot.store.records import Announcement, Post, PostAddress

_Found = TypeVar("_Found")

REFRESH_INTERVAL = timedelta(minutes=1)
MOST_FAILURES = 3
"""After so many days of refused posts, a server's announcement rests until it is set again."""
RESEND_WITHIN = timedelta(minutes=2)
"""Of the first try. Discord drops a repeat of a message's nonce only for "a few minutes"."""
_CLAIM_LASTS = timedelta(minutes=1)
"""A request with no outcome by then is made again, as after the bot was killed."""
_LAST_HOUR = timedelta(hours=1)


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


async def stop_pinging(house: House, server_id: int) -> None:
    async with house.database.writing() as db:
        await announcements.change(db, server_id, role_id=None)


async def todays_post(house: House, server_id: int) -> Post | None:
    async with house.database.reading() as db:
        return await announcements.find_post(db, server_id, house.calendar.today())


async def next_post_at(house: House, announcement: Announcement) -> datetime:
    calendar = house.calendar
    today = calendar.today()
    async with house.database.reading() as db:
        posted = await announcements.has_post(db, announcement.server_id, today)
    day = today + DAY if posted or announcement.refused_on == today else today
    return max(calendar.now(), _due_at(calendar, day, announcement.hour))


async def due(house: House) -> list[Announcement]:
    """Those whose hour has passed with no post today, as after the bot was down."""
    calendar = house.calendar
    today, now = calendar.today(), calendar.now()
    hours = [hour for hour in range(24) if _due_at(calendar, today, hour) <= now]
    async with house.database.reading() as db:
        return await announcements.due(db, today, hours, MOST_FAILURES)


def _due_at(calendar: Calendar, day: date, hour: int) -> datetime:
    """A day can end before an hour comes, as when clocks change. It then posts in its last hour."""
    return min(calendar.at(day, hour), calendar.closes_at(day) - GRACE - _LAST_HOUR)


def month_to_crown(house: House, announcement: Announcement) -> date | None:
    month = house.calendar.last_closed_month()
    return None if announcement.crowned == month else month


async def claim(
    house: House, announcement: Announcement, *, crown: bool = True, ping: bool = True
) -> tuple[Post, Bulletin] | None:
    """Record today's post before it is sent. Only the first process to ask gets it."""
    today, now, role_id = house.calendar.today(), house.calendar.now(), announcement.role_id
    if now < _due_at(house.calendar, today, announcement.hour):
        return None  # Midnight has passed since it fell due.
    post = Post(
        announcement.server_id,
        today,
        announcement.channel_id,
        refreshed_at=now,
        stale=True,  # Until it is stored, a deletion can't mark it. So it is checked once.
        retry_at=now + _CLAIM_LASTS,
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


async def unconfirmed(house: House) -> list[Post]:
    """Return the posts that may not have gone out, and can still be sent again safely."""
    now = house.calendar.now()
    async with house.database.reading() as db:
        return await announcements.unconfirmed(db, now, now - RESEND_WITHIN)


async def claim_resend(house: House, post: Post) -> Bulletin | None:
    """Record another try at an unconfirmed post. Only the first process to ask gets it."""
    news = await bulletin(house, post)
    async with house.database.writing() as db:
        wish, now = await announcements.find(db, post.server_id), house.calendar.now()
        if wish is None or wish.off or wish.channel_id != post.channel_id:
            return None
        if now > post.refreshed_at + RESEND_WITHIN:
            return None
        return news if await announcements.claim_resend(db, post, now + _CLAIM_LASTS) else None


async def note_sent(house: House, post: Post) -> None:
    """Record that Discord has confirmed a post. Only now does its champion count as crowned."""
    crowned = {"crowned": post.crowns} if post.crowns else {}
    async with house.database.writing() as db:
        await announcements.change(db, post.server_id, failures=0, **crowned)
        await announcements.save_post(db, replace(post, retry_at=None))


async def note_unconfirmed(house: House, post: Post) -> None:
    """Keep the claim on a post that may have gone out, and let the next round send it again."""
    async with house.database.writing() as db:
        await announcements.save_post(db, replace(post, retry_at=house.calendar.now()))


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
            now=calendar.now(),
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
    due_at = post.retry_at or post.refreshed_at + REFRESH_INTERVAL
    return post if due_at <= house.calendar.now() else None


async def claim_refresh(house: House, post: Post) -> Bulletin | None:
    """Record a refresh before it is made. Only the first process to ask gets it."""
    now = house.calendar.now()
    async with house.database.writing() as db:
        claimed = await announcements.claim_refresh(db, post, now, now + _CLAIM_LASTS)
    return await bulletin(house, post) if claimed else None


async def note_refreshed(house: House, post: Post) -> None:
    async with house.database.writing() as db:
        await announcements.save_post(db, replace(post, retry_at=None, refusals=0))


async def note_edit_refused(house: House, post: Post) -> None:
    refusals = post.refusals + 1
    later = house.calendar.now() + retries.wait_after(refusals)
    async with house.database.writing() as db:
        await announcements.save_post(db, replace(post, retry_at=later, refusals=refusals))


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
