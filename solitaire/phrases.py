"""Text for players, which reads as English and can be put into another language later.

>>> Phrase("There are {cards} cards.", cards=1040)
'There are 1,040 cards.'

A phrase is a whole sentence with named places. A place may hold text, a card, a number, a date,
a list or another phrase. A number that names something, such as a deal's, is given as text.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple, Self

BUTTON = "button"
"""The context of a button's label, which must be short."""
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Wording(NamedTuple):
    """What a catalogue of translations is asked for."""

    text: str
    plural: str | None = None
    context: str | None = None
    """Tells apart two uses of the same English, which another language may word differently."""


class English:
    """Fills in wordings. Another language overrides the parts that differ."""

    def fill(self, wording: Wording, values: Mapping[str, object]) -> str:
        count = values.get("count")
        template = self.template(wording, count if isinstance(count, int) else 1)
        return template.format_map({name: self.say(value) for name, value in values.items()})

    def say(self, value: object) -> str:
        """Write a phrase, or anything else that a place may hold."""
        match value:
            case Phrase() if value.wording:
                return self.fill(value.wording, value.values)
            case Phrase():
                return self._in_a_row(value.parts)
            case int():
                return self.number(value)
            case date():
                return self.short_date(value)
            case list():
                return self.listed([self.say(item) for item in value])
        return str(value)

    def template(self, wording: Wording, count: int) -> str:
        return wording.plural if wording.plural and count != 1 else wording.text

    def number(self, number: float, decimals: int = 0) -> str:
        return f"{number:,.{decimals}f}" if isinstance(number, float) else f"{number:,}"

    def short_date(self, day: date) -> str:
        return f"{day.day} {_MONTHS[day.month - 1]}"

    def listed(self, items: Sequence[str]) -> str:
        return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)

    def _in_a_row(self, parts: Sequence[str]) -> str:
        # A full-width stop has its space built in.
        said = (self.say(part) for part in parts)
        return "".join(it if it.endswith(tuple("。！？")) else f"{it} " for it in said).rstrip()


ENGLISH = English()


class Phrase(str):
    """English text that remembers its wording and its values. It can be pickled.

    Whatever is made from it with `+`, an f-string or a method of `str` is only English.
    """

    wording: Wording | None = None
    values: Mapping[str, object]
    parts: tuple[str, ...] = ()
    """The sentences, if it is made of several. It then has no wording of its own."""

    def __new__(cls, text: str, /, **values: object) -> Self:
        return cls.of(Wording(text), values)

    @classmethod
    def plural(cls, one: str, many: str, /, *, count: int, **values: object) -> Self:
        return cls.of(Wording(one, many), {"count": count, **values})

    @classmethod
    def in_context(cls, context: str, text: str, /, **values: object) -> Self:
        return cls.of(Wording(text, context=context), values)

    @classmethod
    def button_label(cls, text: str, /, **values: object) -> Self:
        return cls.of(Wording(text, context=BUTTON), values)

    @classmethod
    def sentences(cls, *parts: str | None) -> Self:
        """Put whole sentences one after another, leaving out any that is None or empty."""
        kept = tuple(filter(None, parts))
        phrase = str.__new__(cls, " ".join(kept))
        phrase.parts = kept
        return phrase

    @classmethod
    def of(cls, wording: Wording, values: Mapping[str, object]) -> Self:
        """Make a phrase of words that are marked for translation elsewhere."""
        phrase = str.__new__(cls, ENGLISH.fill(wording, values))
        phrase.wording, phrase.values = wording, values
        return phrase

    def __reduce__(self) -> tuple[object, ...]:
        if self.wording:
            return self.of, (self.wording, self.values)
        return self.sentences, self.parts
