"""Reads a date as people type it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from bot.clock import DAY

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

_DAYS_AGO = {"tomorrow": -1, "today": 0, "yesterday": 1, "day before yesterday": 2}
_FILLERS = {"st", "nd", "rd", "th", "of", "the", "on", "last", "年", "日"}
_MONTH_SIGN = "月"
"""In Japanese and Chinese dates it follows the month's number."""
_WORD = re.compile(r"\d{1,8}|[^\W\d_]+")
_SHORTEST_NAME = 3
_CENTURY = 2000


def readings(typed: str, today: date) -> list[date]:
    """Return every day that the text could mean, the nearest to today first.

    Without a year, a date is its latest occurrence. If this year's is yet to come, it is that too.
    """
    match _words(typed):
        case words if (phrase := " ".join(words)) in _DAYS_AGO:
            return [today - _DAYS_AGO[phrase] * DAY]
        case [count, "day" | "days", "ago"] if count.isdecimal() and int(count) < today.toordinal():
            return [today - int(count) * DAY]
        case [word] if (weekday := _place(word, _WEEKDAYS)) is not None:
            return [today - ((today.weekday() - weekday - 1) % len(_WEEKDAYS) + 1) * DAY]
        case words:
            weekdays = {_place(word, _WEEKDAYS) for word in words} - {None}
            days = _dates([word for word in words if _place(word, _WEEKDAYS) is None], today)
            fitting = {day for day in days if weekdays <= {day.weekday()}}
            return sorted(fitting, key=lambda day: (abs(day - today), day))


def begins(typed: str, day: date, today: date) -> bool:
    """Say whether the text could be the start of a way to write this day."""
    words = _words(typed)
    if day.isoformat().startswith("-".join(words)):
        return True
    names = [_WEEKDAYS[day.weekday()], _MONTHS[day.month - 1]]
    names += [str(day.day), f"{day:%d}", str(day.month), f"{day:%m}"]
    if day == today - DAY:
        names.append("yesterday")
    if len(words) > 2:  # Any earlier, a 2 would fit every day by its year.
        names.append(str(day.year))
    return all(any(name.startswith(word) for name in names) for word in words)


def _words(typed: str) -> list[str]:
    words = _WORD.findall(unicodedata.normalize("NFKC", typed).casefold())
    return [word for word in words if word not in _FILLERS]


def _place(word: str, names: Sequence[str]) -> int | None:
    """Return the index of the name that a word is, or is short for."""
    fitting = (index for index, name in enumerate(names) if name.startswith(word))
    return next(fitting, None) if len(word) >= _SHORTEST_NAME else None


def _dates(words: list[str], today: date) -> Iterator[date]:
    for year, month, day in _orders(words, today):
        if year is None:
            years = [today.year] + [today.year - 1] * ((month, day) > (today.month, today.day))
        else:
            years = [year + _CENTURY if year < 100 else year]
        for each in years:
            with suppress(ValueError):
                yield date(each, month, day)


def _orders(words: list[str], today: date) -> list[tuple[int | None, int, int]]:
    """Return each way to read the words as a year, if they have one, a month and a day."""
    numbers = [int(word) for word in words if word.isdecimal()]
    names = [word for word in words if not word.isdecimal()]
    if len(names) == 1 and (index := _place(names[0], _MONTHS)) is not None:
        match numbers:
            case [day]:
                return [(None, index + 1, day)]
            case [year, day] if year >= _CENTURY:
                return [(year, index + 1, day)]
            case [day, year]:
                return [(year, index + 1, day)]
    if names not in ([], [_MONTH_SIGN]):
        return []
    month_first = bool(names)
    match numbers:
        case [digits] if digits >= _CENTURY * 10_000:
            return [(digits // 10_000, digits // 100 % 100, digits % 100)]
        case [day] if not month_first:
            month = today if day <= today.day else today.replace(day=1) - DAY
            return [(month.year, month.month, day)]
        case [month_number, day] if month_first:
            return [(None, month_number, day)]
        case [one, other]:
            return [(None, one, other), (None, other, one)]
        case [year, month_number, day] if year >= _CENTURY or month_first:
            return [(year, month_number, day)]
        case [one, other, year]:
            return [(year, one, other), (year, other, one)]
    return []
