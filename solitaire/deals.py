"""Numbered deals. A number gives the same cards as in PySolFC, in every release."""

import random
import re
from collections.abc import Callable

from solitaire.cards import RANKS, Card, Suit
from solitaire.errors import InvalidDeal
from solitaire.layout import Layout
from solitaire.moves import COLUMNS
from solitaire.pasted import without_markup
from solitaire.phrases import Phrase
from solitaire.position import Position

LAST_DEAL = 10**20
_LAST_SMALL_DEAL = 31_999
_DEALT = 4 * len(COLUMNS)
_SUIT_ORDER = (Suit.CLUBS, Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS)
_FRESH_DECKS = tuple(Card(rank, suit) for suit in _SUIT_ORDER for rank in RANKS) * 2
_RANGE = Phrase("Deals are numbered from 1 to {last}.", last=LAST_DEAL)
_WHOLE_NUMBER = Phrase.sentences(Phrase("A deal is a whole number, such as 31999."), _RANGE)
_PASTED_NUMBER = re.compile(
    r"""[#\s]*+
    # Words in any language, such as "Deal" or "Donne n°". A lone letter may be a mistyped digit.
    (?: (?!ms[\W\d_]) (?: [^\W\d_]{2,}+ \.? | n° | n\.o ) \s*+ ){0,3}
    [#:\s]*+ (?P<ms>ms)? [#\s_'‘’]*+
    (?P<digits> \d+ (?:[-‐‑‒–—−ー\s,._'’]+\d+)* ) [#\s,._'’]*""",
    re.IGNORECASE | re.VERBOSE,
)


def deal(number: int) -> Position:
    """The opening position of a deal, with the first stock card on the waste."""
    if not 1 <= number <= LAST_DEAL:
        raise InvalidDeal(_RANGE)
    cards, pick = list(_FRESH_DECKS), _picker(number)
    for last in range(len(cards) - 1, 0, -1):
        other = pick(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    cards.reverse()
    columns = tuple(tuple(cards[column : _DEALT : len(COLUMNS)]) for column in COLUMNS)
    stock = tuple(cards[_DEALT + 1 :])
    return Position(Layout(columns, (cards[_DEALT],), (0,) * 8, len(stock)), stock)


def read_deal_number(text: str) -> int:
    """A number as people paste it: `#1,234`, `1-234`, `Deal 1234` and `ms1234` are all 1234."""
    text = " ".join(without_markup(text).split())
    if re.search("puzzle", text, re.IGNORECASE):
        raise InvalidDeal("That is a puzzle's number, and the deal with it has other cards.")
    pasted = _PASTED_NUMBER.fullmatch(text)
    if not pasted or _has_fraction(pasted["digits"]):
        raise InvalidDeal(_WHOLE_NUMBER)
    digits = re.sub(r"\D", "", pasted["digits"]).lstrip("0") or "0"
    if len(digits) > len(str(LAST_DEAL)) or not 1 <= int(digits) <= LAST_DEAL:
        raise InvalidDeal(_RANGE)
    number = int(digits)
    if pasted["ms"] and number > _LAST_SMALL_DEAL:
        raise InvalidDeal(
            "From ms{first} on, PySolFC's ms numbers are another shuffle, which isn't dealt "
            "here. Without the ms, {number} is a deal, but with different cards.",
            first=str(_LAST_SMALL_DEAL + 1),
            number=str(number),
        )
    return number


def _has_fraction(digits: str) -> bool:
    """Whether a last dot or comma is a decimal point, as in `1.5`, and doesn't group digits."""
    last = re.search(r"([.,]) ?\d+$", digits)
    if not last or digits.count(last[1]) > 1:
        return False
    return not re.fullmatch(r"(?!0+\D)\d{1,3}(?:\.|, ?)\d{3}|\d{5}[.,]\d{5}", digits)


def _picker(number: int) -> Callable[[int], int]:
    """Return the deal's random generator, which gives a whole number below a bound."""
    if number > _LAST_SMALL_DEAL:
        # Of all the generator's methods, only random() is promised never to change.
        fraction = random.Random(number).random
        return lambda bound: int(bound * fraction())

    state = number

    def pick(bound: int) -> int:
        nonlocal state
        state = (214_013 * state + 2_531_011) % 2**31
        return (state >> 16) % bound

    return pick
