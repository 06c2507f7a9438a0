"""The clock, and the days, weeks and months of the host's time zone."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

Clock = Callable[[], datetime]

DAY = timedelta(days=1)
GRACE = timedelta(hours=1)
"""How long after its day a daily can still be finished."""
ALL_TIME = "all"


def system_clock() -> datetime:
    return datetime.now(UTC)


class Period(StrEnum):
    ALL = "all"
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    LAST_MONTH = "last-month"


@dataclass(frozen=True)
class Calendar:
    zone: ZoneInfo
    now: Clock = system_clock

    def local_now(self) -> datetime:
        return self.now().astimezone(self.zone)

    def today(self) -> date:
        return self.local_now().date()

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def at(self, day: date, hour: int = 0) -> datetime:
        """When an hour begins, in UTC, so that adding to it is safe across a change of clocks."""
        return datetime.combine(day, time(hour), self.zone).astimezone(UTC)

    def closes_at(self, day: date) -> datetime:
        return self.at(day + DAY) + GRACE

    def last_closed_day(self) -> date:
        yesterday = self.today() - DAY
        return yesterday if self.closes_at(yesterday) <= self.now() else yesterday - DAY

    def last_closed_month(self) -> date:
        """The first day of the latest month whose dailies have all closed."""
        return month_before(self.last_closed_day() + DAY)

    def span(self, period: Period) -> str:
        """The name under which a period's scores are kept just now."""
        today = self.today()
        return {
            Period.ALL: ALL_TIME,
            Period.TODAY: day_span(today),
            Period.YESTERDAY: day_span(today - DAY),
            Period.WEEK: week_span(today),
            Period.MONTH: month_span(today),
            Period.LAST_MONTH: month_span(month_before(today)),
        }[period]


def month_before(day: date) -> date:
    return (day.replace(day=1) - DAY).replace(day=1)


def day_span(day: date) -> str:
    return day.isoformat()


def week_span(day: date) -> str:
    return f"{day:%G-W%V}"


def month_span(day: date) -> str:
    return f"{day:%Y-%m}"


def spans_holding(day: date) -> tuple[str, ...]:
    return ALL_TIME, month_span(day), week_span(day), day_span(day)
