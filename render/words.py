"""Chooses the words of a picture: the language's own, or English if the fonts lack a letter."""

from dataclasses import fields, replace
from datetime import date
from functools import lru_cache
from typing import Any

from render.month import CalendarWords
from render.text import can_write
from solitaire.phrases import ENGLISH, English

_WORDS_KEPT = 512


def words(text: object, language: English) -> str:
    """Translate a phrase or a number for a picture. Plain text stays as it is."""
    said = _with_plain_spaces(language.say(text))
    return said if can_write(said) else ENGLISH.say(text)


fixed_words = lru_cache(_WORDS_KEPT)(words)
"""As `words`, but quicker for the phrases that every table has."""


def calendar_words(
    language: English, month: date, title: str, weekdays: tuple[str, ...]
) -> CalendarWords:
    """The calendar's words. A title that can't be written becomes digits, such as 2026-03."""
    title = _with_plain_spaces(title)
    english = CalendarWords(title[:1].upper() + title[1:] if can_write(title) else f"{month:%Y-%m}")
    values = {field.name: getattr(english, field.name) for field in fields(english)}
    own: dict[str, Any] = {
        name: words(value, language) for name, value in values.items() if isinstance(value, str)
    }
    if can_write("".join(weekdays)):
        own["weekdays"] = weekdays
    return replace(english, **own)


def _with_plain_spaces(text: str) -> str:
    """Replace the narrow space that groups digits in French, which the font lacks."""
    return text.replace("\u202f", " ")
