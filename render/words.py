"""Chooses the words of a picture: the language's own, or English if the fonts lack a letter."""

from dataclasses import fields
from datetime import date

from render.month import CalendarWords
from render.text import can_write
from solitaire.phrases import ENGLISH, English, Phrase


def words(text: object, language: English) -> str:
    """Translate a phrase or a number for a picture. Plain text stays as it is."""
    said = _with_plain_spaces(language.say(text))
    return said if can_write(said) else ENGLISH.say(text)


def calendar_words(
    language: English, month: date, title: str, weekdays: tuple[str, ...]
) -> CalendarWords:
    """The calendar's words. A title that can't be written becomes digits, such as 2026-03."""
    title = _with_plain_spaces(title)
    defaults = ((field.name, field.default) for field in fields(CalendarWords))
    return CalendarWords(
        title[:1].upper() + title[1:] if can_write(title) else f"{month:%Y-%m}",
        weekdays if can_write("".join(weekdays)) else CalendarWords.weekdays,
        **{name: words(it, language) for name, it in defaults if isinstance(it, Phrase)},
    )


def _with_plain_spaces(text: str) -> str:
    """Replace the narrow space that groups digits in French, which the font lacks."""
    return text.replace("\u202f", " ")
