"""The languages that the bot speaks, and the one that is being spoken now.

with speaking(for_locale("de")):
    _("{card} can't go up yet.", card=card)

There is a language for each catalogue in `locales`. Catalogues, and Babel with its data, are
loaded when they are first needed.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from solitaire.phrases import BUTTON, English, Phrase, Wording

CATALOGUES = Path(__file__).with_name("locales")
# Translators: Not "English", but the name of your own language, as its speakers write it.
_OWN_NAME = Phrase.in_context("language", "English")
_DATES_KEPT = 256
_REGIONS = {"es_419": "es"}
"""Discord's regions that write numbers in their own way, each with the catalogue that it reads."""


@dataclass(frozen=True)
class Language(English):
    """English, and the base of the others. A language can be hashed and pickled."""

    code: str = "en"
    """Such as `de` or `pt_BR`. A region with no catalogue of its own has its language's."""
    spoken: bool = False
    """Whether it is for a screen reader, so that cards and other signs are sent as words."""

    @property
    def name(self) -> str:
        return self.say(_OWN_NAME)

    @property
    def catalogue(self) -> str:
        """The code of its catalogue, which is its key in `LANGUAGES`."""
        return _REGIONS.get(self.code, self.code)

    def long_date(self, day: date) -> str:
        return f"{day.day} {day:%B %Y}"

    def month_name(self, day: date) -> str:
        return f"{day:%B}"

    def month_and_year(self, day: date) -> str:
        return f"{day:%B %Y}"

    def weekday_name(self, day: date) -> str:
        return f"{day:%A}"

    def weekday_initials(self) -> tuple[str, ...]:
        """Monday comes first."""
        return tuple("MTWTFSS")

    def first_weekday(self) -> int:
        """Return the day on which a calendar's week starts. Monday is 0."""
        return 0


class _Translated(Language):
    def template(self, wording: Wording, count: int) -> str:
        translations = _translations(CATALOGUES, self.catalogue)
        text, many, context = wording
        if many:
            return translations.ngettext(text, many, count)
        return translations.pgettext(context, text) if context else translations.gettext(text)

    def number(self, number: float, decimals: int = 0) -> str:
        return super().number(number, decimals).translate(_number_signs(self.code))

    def listed(self, items: Sequence[str]) -> str:
        from babel.lists import format_list

        return format_list(items, locale=self.code)

    def short_date(self, day: date) -> str:
        return _date_with(day, "MMMd", self.code)

    def long_date(self, day: date) -> str:
        return _date(day, "long", self.code)

    def month_name(self, day: date) -> str:
        return _date(day, "LLLL", self.code)

    def month_and_year(self, day: date) -> str:
        return _date_with(day, "yMMMM", self.code)

    def weekday_name(self, day: date) -> str:
        return _date(day, "cccc", self.code)

    def weekday_initials(self) -> tuple[str, ...]:
        from babel.dates import get_day_names

        names = get_day_names("narrow", "stand-alone", self.code)
        return tuple(names[weekday] for weekday in range(7))

    def first_weekday(self) -> int:
        from babel.core import Locale, get_global

        # It goes by the region, which for a bare language is the one where most of it is spoken.
        return Locale.parse(get_global("likely_subtags").get(self.code, self.code)).first_week_day


ENGLISH = Language()
LANGUAGES: dict[str, Language] = {ENGLISH.code: ENGLISH} | {
    path.stem: _Translated(path.stem) for path in sorted(CATALOGUES.glob("*.po"))
}
_CURRENT = ContextVar("language", default=ENGLISH)


def for_locale(locale: str | None, chosen: str | None = None) -> Language:
    """Return the language that was `chosen`, or else that of a locale such as `es-ES`, or English.

    Someone who chooses the language of their own region keeps the region's numbers.
    """
    code = (locale or "").replace("-", "_")
    if chosen and chosen != _REGIONS.get(code):
        code = chosen
    if code in _REGIONS:
        return _Translated(code)
    return LANGUAGES.get(code) or LANGUAGES.get(code.partition("_")[0], ENGLISH)


def current() -> Language:
    return _CURRENT.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Set the current language, for this task and for any task that it starts meanwhile."""
    token = _CURRENT.set(language)
    try:
        yield
    finally:
        _CURRENT.reset(token)


def say(value: object) -> str:
    """Write a phrase, a whole number, a date or a list in the current language.

    Plain text comes back as it is.
    """
    return current().say(value)


def _(text: str, /, **values: object) -> str:
    """Translate a whole sentence, and fill in its named places."""
    return current().fill(Wording(text), values)


def plural(one: str, many: str, /, *, count: int, **values: object) -> str:
    return current().fill(Wording(one, many), {"count": count, **values})


def in_context(context: str, text: str, /, **values: object) -> str:
    """Translate words whose English has more than one meaning."""
    return current().fill(Wording(text, context=context), values)


def button_label(text: str, /, **values: object) -> str:
    return current().fill(Wording(text, context=BUTTON), values)


@cache
def _translations(folder: Path, code: str) -> GNUTranslations:
    """Compile a catalogue in memory, so that no way of installing needs a step of its own."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (folder / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


@cache
def _number_signs(code: str) -> dict[int, str]:
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord(","): get_group_symbol(code), ord("."): get_decimal_symbol(code)}


def _date(day: date, pattern: str, code: str) -> str:
    from babel.dates import format_date

    return format_date(day, pattern, code)


@lru_cache(maxsize=_DATES_KEPT)
def _date_with(day: date, skeleton: str, code: str) -> str:
    """Write some of a date's parts, in the language's own order."""
    from babel.dates import format_skeleton

    return format_skeleton(skeleton, day, locale=code)
