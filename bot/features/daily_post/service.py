"""Decides when a server's daily post is due, and makes sure that it is sent only once."""

from dataclasses import replace
from datetime import date, datetime, timedelta

from bot import clock
from bot.clock import DAY, GRACE, Calendar
from bot.features.daily_post import changes, queries
from bot.features.daily_post.content import PostContent, content_of
from bot.features.leaderboards import service as leaderboards
from bot.games.services import Services
from bot.games.users import MEMBERSHIP
from bot.store import servers
from bot.store.engines import Connection
from bot.store.records.servers import Announcement, Post, PostAddress

REFRESH_INTERVAL = timedelta(minutes=1)
MOST_FAILURES = 3
"""After so many days of refused posts, a server's announcement rests until it is set again."""
RESEND_WITHIN = timedelta(minutes=2)
"""Of the first try. Discord drops a repeat of a message's nonce only for "a few minutes"."""
_CLAIM_LASTS = timedelta(minutes=1)
"""A request with no outcome by then is made again, as after the bot was killed."""
_LAST_HOUR = timedelta(hours=1)


async def find(services: Services, server_id: int) -> Announcement | None:
    """A server's announcement, unless it is off."""
    found = await last_arranged(services, server_id)
    return None if found is None or found.off else found


async def last_arranged(services: Services, server_id: int) -> Announcement | None:
    async with services.database.reading() as db:
        return await queries.find(db, server_id)


async def arrange(services: Services, announcement: Announcement) -> None:
    """Set it afresh, so that a refused post is tried again. No champion is crowned twice."""
    changes = {name: value for name, value in vars(announcement).items() if name != "crowned"}
    async with services.database.writing() as db:
        if not await queries.change(db, **changes):
            await queries.save(db, announcement)


async def cancel(services: Services, server_id: int) -> None:
    async with services.database.writing() as db:
        await queries.change(db, server_id, off=True)


async def stop_pinging(services: Services, server_id: int) -> None:
    async with services.database.writing() as db:
        await queries.change(db, server_id, role_id=None)


async def todays_post(services: Services, server_id: int) -> Post | None:
    async with services.database.reading() as db:
        return await queries.find_post(db, server_id, services.calendar.today())


async def next_post_at(services: Services, announcement: Announcement) -> datetime:
    calendar = services.calendar
    today = calendar.today()
    async with services.database.reading() as db:
        posted = await queries.find_post(db, announcement.server_id, today)
    day = today + DAY if posted or announcement.refused_on == today else today
    return max(calendar.now(), _due_at(calendar, day, announcement.hour))


async def due(services: Services) -> list[Announcement]:
    """Find the servers whose hour has passed, and that have had no post today."""
    calendar = services.calendar
    today, now = calendar.today(), calendar.now()
    hours = [hour for hour in range(24) if _due_at(calendar, today, hour) <= now]
    async with services.database.reading() as db:
        return await queries.due(db, today, hours, MOST_FAILURES)


def _due_at(calendar: Calendar, day: date, hour: int) -> datetime:
    """A day can end before an hour comes, as when clocks change. It then posts in its last hour."""
    return min(calendar.at(day, hour), calendar.closes_at(day) - GRACE - _LAST_HOUR)


def draft(
    services: Services, announcement: Announcement, *, crown: bool = True, ping: bool = True
) -> Post:
    """Return today's post as it would be recorded now."""
    calendar, role_id = services.calendar, announcement.role_id
    now, month = calendar.now(), calendar.last_closed_month()
    return Post(
        announcement.server_id,
        calendar.day_of(now),
        announcement.channel_id,
        refreshed_at=now,
        stale=True,  # Until it is stored, a change can't mark it. So it is checked once.
        retry_at=now + _CLAIM_LASTS,
        crowns=month if crown and month != announcement.crowned else None,
        role_id=role_id if ping else None,
        role_unusable=role_id is not None and not ping,
        with_puzzle=True,
        two_crowns=True,
    )


async def claim(
    services: Services, announcement: Announcement, *, crown: bool = True, ping: bool = True
) -> tuple[Post, PostContent] | None:
    """Record today's post before it is sent. Only the first process to ask gets it."""
    post = draft(services, announcement, crown=crown, ping=ping)
    if post.refreshed_at < _due_at(services.calendar, post.day, announcement.hour):
        return None  # Midnight has passed since it fell due.
    content = await content_of(services, post)
    async with services.database.writing() as db:
        if await queries.find(db, post.server_id) != announcement:
            return None  # It was changed or turned off while it waited its turn.
        return (post, content) if await queries.claim_post(db, post) else None


async def unconfirmed(services: Services) -> list[Post]:
    """Return the posts that may not have gone out, and can still be sent again safely."""
    now = services.calendar.now()
    async with services.database.reading() as db:
        return await queries.unconfirmed(db, now, now - RESEND_WITHIN)


async def claim_resend(services: Services, post: Post) -> PostContent | None:
    """Record another try at an unconfirmed post. Only the first process to ask gets it."""
    content = await content_of(services, post)
    async with services.database.writing() as db:
        announcement, now = await queries.find(db, post.server_id), services.calendar.now()
        if announcement is None or announcement.off or announcement.channel_id != post.channel_id:
            return None
        if now > post.refreshed_at + RESEND_WITHIN:
            return None
        return content if await queries.claim_resend(db, post, now + _CLAIM_LASTS) else None


async def note_sent(services: Services, post: Post, *, complete: bool) -> None:
    """Record that Discord has confirmed a post. Only now does its champion count as crowned.

    Unless it is `complete`, an edit is due at once.
    """
    edit_at = None if complete else services.calendar.now()
    crowned = {"crowned": post.crowns} if post.crowns else {}
    async with services.database.writing() as db:
        await queries.change(db, post.server_id, failures=0, **crowned)
        await queries.save_post(db, replace(post, retry_at=edit_at))


async def note_unconfirmed(services: Services, post: Post) -> None:
    """Keep the claim on a post that may have gone out, and let the next round send it again."""
    async with services.database.writing() as db:
        await queries.save_post(db, replace(post, retry_at=services.calendar.now()))


async def note_never_sent(services: Services, post: Post) -> None:
    """Give up a claim, when it is certain that Discord never got the post."""
    async with services.database.writing() as db:
        await queries.release_post(db, post)


async def note_refused(services: Services, post: Post, *, for_good: bool) -> None:
    """Give up the claim too, so that the post can go out today if the server mends the cause."""
    async with services.database.writing() as db:
        found = await queries.find(db, post.server_id)
        if found and found.channel_id == post.channel_id:
            failures = MOST_FAILURES if for_good else found.failures + 1
            await queries.change(db, post.server_id, failures=failures, refused_on=post.day)
        await queries.release_post(db, post)


async def outdated_addresses(services: Services) -> list[PostAddress]:
    """Find the posts that are due for a refresh."""
    await changes.outdate_played_posts(services)
    calendar = services.calendar
    closed = calendar.last_closed_day()
    async with services.database.reading() as db:
        return await queries.outdated(
            db,
            now=calendar.now(),
            refreshed_by=calendar.now() - REFRESH_INTERVAL,
            since_day=closed,
            closed_at=calendar.closes_at(closed),
        )


async def to_refresh(services: Services, address: PostAddress) -> Post | None:
    """An outdated post as it now stands, unless it is deleted or was refreshed a moment ago."""
    async with services.database.reading() as db:
        post = await queries.find_post(db, address.server_id, address.day)
    if post is None or post.message_id is None:
        return None
    due_at = post.retry_at or post.refreshed_at + REFRESH_INTERVAL
    return post if due_at <= services.calendar.now() else None


async def claim_refresh(services: Services, post: Post) -> PostContent | None:
    """Record a refresh before it is made. Only the first process to ask gets it."""
    now = services.calendar.now()
    async with services.database.writing() as db:
        claimed = await queries.claim_refresh(db, post, now, now + _CLAIM_LASTS)
    return await content_of(services, post) if claimed else None


async def note_refreshed(services: Services, post: Post) -> None:
    async with services.database.writing() as db:
        await queries.save_post(db, replace(post, retry_at=None, refusals=0))


async def note_edit_refused(services: Services, post: Post) -> None:
    refusals = post.refusals + 1
    later = services.calendar.now() + clock.wait_after_refusals(refusals)
    async with services.database.writing() as db:
        await queries.save_post(db, replace(post, retry_at=later, refusals=refusals))


async def note_left(services: Services, server_id: int, player_id: int) -> None:
    """Take someone off a server's boards and posts, until they use the bot there again."""
    month = services.calendar.last_closed_month()
    was_champion = player_id in await leaderboards.champion_ids(services, server_id, month)
    async with services.database.writing() as db:
        await servers.remove_member(db, server_id, player_id)
        # Old ones too: if they delete their data later, nothing will lead to this server.
        await outdate_server(db, server_id)
        if was_champion:
            await servers.note_champion_left(db, server_id, month)


async def outdate_server(db: Connection, server_id: int) -> None:
    """Have all of a server's posts rewritten, where their words have changed."""
    await queries.outdate_posts_in(db, [server_id])


async def outdate_todays_post(services: Services, db: Connection, server_id: int) -> None:
    await queries.outdate(db, [(server_id, services.calendar.today())])


async def forget_old_posts(services: Services) -> None:
    async with services.database.writing() as db:
        await queries.forget_posts(db, before=services.calendar.today() - MEMBERSHIP)


async def forget_player(services: Services, db: Connection, player_id: int) -> None:
    """Before a player is deleted, have their posts rewritten and their crowns passed on."""
    await queries.outdate_posts_naming(db, player_id)
    await servers.reconsider_roles_of(db, player_id)


async def forget_absent(db: Connection, seen_before: date) -> None:
    """Before members who have long been away are forgotten, have their posts rewritten."""
    await queries.outdate_posts_naming_absent(db, seen_before)
