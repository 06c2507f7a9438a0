"""Turns a message's signs into words, for the spoken display.

A screen reader says ♦ as "black diamond". Every message to such a player passes through here, so a
screen can write 7♦ as it does for everyone.
"""

import re

from bot.languages import _, in_context, plural, say
from solitaire.cards import DECK, Card, Suit
from solitaire.phrases import Phrase

_SUITS = {
    # Translators: For screen readers. Each suit is in the form that "{rank} of {suit}" needs.
    Suit.SPADES: Phrase.in_context("suit", "spades"),
    Suit.HEARTS: Phrase.in_context("suit", "hearts"),
    Suit.CLUBS: Phrase.in_context("suit", "clubs"),
    Suit.DIAMONDS: Phrase.in_context("suit", "diamonds"),
}
_RANKS = {
    1: Phrase.in_context("rank", "ace"),
    11: Phrase.in_context("rank", "jack"),
    12: Phrase.in_context("rank", "queen"),
    13: Phrase.in_context("rank", "king"),
}
_SIGN_LABELS = {
    # Translators: For screen readers, in place of a button that is only a sign. Use a word.
    "↩": Phrase.in_context("spoken", "Undo"),
    "»": Phrase.in_context("spoken", "Skip"),
    "◀": Phrase.in_context("spoken", "Previous"),
    "▶": Phrase.in_context("spoken", "Next"),
}
_CARDS = {str(card): card for card in DECK}
_SYMBOLS = {suit.symbol: name for suit, name in _SUITS.items()}
_SIGN = re.compile(
    r"""(?P<code> ```.*?``` | `[^`]*` )
    | (?P<card> (?:10|[2-9AJQK])[♠♥♣♦] ) (?:×(?P<run>\d+))?
    | (?P<suit> [♠♥♣♦] )
    | (?P<stars> ⭐+ )
    | (?P<up> \ ?↑ )
    | → (?P<column> \d+ ) \b (?![♠♥♣♦])
    | (?P<dot> \ ·\  )
    | [💡⚠⏱🏆◀▶🔥⛳🤝] \ufe0f? \ ?""",
    re.VERBOSE | re.DOTALL,
)


def aloud(text: str) -> str:
    """Put signs into words, and drop mere ornaments. Typed moves in code marks stay as they are."""
    text = text.replace("\ufe0e", "")
    return say(_SIGN_LABELS[text]) if text in _SIGN_LABELS else _SIGN.sub(_in_words, text)


def rank_aloud(rank: int) -> str:
    return say(_RANKS.get(rank, rank))


def _in_words(sign: re.Match[str]) -> str:
    match sign.lastgroup:
        case "card":
            return _card(_CARDS[sign["card"]])
        case "run":
            # Translators: For screen readers. {card} is the highest of the run.
            return _(
                "run of {length} from {card}", length=sign["run"], card=_card(_CARDS[sign["card"]])
            )
        case "suit":
            return say(_SYMBOLS[sign["suit"]])
        case "stars":
            return plural("{count} star", "{count} stars", count=len(sign["stars"]))
        case "up":
            # Translators: For screen readers, in place of ↑.
            return " " + in_context("spoken", "up")
        case "column":
            return _("Column {column}", column=sign["column"])
        case "dot":
            return ", "
    return sign["code"] or ""


def _card(card: Card) -> str:
    # Translators: A card, for screen readers, as in "7 of hearts" or "queen of clubs".
    return _("{rank} of {suit}", rank=rank_aloud(card.rank), suit=_SUITS[card.suit])
