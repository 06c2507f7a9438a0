"""Reads a date as people type it, in their own language or in English."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache

from bot.clock import DAY
from bot.languages import ENGLISH, Language, current
from solitaire.phrases import Phrase

# Translators: What a player would type to choose a day. So are the other typed dates.
YESTERDAY = Phrase.in_context("typed date", "yesterday")
_DAYS_AGO = {
    -1: Phrase.in_context("typed date", "tomorrow"),
    0: Phrase.in_context("typed date", "today"),
    1: YESTERDAY,
    2: Phrase.in_context("typed date", "day before yesterday"),
}
# Translators: Never shown. List your own language's small words that may be skipped in a typed
# date, as in "on the 9th of March" and "last Monday", with spaces between them.
_FILLERS = Phrase.in_context("typed date", "st nd rd th of the on last")
# Translators: Never shown. From Monday on, list the ways to type each weekday other than its name
# or its first three letters or more. Put a comma between days, and / between the ways for one day.
_WEEKDAYS = Phrase.in_context("typed date", "Mo, Tu, We/Weds, Thu, Fr, Sa, Su")
_YEAR_OR_DAY_SIGN = re.compile(r"(?<=\d)\s*[年日](?!曜)")
_MONTH_SIGN = re.compile(r"(?<=\d)\s*月(?!曜)")
"""In Japanese dates these follow numbers. Elsewhere, 日 is Sunday and 月 is Monday."""
_MONTH = "M"
"""The word for a month's sign. Every typed word is in lower case."""
_WORD = re.compile(r"\d{1,8}|[^\W\d_]+")
_SHORTEST_NAME = 3
_CENTURY = 2000
_WEEK = 7

_Names = Sequence[set[str]]
"""For each month or each weekday, the ways to write it."""


def with_year(day: date) -> Phrase:
    # Translators: A short date and its year, as in "9 Mar 2026".
    return Phrase("{day} {year}", day=day, year=str(day.year))


def readings(typed: str, today: date) -> list[date]:
    """Return every day that the text could mean, the nearest to today first.

    Without a year, a date is its latest occurrence. If this year's is yet to come, it is that too.
    """
    days = _reader(current()).read(typed, today) or _reader(ENGLISH).read(typed, today)
    return sorted(days, key=lambda day: (abs(day - today), day))


def begins(typed: str, day: date, today: date) -> bool:
    """Say whether the text could be the start of a way to write this day."""
    return any(_reader(language).begins(typed, day, today) for language in {current(), ENGLISH})


class _Reader:
    """Reads one language. It learns the names of months and weekdays from how that writes dates."""

    def __init__(self, language: Language) -> None:
        forms = (language.month_name, language.long_date, language.short_date)
        firsts = (date(_CENTURY, month, 1) for month in range(1, 13))
        week = (date.fromisocalendar(_CENTURY, 1, day + 1) for day in range(_WEEK))
        months = [{word for form in forms for word in _letters(form(day))} for day in firsts]
        weekdays = [set(_letters(language.weekday_name(day))) for day in week]
        # A word that several dates share names none of them, like the "de" of "9 de marzo".
        self._joints = _repeated(months) | _repeated(weekdays)
        self._months = [names - self._joints for names in months]
        self._weekdays = [names - self._joints for names in weekdays]
        self._fillers = {*_split(language.say(_FILLERS)), *self._joints} - {_MONTH}
        self._weekday_ways = {
            " ".join(_split(way)): min(names)
            for ways, names in zip(language.say(_WEEKDAYS).split(","), self._weekdays, strict=False)
            for way in ways.split("/")
        }
        self._days_ago = {ago: self._words(language.say(it)) for ago, it in _DAYS_AGO.items()}
        # These three counts bring out every plural form.
        # Translators: What a player would type to choose a day.
        counted = (Phrase.plural("{count} day ago", "{count} days ago", count=n) for n in (1, 2, 5))
        self._counted = [_parted(self._words(language.say(it)))[1] for it in counted]

    def read(self, typed: str, today: date) -> set[date]:
        words = [it for it in self._with_weekday_named(typed) if it not in self._fillers]
        if agos := [ago for ago, known in self._days_ago.items() if words and words == known]:
            return {today - agos[0] * DAY}
        match _parted(words):
            case [count], names if names and names in self._counted and count < today.toordinal():
                return {today - count * DAY}
            case [], [name] if (weekday := _place(name, self._weekdays)) is not None:
                return {today - ((today.weekday() - weekday - 1) % _WEEK + 1) * DAY}
        # "mar" is both March and Tuesday in Spanish, so a word is a weekday only if it must be.
        return set(_dates(words, self._months, today)) or {
            day
            for index, word in enumerate(words)
            if (weekday := _place(word, self._weekdays)) is not None
            for day in _dates(words[:index] + words[index + 1 :], self._months, today)
            if day.weekday() == weekday
        }

    def begins(self, typed: str, day: date, today: date) -> bool:
        words, year = self._words(typed), str(day.year)
        if day.isoformat().startswith("-".join(words)):
            return True
        names = [*self._weekdays[day.weekday()], *self._months[day.month - 1]]
        names += [str(day.day), f"{day:%d}", str(day.month), f"{day:%m}"]
        if day == today - DAY:
            names += self._days_ago[1]
        if len(words) > 1:
            names += self._joints
        if len(words) > 2 or year in words:  # Any earlier, a 2 would fit every day by its year.
            names.append(year)
        return all(any(name.startswith(word) for name in names) for word in words)

    def _with_weekday_named(self, typed: str) -> list[str]:
        """Return the words, with a weekday's name in place of such as "2ª feira" or "чт"."""
        text = f" {' '.join(_split(typed))} "
        for way, name in self._weekday_ways.items():
            text = text.replace(f" {way} ", f" {name} ")
        return text.split()

    def _words(self, text: str) -> list[str]:
        return [word for word in _split(text) if word not in self._fillers]


_reader = cache(_Reader)


def _split(text: str) -> list[str]:
    """Return the words and numbers, without capitals or accents."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(it for it in letters if not unicodedata.combining(it))
    return _WORD.findall(_YEAR_OR_DAY_SIGN.sub(" ", _MONTH_SIGN.sub(f" {_MONTH} ", plain)))


def _parted(words: list[str]) -> tuple[list[int], list[str]]:
    """Return the numbers, and then the other words."""
    return [int(it) for it in words if it.isdecimal()], [it for it in words if not it.isdecimal()]


def _letters(text: str) -> list[str]:
    return _parted(_split(text))[1]


def _repeated(names: _Names) -> set[str]:
    counts = Counter(word for words in names for word in words)
    return {word for word, count in counts.items() if count > 1}


def _place(word: str, names: _Names) -> int | None:
    """Return the index of the one name that a word is, or is short for."""
    fitting = [index for index, ways in enumerate(names) if any(it.startswith(word) for it in ways)]
    # A Japanese letter says as much as two others.
    length = sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in word)
    return fitting[0] if len(fitting) == 1 and length >= _SHORTEST_NAME else None


def _dates(words: list[str], months: _Names, today: date) -> Iterator[date]:
    for year, month, day in _orders(words, months, today):
        if year is None:
            years = [today.year] + [today.year - 1] * ((month, day) > (today.month, today.day))
        else:
            years = [year + _CENTURY if year < 100 else year]
        for each in years:
            with suppress(ValueError):
                yield date(each, month, day)


def _orders(words: list[str], months: _Names, today: date) -> list[tuple[int | None, int, int]]:
    """Return each way to read the words as a year, if they have one, a month and a day."""
    numbers, names = _parted(words)
    if len(names) == 1 and (index := _place(names[0], months)) is not None:
        match numbers:
            case [day]:
                return [(None, index + 1, day)]
            case [year, day] if year >= _CENTURY:
                return [(year, index + 1, day)]
            case [day, year]:
                return [(year, index + 1, day)]
    if names not in ([], [_MONTH]):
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
        case [month_number, day, year] if month_first and year >= _CENTURY:
            return [(year, month_number, day)]
        case [year, month_number, day] if year >= _CENTURY or month_first:
            return [(year, month_number, day)]
        case [one, other, year]:
            return [(year, one, other), (year, other, one)]
    return []
