"""Reads a line of moves as people type it, without looking at any position."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import islice
from string import ascii_lowercase
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.errors import InvalidMove
from solitaire.moves import FOUNDATION, STOCK, WASTE, Place
from solitaire.pasted import without_decoration
from solitaire.phrases import Phrase

LONGEST_LINE = 2_000
_LONGEST_QUOTE = 30


class Anywhere(Enum):
    """Destinations that the position decides."""

    EMPTY_COLUMN = "the first empty column"
    FITTING = "a foundation if the card can go up, or else a card"


class Label(NamedTuple):
    """A card with its pile or its run's length, as on a button: `3: 7♥`, `J♠×3` or `8♥ (2)`."""

    card: Card
    place: Place | None = None
    cards: int = 1
    """The length of the run that it heads."""


Source = Place | Card | Label
Target = Place | Card | Label | Anywhere


class Instruction(NamedTuple):
    """One move as it was typed. A pile may be named by its exposed card."""

    source: Source
    target: Target
    text: str


_SUIT_SIGNS = {"S": "♠♤", "H": "♥♡❤", "C": "♣♧", "D": "♦♢"}
_SUIT_CODES = {sign: code for code, signs in _SUIT_SIGNS.items() for sign in code + signs}
_SIGN = f"[{''.join(_SUIT_SIGNS.values())}]"

# These match a word in lower case, with its spaces taken out.
_CARD = f"(?:10|[2-9atjqk])(?:[shcd]|{_SIGN})"
_NUMBER = "(?:10|[1-9])"
_COLUMN = f"(?:col(?:umn)?)?{_NUMBER}"
_WASTE = "w|waste"
_UP = "f|up|[↑⬆]|(?:the|a)?foundation"
_EMPTY = "e|(?:the|an)?empty(?:column)?"
_LENGTH = "[×x✕✖]"
_SOURCE = f"(?:(?:{_NUMBER}|{_WASTE}):)?{_CARD}(?:{_LENGTH}[0-9]{{1,2}})?|{_COLUMN}|{_WASTE}"
_TARGET = rf"{_CARD}(?:\({_NUMBER}\))?|{_COLUMN}|emptycolumn{_NUMBER}|{_UP}|{_EMPTY}"
_ARROW = "[-‐‑‒–—―−ー=>→⇒⟶➔➜➡⮕]"
"""A dash or an arrow. On a Japanese keyboard, the hyphen's key types ー."""
_LINK = f"{_ARROW}+|to|onto|into|on"
_PAIR = f"({_SOURCE}|f)(?:{_LINK})?({_TARGET})"
_LABEL = rf"(?:(\w+):)?({_CARD})(?:{_LENGTH}(\d+))?(?:\((\d+)\))?"

_END_OF_MOVE = re.compile(r"[,;\n\r،]")
_WORD = re.compile(
    rf"""{_ARROW}+ | (?:
        \s*{_SIGN}                                  # Phones put a space before an emoji.
        | :\s* | \s*\(\d+\) | \s*{_LENGTH}\s*(?=\d) # The parts of a label.
        | col(?:umn)?\s+(?=\d) | empty\s+(?=column) | \b(?:the|an?)\s+(?=empty|foundation)
        | (?!{_ARROW})\S
    )+""",
    re.IGNORECASE | re.VERBOSE,
)
_TEN_COLUMNS = Phrase("There are ten columns, numbered 1 to 10.")
# Translators: Typed moves are the same in every language, so keep the examples as they are.
_EXAMPLES = Phrase("Moves look like 3-7, w5, 7h 8h, 3 up or d.")
# Translators: Keep "ddd" and "d, 3", which are typed moves.
_DRAW_AND_NUMBER = Phrase(
    "It could mean two things. "
    "Type ddd to draw three cards, or “d, 3” to draw and then play column 3."
)


def read_line(text: str) -> list[Instruction]:
    """Every instruction in a line, or `InvalidMove` pointing at the first unreadable part."""
    if len(text) > LONGEST_LINE:
        raise InvalidMove(
            Phrase.plural(
                "That line has {count} character, and the limit is {limit}. "
                "Nothing was played: send it in parts.",
                "That line has {count} characters, and the limit is {limit}. "
                "Nothing was played: send it in parts.",
                count=len(text),
                limit=LONGEST_LINE,
            )
        )
    text = re.sub(r"[^\S\n]+", " ", without_decoration(text))
    if item := re.search(r"^ ?(\d+\.+\s+\S+)", text, re.MULTILINE):
        raise _list_number(" ".join(item[1].split()))
    instructions = [
        instruction
        for clause in _END_OF_MOVE.split(text)
        for instruction in _read_clause(deque(_WORD.findall(clause.strip().rstrip("."))))
    ]
    if not instructions:
        raise InvalidMove(Phrase.sentences(Phrase("There is no move in that line."), _EXAMPLES))
    return instructions


def write_instructions(instructions: Sequence[Instruction]) -> str:
    """Write instructions back as a line that means the same and fits the length limit."""
    texts = [instruction.text for instruction in instructions]
    line = ", ".join(texts)
    if len(line) > LONGEST_LINE:
        line = re.sub(r"(?<=\bd),(?=d\b)", "", ",".join(texts), flags=re.IGNORECASE)
    return line


def _read_clause(words: deque[str]) -> Iterator[Instruction]:
    while words:
        word = words.popleft()
        if _is("draw", word):
            if _starts_with_count(words):
                raise _unreadable(f"{word} {words[0]}", _DRAW_AND_NUMBER)
            yield Instruction(STOCK, WASTE, word)
        elif _is("d+", word):
            yield from (Instruction(STOCK, WASTE, letter) for letter in _plain(word))
        elif words and _is(rf"{_SOURCE}|f|\d+", word) and _is(_LINK, words[0]):
            link, target = words.popleft(), words.popleft() if words else ""
            text = ("" if _is(f"{_ARROW}+", link) else " ").join((word, link, target)).strip()
            if not (_is(f"{_SOURCE}|f", word) and _is(_TARGET, target)):
                raise _unreadable(text)
            yield _instruction(word, target, text)
        elif _is(_SOURCE, word) and _starts_with_destination(words):
            target = words.popleft()
            if word.endswith("."):  # One move or two? A phone types this for a double space.
                raise _unreadable(f"{word} {target}")
            yield _instruction(word, target, f"{word} {target}")
        elif _is(_SOURCE, word):
            if words and re.fullmatch(r"\d+\.+", word):
                raise _list_number(f"{word} {words[0]}")
            yield _instruction(word, None, word)
        # As a move, 11 could never be played: it is a column that isn't there.
        elif (pair := _is(_PAIR, word)) and not _is("11", word):
            yield _instruction(pair[1], pair[2], word)
        else:
            raise _unreadable(word)


def _starts_with_destination(words: deque[str]) -> bool:
    """Whether the next word is just a destination, and not the start of a move such as `3-7`."""
    linked = len(words) > 1 and _is(_LINK, words[1])
    return bool(words and _is(_TARGET, words[0]) and not linked)


def _starts_with_count(words: deque[str]) -> bool:
    """Whether the next word is a number, and not the start of a move such as `3-7` or `3 up`."""
    if not (words and _is(r"\d+", words[0])):
        return False
    rest = deque(islice(words, 1, 3))
    goes_on = rest and (_is(_LINK, rest[0]) or _starts_with_destination(rest))
    return not (_is(_NUMBER, words[0]) and goes_on)


def _is(pattern: str, word: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, _plain(word))


def _plain(word: str) -> str:
    return "".join(word.lower().split()).rstrip(".")


def _instruction(source: str, target: str | None, text: str) -> Instruction:
    start = _meaning(source)
    assert not isinstance(start, Anywhere)
    return Instruction(start, _meaning(target) if target else Anywhere.FITTING, text)


def _meaning(word: str) -> Target:
    if _is(_UP, word):
        return FOUNDATION
    if _is(_EMPTY, word):
        return Anywhere.EMPTY_COLUMN
    if not (label := _is(_LABEL, word)):
        return _place(_plain(word))
    name, place, length = label[2].upper().replace("10", "T"), label[1] or label[4], label[3]
    card = Card.from_code(name[0] + _SUIT_CODES[name[1]])
    if place or length:
        return Label(card, _place(place) if place else None, int(length or 1))
    return card


def _place(word: str) -> Place:
    return WASTE if _is(_WASTE, word) else int(word.lstrip(ascii_lowercase)) - 1


def shortened(part: str) -> str:
    """A part of a line, short enough to stand in a message."""
    return part if len(part) <= _LONGEST_QUOTE else f"{part[:_LONGEST_QUOTE]}…"


def _unreadable(part: str, advice: Phrase | None = None) -> InvalidMove:
    advice = advice or (_TEN_COLUMNS if _names_missing_column(part) else _EXAMPLES)
    fault = Phrase("“{typed}” isn't a move, so nothing was played.", typed=shortened(part))
    return InvalidMove(Phrase.sentences(fault, advice))


def _names_missing_column(part: str) -> bool:
    """Whether a part would be a move, or a pile, if only its numbers were those of columns."""
    mended, count = re.subn(r"(?<!\d)(?!10(?!\d))(?:0|\d{2,})", "1", _plain(part))
    return bool(count and _is(f"{_SOURCE}|{_PAIR}", mended))


def _list_number(part: str) -> InvalidMove:
    return _unreadable(
        part, Phrase("The number could be a column or a list's: drop it, or its dot.")
    )
