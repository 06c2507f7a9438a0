"""Decides when a server's daily post is due and in which language, and sees that it goes once."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from bot.clock import DAY, GRACE, Calendar
from bot.features.daily_post import outdating, queries
from bot.features.daily_post.content import PostContent, content_of
from bot.features.leaderboards import service as leaderboards
from bot.games.services import Services
from bot.languages import Language
from bot.store import jobs, servers
from bot.store.records.jobs import Job, Work
from bot.store.records.servers import MOST_FAILURES, Announcement, Post

RESEND_WITHIN = timedelta(minutes=2)
"""Of the first try. Discord drops a repeat of a message's nonce only for "a few minutes"."""
_LAST_HOUR = timedelta(hours=1)


class Schedule(NamedTuple):
    """Where a server's daily post stands."""

    announcement: Announcement | None
    """How it was last set, even if it is now off."""
    todays: Post | None
    due_at: datetime | None
    """When the next is due, which may have passed."""


async def schedule_of(services: Services, server_id: int) -> Schedule:
    async with services.database.reading() as db:
        found = await queries.find(db, server_id)
        todays = await queries.find_post(db, server_id, services.calendar.today())
    if found is None or not found.active:
        return Schedule(found, todays, None)
    return Schedule(found, todays, _next_at(services.calendar, found, posted=todays is not None))


async def arrange(services: Services, announcement: Announcement) -> None:
    """Store a server's settings, and have its post tried afresh. No champion is crowned twice."""
    due_at = _next_at(services.calendar, announcement, posted=False)
    async with services.database.writing() as db:
        await queries.save(db, announcement)
        await jobs.drop(db, _job(announcement))  # And with it any wait after a failure.
        await jobs.mark(db, [_job(announcement)], due_at)


async def set_language(
    services: Services, server_id: int, language: Language | None, *, unless_chosen: bool = False
) -> None:
    """Set the language of a server's posts and other public messages. None is Discord's."""
    async with services.database.writing() as db:
        if not (unless_chosen and await servers.language(db, server_id)):
            await outdating.outdate_latest(services, db, server_id)
            await servers.set_language(db, server_id, language.catalogue if language else None)
    services.languages.forget(server_id)


async def schedule_all(services: Services) -> None:
    """Give every server its next post. The time zone may have changed while the bot was down."""
    calendar = services.calendar
    async with services.database.writing() as db:
        by_time: dict[datetime, list[Job]] = {}
        for announcement, posted in await queries.all_announcements(db, calendar.today()):
            if announcement.active:
                due_at = _next_at(calendar, announcement, posted=posted)
                by_time.setdefault(due_at, []).append(_job(announcement))
        for due_at, its_jobs in sorted(by_time.items()):
            await jobs.mark(db, its_jobs, due_at)


def next_closing(calendar: Calendar, post: Post) -> datetime | None:
    """Return when the next of the two days that a post tells of will close, if one is open."""
    closings = map(calendar.closes_at, (post.day - DAY, post.day))
    return next((it for it in closings if it > calendar.now()), None)


async def claim(
    services: Services, schedule: Schedule, *, ping: bool
) -> tuple[Post, PostContent] | None:
    """Record today's post before it is sent, if it is due. Only the first to ask gets it."""
    (announcement, todays, _), calendar = schedule, services.calendar
    now, month = calendar.now(), calendar.last_closed_month()
    if not announcement or _next_at(calendar, announcement, posted=bool(todays)) > now:
        return None
    post = Post(
        announcement.server_id,
        calendar.day_of(now),
        announcement.channel_id,
        first_tried_at=now,
        crowns=None if month == announcement.crowned else month,
        role_id=announcement.role_id if ping else None,
        role_unusable=announcement.role_id is not None and not ping,
    )
    content = await content_of(services, post)  # First, so that the two minutes go to sending.
    async with services.database.writing() as db:
        unchanged = await queries.find(db, post.server_id) == announcement
        return (post, content) if unchanged and await queries.add_post(db, post) else None


async def unconfirmed(services: Services, announcement: Announcement) -> Post | None:
    """Return a post that may not have gone out, if it can still be sent again safely."""
    since = services.calendar.now() - RESEND_WITHIN
    async with services.database.reading() as db:
        return await queries.unconfirmed(db, announcement.server_id, announcement.channel_id, since)


async def note_sent(services: Services, post: Post, message_id: int, digest: str = "") -> None:
    """Record that Discord has confirmed a post. Only now do its champions count as crowned."""
    crowned = {"crowned": post.crowns} if post.crowns else {}
    async with services.database.writing() as db:
        await queries.change(db, post.server_id, failures=0, **crowned)
        await queries.change_post(db, post, message_id=message_id, digest=digest)
        await outdating.outdate_latest(services, db, post.server_id)


async def note_refused(services: Services, post: Post, *, for_good: bool) -> None:
    """Count a refusal, and drop the post's record: it can go out today if the cause is mended."""
    async with services.database.writing() as db:
        found = await queries.find(db, post.server_id)
        if found and found.channel_id == post.channel_id:
            failures = MOST_FAILURES if for_good else found.failures + 1
            await queries.change(db, post.server_id, failures=failures, refused_on=post.day)
        await queries.delete_post(db, post)


async def note_left(services: Services, server_id: int, player_id: int) -> None:
    """Take someone off a server's boards and posts, until they use the bot there again."""
    month = services.calendar.last_closed_month()
    was_champion = player_id in await leaderboards.champion_ids(services, server_id, month)
    async with services.database.writing() as db:
        await servers.remove_member(db, server_id, player_id)
        # Old ones too: if they delete their data later, nothing will lead to this server.
        await outdating.outdate_all(services, db, server_id)
        if was_champion:
            await servers.note_champion_left(db, server_id, month)


def _job(announcement: Announcement) -> Job:
    server_id = announcement.server_id
    return Job(Work.POST, str(server_id), server_id, announcement.channel_id)


def _next_at(calendar: Calendar, announcement: Announcement, *, posted: bool) -> datetime:
    today = calendar.today()
    day = today + DAY if posted or announcement.refused_on == today else today
    return _due_at(calendar, day, announcement.hour)


def _due_at(calendar: Calendar, day: date, hour: int) -> datetime:
    """Return when a day's post is due: at its hour, or in the last hour of a shorter day."""
    return min(calendar.at(day, hour), calendar.closes_at(day) - GRACE - _LAST_HOUR)
