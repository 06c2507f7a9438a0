"""What a server's daily post says."""

from calendar import MONDAY
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime

from bot.clock import DAY, day_span, month_span, week_span
from bot.features.daily.choosing import Preview, preview
from bot.features.leaderboards import service as leaderboards
from bot.features.leaderboards.service import DAYS_BOARDS, Standings
from bot.games import streaks
from bot.games.services import Services
from bot.kinds import Kind
from bot.store import days
from bot.store.records.games import Board, Entry
from bot.store.records.servers import Post
from bot.store.streaks import days_played_in


@dataclass(frozen=True)
class Results:
    """How a server did in the games of one day."""

    day: date
    puzzle: Standings
    game: Standings


@dataclass(frozen=True)
class PostContent:
    closes_at: datetime
    over: bool
    """Whether the post's own day has closed."""
    puzzle: Preview | None
    today: Results
    recap: Results
    """The last day before the post's own that has closed."""
    has_answer: bool
    """Whether the day before the post's own had a puzzle, and has closed."""
    month: date | None
    champions: Mapping[Board, list[Entry]]
    role_unusable: bool
    streak: int
    """The server's, as it stood on the post's own day."""
    last_week: Mapping[Board, list[Entry]]
    """On a Monday, once Sunday has closed, the best of that week on each board that has any."""


async def content_of(services: Services, post: Post) -> PostContent:
    yesterday, last_closed = post.day - DAY, services.calendar.last_closed_day()
    recap = await _results(services, post.server_id, min(yesterday, last_closed))
    async with services.database.reading() as db:
        has_answer = recap.day == yesterday and bool(await days.game_of(db, Kind.PUZZLE, yesterday))
        played = await days_played_in(db, post.server_id)
        streak = await streaks.length_on(db, played, post.day, services.calendar)
    last_week = {}
    if post.day.weekday() == MONDAY and recap.day == yesterday:
        week = week_span(yesterday)
        last_week = await leaderboards.leaders(services, post.server_id, DAYS_BOARDS, week)
    return PostContent(
        closes_at=services.calendar.closes_at(post.day),
        over=post.day <= last_closed,
        puzzle=await preview(services, post.day) if post.with_puzzle else None,
        today=await _results(services, post.server_id, post.day),
        recap=recap,
        has_answer=has_answer,
        month=post.crowns,
        champions=await champions_on(services, post),
        role_unusable=post.role_unusable,
        streak=streak,
        last_week=last_week,
    )


async def champions_on(services: Services, post: Post) -> dict[Board, list[Entry]]:
    """Return the champions whom a post names, by the rule under which it was first sent."""
    if post.crowns is None:
        return {}
    if post.two_crowns:
        return await leaderboards.champions(services, post.server_id, post.crowns)
    return await leaderboards.leaders(
        services, post.server_id, [Board.DAILY], month_span(post.crowns)
    )


async def _results(services: Services, server_id: int, day: date) -> Results:
    span = day_span(day)
    boards = [await leaderboards.standings(services, it, span, server_id) for it in DAYS_BOARDS]
    return Results(day, *boards)
