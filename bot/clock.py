"""The time, and the days, weeks and months of the host's time zone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from time import monotonic
from zoneinfo import ZoneInfo

Clock = Callable[[], datetime]

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)
"""How long after midnight a day's games can still be finished."""
ALL_TIME = "all"


_SHORTEST_DAY = timedelta(hours=6)
"""A change of time zone can shorten a day, but not skip it."""
_MOST_AHEAD = timedelta(seconds=30)


class DiscordClock:
    """Discord's time, counted on from the last time that Discord gave.

    The host's own date is used only until the first answer from Discord, which is to the login.
    """

    def __init__(self) -> None:
        self._given: tuple[datetime, float] | None = None

    def __call__(self) -> datetime:
        if (given := self._given) is None:  # Read once, because other threads ask too.
            return system_clock()
        moment, ticks = given
        return moment + timedelta(seconds=monotonic() - ticks)

    def note_past(self, moment: datetime) -> None:
        """Note a time that has passed, perhaps long ago, such as when an interaction was made."""
        if self._given is None or moment > self():
            self._given = moment, monotonic()

    def note_present(self, moment: datetime) -> None:
        """Note the time of an answer that has just arrived. Only this can set the clock back."""
        if self() - moment > _MOST_AHEAD:
            self._given = None
        self.note_past(moment)


class Period(StrEnum):
    ALL = "all"
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    LAST_MONTH = "last-month"


@dataclass(frozen=True)
class Calendar:
    """A day ends at the zone's midnight, unless its closing time was stored under another zone."""

    zone: ZoneInfo
    now: Clock
    closings: dict[date, datetime] = field(default_factory=dict)
    """The stored closing times, which every day that has begun has."""

    def today(self) -> date:
        return self.day_of(self.now())

    def day_of(self, moment: datetime) -> date:
        day = moment.astimezone(self.zone).date() + 2 * DAY  # No two zones are further apart.
        while moment < self.closes_at(day - DAY) - GRACE:
            day -= DAY
        return day

    def at(self, day: date, hour: int = 0) -> datetime:
        """Return when an hour begins. It is in UTC, so adding to it is safe when clocks change."""
        return datetime.combine(day, time(hour), self.zone).astimezone(UTC)

    def closes_at(self, day: date) -> datetime:
        if stored := self.closings.get(day):
            return stored
        usual, before = self.at(day + DAY) + GRACE, self.closings.get(day - DAY)
        return max(usual, before + _SHORTEST_DAY) if before else usual

    def last_closed_day(self) -> date:
        yesterday = self.today() - DAY
        return yesterday if self.closes_at(yesterday) <= self.now() else yesterday - DAY

    def last_closed_month(self) -> date:
        """Return the first day of the latest month whose days have all closed."""
        return month_before(self.last_closed_day() + DAY)

    def span(self, period: Period) -> str:
        """Return the name under which a period's scores are kept just now."""
        today = self.today()
        return {
            Period.ALL: ALL_TIME,
            Period.TODAY: day_span(today),
            Period.YESTERDAY: day_span(today - DAY),
            Period.WEEK: week_span(today),
            Period.MONTH: month_span(today),
            Period.LAST_MONTH: month_span(month_before(today)),
        }[period]


def system_clock() -> datetime:
    return datetime.now(UTC)


def month_before(day: date) -> date:
    return (day.replace(day=1) - DAY).replace(day=1)


def day_from_ordinal(ordinal: int) -> date:
    """Return the day that a button names, or the nearest day that there is."""
    return date.fromordinal(min(max(ordinal, 1), date.max.toordinal()))


def day_span(day: date) -> str:
    return day.isoformat()


def week_span(day: date) -> str:
    return f"{day:%G-W%V}"


def month_span(day: date) -> str:
    return f"{day:%Y-%m}"


def spans_holding(day: date) -> tuple[str, ...]:
    return ALL_TIME, month_span(day), week_span(day), day_span(day)
