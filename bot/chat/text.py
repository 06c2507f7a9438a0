"""Small pieces of wording, and the escaping that keeps people's text from becoming markup."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import date, datetime
from functools import lru_cache

from bot.games.view import GameView
from bot.kinds import Closing, Kind
from bot.languages import _, say
from solitaire.cards import Card
from solitaire.phrases import Phrase

Namer = Callable[[str], str]
"""Turns a player's name into what a message shows of it."""

LONGEST_BLOCK = 4_000
TEXT_STYLE = "\ufe0e"
"""An invisible mark that keeps the character before it from becoming an emoji."""
LONG_NUMBER = 10**7
"""A deal's number from here up means nothing to a player, and is left out."""
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]")
# Discord links these even when escaped: @everyone, https://a.b and discord.gg/a.
_LINK_JOINT = re.compile(r"(?<=@)|(?<=\S)(?=/)")
_AFTER_SIGN = re.compile("(?<=[♠♥♣♦↩◀▶])(?![\ufe0e\ufe0f])")
_JAPANESE_LETTER = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_JAPANESE_LETTERS_IN_A_WORD = 3
"""So many are about as wide as an English word with its space."""
_LETTERS, _SMALL_LETTERS = 30, 36
"""So many fit in a line of text on a phone, and in one of small print."""
_TIME = re.compile(r"<t:\d+:\w>")
_AFTER_SLASH = re.compile("(?<=/)(?=[a-z])")
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def plain(text: str) -> str:
    """Escape text so that Discord shows it on one line, with no ping, link or formatting."""
    line = " ".join(text.split())
    return _LINK_JOINT.sub("\u200b", _MARKUP.sub(r"\\\g<0>", line))


def verbatim(text: str) -> str:
    """Put text in a code block that it can't break out of, so that it can be copied."""
    return f"```\n{text[:LONGEST_BLOCK].replace('`', 'ˋ')}\n```"


def name(text: str) -> str:
    """Escape a player's name, and keep it from reordering the figures on either side of it."""
    kept = "".join(char for char in text if unicodedata.bidirectional(char) not in _DIRECTION_MARKS)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in kept)
    escaped = _AFTER_SLASH.sub("\u200b", plain(kept))  # Or /play would become a mention.
    return f"\u2068{escaped}\u2069" if right_to_left else escaped


def nameless(_name: str) -> str:
    return _("A player")


def with_text_suits(text: str) -> str:
    """Keep suits and arrows from becoming emoji, of which ♠ and ♣ vanish on a dark theme."""
    return _AFTER_SIGN.sub(TEXT_STYLE, text)


def card_list(cards: Iterable[Card], separator: str = " ") -> str:
    return separator.join(map(str, cards))


@lru_cache
def game_title(kind: Kind, day: date) -> Phrase:
    if kind.rules.closing is Closing.AFTER_ITS_DAY:
        # Translators: A game's title, such as "Puzzle", and its day.
        return Phrase("{title} {day}", title=kind.rules.title, day=day)
    return kind.rules.title


def numbered(kind: Kind, number: int) -> Phrase:
    """Name a game's cards by their number."""
    if kind.rules.lesson:
        return Phrase("Lesson {number}", number=str(number))
    if kind.rules.puzzle:
        # Translators: Keep the number last, so that it can be pasted into a command.
        return Phrase("Puzzle {number}", number=str(number))
    # Translators: Keep the number last, so that it can be pasted into a command.
    return Phrase("Deal {number}", number=str(number))


def with_english_noun(pasted: str) -> str:
    """Turn "Rätsel 12" into "Puzzle 12", so that a puzzle's number isn't taken for a deal's."""
    for kind in (Kind.PRACTICE, Kind.PRACTICE_PUZZLE):
        sample = numbered(kind, 0)
        noun, english = say(sample).rstrip("0 #№\u00a0"), sample.rstrip("0 ")
        if noun.casefold() in pasted.casefold():
            return re.sub(re.escape(noun), english, pasted, flags=re.IGNORECASE)
    return pasted


def game_name(table: GameView) -> Phrase:
    """Name a game so that it can be told from the player's others."""
    title, number = game_title(table.kind, table.day), short_number(table)
    # Translators: A game's title, such as "Practice", and the number of its deal.
    return Phrase("{title} {number}", title=title, number=str(number)) if number else title


def short_number(table: GameView) -> int | None:
    """Return a practice game's number, if it is short enough for a person to remember."""
    short = table.kind.rules.undo and table.deal and table.deal < LONG_NUMBER
    return table.deal if short else None


def word_count(text: str) -> int:
    """Count the words and numbers of a message. A sign that stands alone is not a word.

    Japanese has no spaces, so it is counted by its letters.
    """
    spaced, letters = _JAPANESE_LETTER.subn(" ", text)
    words = sum(any(map(str.isalnum, word)) for word in spaced.split())
    return words + math.ceil(letters / _JAPANESE_LETTERS_IN_A_WORD)


def lines_on_a_phone(text: str) -> int:
    """Estimate how many lines a text takes on a phone. It errs towards too many."""
    count = 0
    for line in _TIME.sub("in 23 hours", text).replace("**", "").splitlines():
        letters = len(line.removeprefix("-# ")) + len(_JAPANESE_LETTER.findall(line))
        count += math.ceil(letters / (_SMALL_LETTERS if line.startswith("-# ") else _LETTERS))
    return count


def countdown(when: datetime) -> str:
    """Write a time that Discord shows as "in 3 hours", and keeps up to date."""
    return f"<t:{int(when.timestamp())}:R>"


def moment(when: datetime) -> str:
    """Write a countdown, and the time itself in each reader's own zone."""
    return f"{countdown(when)} (<t:{int(when.timestamp())}:t>)"
