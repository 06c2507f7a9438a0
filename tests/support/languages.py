"""A made-up language that marks each word that it translates, and a search for the other words.

speak_marked(monkeypatch)
assert unmarked_words(payload, names=["Ann"]) == []
"""

import re

from bot import languages

MARK = "¤"
"""It is in the pictures' font, and in no message."""
_LETTERS = r"[^\W\d_]+(?:['’][^\W\d_]+)*"
_SHOWN = {"content", "label", "placeholder", "title", "description", "text", "name", "value"}
_NOT_WORDS = re.compile(
    r"""```.*?``` | `[^`]*` | <[^<>\s]+> | \w+://[^\s)]+ | /[a-z-]+(?:\ \w+:\w*)*  # Markup.
    | [⁰¹²³⁴⁵⁶⁷⁸⁹]+[AJQK]?                                                         # Columns.
    | \b[AJQK](?=[♠♥♣♦]) | (?<=[♠♥♣♦\ufe0e])(?:\ (?:[AJQK]|\d+)\b)+               # Cards.
    | \b(?:[wW]-?(?:\d+|f)|\d+-?f|[2-9ajqk][shcd]|10[shcd]|d+|W)\b                # Typed moves.
    | \b[2-9ATJQK][SHCD](?:[ -]f)?\b
    | Forty\ Thieves""",
    re.VERBOSE | re.DOTALL,
)


def _mark(text):
    """Mark each word, and each {place} not at all."""
    return re.sub(rf"(\{{\w+\}}|`[^`]*`)|{_LETTERS}", lambda it: it[1] or it[0] + MARK, text)


class Marked(languages.Language):
    def template(self, wording, count):
        return _mark(super().template(wording, count))

    def number(self, number, decimals=0):
        return super().number(number, decimals).replace(",", "’")

    def listed(self, items):
        return f" and{MARK} ".join(items)

    def short_date(self, day):
        return _mark(super().short_date(day))

    def long_date(self, day):
        return _mark(super().long_date(day))

    def month_name(self, day):
        return _mark(super().month_name(day))

    def month_and_year(self, day):
        return _mark(super().month_and_year(day))

    def weekday_name(self, day):
        return _mark(super().weekday_name(day))


MARKED = Marked("marked")


def speak_marked(monkeypatch):
    """Give the marked language to everyone whom Discord calls American, as SimCord does."""
    for code in ("en_US", MARKED.code):
        monkeypatch.setitem(languages.LANGUAGES, code, MARKED)


def unmarked_words(payload, names=()):
    """List what a text or a payload shows untranslated. `names` are the players' own words.

    A language's own name needs no translation. A number with English commas counts as a word.
    """
    found = []
    names = [*names, *(it.name for it in languages.LANGUAGES.values())]
    for text in texts_in(payload):
        text = re.sub(r"[\\\u200b]", "", text)
        for name in names:
            text = re.sub(rf"(?<!\w){re.escape(name)}(?![\w{MARK}])", " ", text)
        text = _NOT_WORDS.sub(" ", re.sub(rf"{_LETTERS}{MARK}", " ", text))
        found += re.findall(rf"{_LETTERS}|\d+(?:,\d{{3}})+", text)
    return found


def texts_in(payload):
    """Yield each text that a payload shows."""
    if isinstance(payload, str):
        yield payload
    elif isinstance(payload, dict):
        for key, value in payload.items():
            # An embed's field shows its value. A menu's option and a form's box send theirs back.
            shown = key in _SHOWN and (key != "value" or "name" in payload)
            if key != "emoji" and (shown or not isinstance(value, str)):
                yield from texts_in(value)
    elif isinstance(payload, list | tuple):
        for item in payload:
            yield from texts_in(item)
