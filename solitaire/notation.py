"""Reads a line of moves as people type it, without looking at any position."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.errors import InvalidMove
from solitaire.moves import FOUNDATION, STOCK, WASTE, Place

LONGEST_LINE = 2_000
_LONGEST_QUOTE = 30


class Anywhere(Enum):
    """Destinations that the position decides."""

    EMPTY_COLUMN = "the first empty column"
    FITTING = "a foundation if the card can go up, or else a card"


Source = Place | Card
Target = Place | Card | Anywhere


class Instruction(NamedTuple):
    """One move as it was typed. A pile may be named by its exposed card."""

    source: Source
    target: Target
    text: str


_WORDS: dict[str, Place | Anywhere] = {
    "w": WASTE,
    "waste": WASTE,
    "f": FOUNDATION,
    "up": FOUNDATION,
    "foundation": FOUNDATION,
    "e": Anywhere.EMPTY_COLUMN,
    "empty": Anywhere.EMPTY_COLUMN,
}
_SUIT_SIGNS = {"S": "♠♤", "H": "♥♡❤", "C": "♣♧", "D": "♦♢"}
_SUIT_CODES = {sign: code for code, signs in _SUIT_SIGNS.items() for sign in code + signs}
_SIGN = f"[{''.join(_SUIT_SIGNS.values())}]"
_RANK = "(?:10|[2-9atjqk])"
_PILE = f"{_RANK}(?:[shcd]|{_SIGN})|10|[1-9]"
_SOURCE = f"{_PILE}|w|waste"
_TARGET = f"{_PILE}|f|up|foundation|e|empty"
_ARROW = "[-‐‑‒–—―−=>→⇒⟶➔➜➡⮕]"
_LINK = f"{_ARROW}+|to|onto|on"
_PAIR = f"({_SOURCE}|f)(?:{_LINK})?({_TARGET})"

_END_OF_MOVE = re.compile(r"[,;\n\r、،]")
# Phones put a space before an emoji, so a rank and a suit sign are one word even across a gap.
_WORD = re.compile(rf"{_ARROW}+|(?:\s*{_SIGN}|(?!{_ARROW})\S)+")


def read_line(text: str) -> list[Instruction]:
    """Every instruction in a line, or `InvalidMove` pointing at the first unreadable part."""
    if len(text) > LONGEST_LINE:
        raise InvalidMove(
            f"That line has {len(text):,} characters, and the limit is {LONGEST_LINE:,}. "
            "Nothing was played: send it in parts."
        )
    instructions = [
        instruction
        for clause in _END_OF_MOVE.split(_tidy(text))
        for instruction in _read_clause(deque(_WORD.findall(clause.strip().rstrip("."))))
    ]
    if not instructions:
        raise InvalidMove("There is no move in that line. Type moves such as 3-7, w5, 7h up or d.")
    return instructions


def _tidy(text: str) -> str:
    """Fold wide characters, and drop the invisible marks that come with emoji and pasted text."""
    folded = unicodedata.normalize("NFKC", text)
    return "".join(char for char in folded if unicodedata.category(char) not in ("Cf", "Mn", "Me"))


def _read_clause(words: deque[str]) -> Iterator[Instruction]:
    while words:
        word = words.popleft()
        if _is("draw", word):
            yield Instruction(STOCK, WASTE, word)
        elif _is("d+", word):
            yield from (Instruction(STOCK, WASTE, letter) for letter in _plain(word))
        elif words and _is(f"{_SOURCE}|f", word) and _is(_LINK, words[0]):
            link, target = words.popleft(), words.popleft() if words else ""
            text = ("" if _is(f"{_ARROW}+", link) else " ").join((word, link, target)).strip()
            if not _is(_TARGET, target):
                raise _unreadable(text)
            yield _instruction(word, target, text)
        elif _is(_SOURCE, word) and _starts_with_destination(words):
            target = words.popleft()
            if word.endswith("."):  # One move or two? A phone types this for a double space.
                raise _unreadable(f"{word} {target}")
            yield _instruction(word, target, f"{word} {target}")
        elif _is(_SOURCE, word):
            yield _instruction(word, None, word)
        elif pair := _is(_PAIR, word):
            yield _instruction(pair[1], pair[2], word)
        else:
            raise _unreadable(word)


def _starts_with_destination(words: deque[str]) -> bool:
    """Whether the next word is just a destination, and not the start of a move such as `3-7`."""
    linked = len(words) > 1 and _is(_LINK, words[1])
    return bool(words and _is(_TARGET, words[0]) and not linked)


def _is(pattern: str, word: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, _plain(word))


def _plain(word: str) -> str:
    return "".join(word.lower().split()).rstrip(".")


def _instruction(source: str, target: str | None, text: str) -> Instruction:
    start = _meaning(source)
    assert not isinstance(start, Anywhere)
    return Instruction(start, _meaning(target) if target else Anywhere.FITTING, text)


def _meaning(word: str) -> Target:
    word = _plain(word)
    if word in _WORDS:
        return _WORDS[word]
    if word.isdigit():
        return int(word) - 1
    code = word.upper().replace("10", "T")
    return Card.from_code(code[0] + _SUIT_CODES[code[1]])


def quoted(part: str) -> str:
    """A part of a line, short enough to stand in a message."""
    return f"“{part}”" if len(part) <= _LONGEST_QUOTE else f"“{part[:_LONGEST_QUOTE]}…”"


def _unreadable(part: str) -> InvalidMove:
    return InvalidMove(
        f"{quoted(part)} isn't a move, so nothing was played. "
        "Moves look like 3-7, w5, 7h 8h, 3 up or d."
    )
