"""A server's daily post: when it is due, what it says, and that there are never two."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from bot.play.calendar import DAY, month_span
from bot.play.house import House
from bot.play.standings import MEMBERSHIP, Row, Standings, of_daily, standings
from bot.store import announcements
from bot.store.records import Announcement, Board, Post

REFRESH_INTERVAL = timedelta(minutes=1)
MOST_FAILURES = 3
"""After so many days of refused posts, a server's announcement rests until it is set again."""


@dataclass(frozen=True)
class Bulletin:
    """What a post says."""

    day: date
    closes_at: datetime
    standings: Standings
    closed_day: date
    closed: Standings
    month: date | None
    champions: tuple[Row, ...]


async def find(house: House, server_id: int) -> Announcement | None:
    async with house.database.reading() as db:
        return await announcements.find(db, server_id)


async def arrange(house: House, wish: Announcement) -> None:
    async with house.database.writing() as db:
        earlier = await announcements.find(db, wish.server_id)
        await announcements.save(db, replace(wish, crowned=earlier.crowned if earlier else None))


async def cancel(house: House, server_id: int) -> None:
    async with house.database.writing() as db:
        await announcements.remove(db, server_id)


async def next_post_at(house: House, announcement: Announcement) -> datetime:
    calendar = house.calendar
    today = calendar.today()
    async with house.database.reading() as db:
        posted = await announcements.has_post(db, announcement.server_id, today)
    return max(calendar.now(), calendar.at(today + DAY if posted else today, announcement.hour))


async def due(house: House) -> list[Announcement]:
    """Those whose hour has passed with no post today, as after the bot was down."""
    now = house.calendar.local_now()
    async with house.database.reading() as db:
        return await announcements.due(db, now.date(), now.hour, MOST_FAILURES)


async def claim(house: House, announcement: Announcement) -> tuple[Post, Bulletin] | None:
    """Record today's post before it is sent. Only the first process to ask gets it."""
    now, month = house.calendar.local_now(), house.calendar.last_closed_month()
    if now.hour < announcement.hour:
        return None  # Midnight has passed since it fell due.
    crowns = None if announcement.crowned == month else month
    post = Post(announcement.server_id, now.date(), announcement.channel_id, now, crowns)
    news = await bulletin(house, post)
    async with house.database.writing() as db:
        return (post, news) if await announcements.claim_post(db, post) else None


async def note_sent(house: House, post: Post) -> None:
    async with house.database.writing() as db:
        await announcements.save_post(db, post)
        if found := await announcements.find(db, post.server_id):
            crowned = post.crowns or found.crowned
            await announcements.save(db, replace(found, failures=0, crowned=crowned))


async def note_never_sent(house: House, post: Post) -> None:
    """Give up a claim, when it is certain that Discord never got the post."""
    async with house.database.writing() as db:
        await announcements.release_post(db, post)


async def note_refused(house: House, post: Post, *, for_good: bool) -> None:
    async with house.database.writing() as db:
        found = await announcements.find(db, post.server_id)
        if found and found.channel_id == post.channel_id:
            failures = MOST_FAILURES if for_good else found.failures + 1
            await announcements.save(db, replace(found, failures=failures))


async def outdated(house: House) -> list[Post]:
    calendar = house.calendar
    closed = calendar.last_closed_day()
    async with house.database.reading() as db:
        return await announcements.outdated(
            db,
            refreshed_by=calendar.now() - REFRESH_INTERVAL,
            since_day=closed,
            closed_at=calendar.closes_at(closed),
        )


async def claim_refresh(house: House, post: Post) -> Bulletin | None:
    """Record a refresh before it is made. Only the first process to ask gets it."""
    async with house.database.writing() as db:
        claimed = await announcements.claim_refresh(db, post, house.calendar.now())
    return await bulletin(house, post) if claimed else None


async def note_refreshed(house: House, post: Post) -> None:
    async with house.database.writing() as db:
        await announcements.save_post(db, post)


async def forget_old_posts(house: House) -> None:
    async with house.database.writing() as db:
        await announcements.forget_posts(db, before=house.calendar.today() - MEMBERSHIP)


async def bulletin(house: House, post: Post) -> Bulletin:
    closed_day = min(post.day - DAY, house.calendar.last_closed_day())
    champions: tuple[Row, ...] = ()
    if post.crowns:
        month = await standings(house, Board.DAILY, month_span(post.crowns), post.server_id)
        champions = tuple(row for row in month.rows if row.place == 1 and row.entry.score)
    return Bulletin(
        day=post.day,
        closes_at=house.calendar.closes_at(post.day),
        standings=await of_daily(house, post.day, post.server_id),
        closed_day=closed_day,
        closed=await of_daily(house, closed_day, post.server_id),
        month=post.crowns,
        champions=champions,
    )
