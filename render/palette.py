"""The one set of colour indices that every picture is painted in.

Sprites hold inks, not colours. A deck or an ending only changes what each ink looks like, so one
set of sprites serves them all.
"""

from enum import IntEnum, auto
from functools import cache

from render.scene import Deck, Ending
from solitaire.cards import Suit


class Ink(IntEnum):
    CLEAR = 0
    FELT = auto()
    TRAY = auto()
    SHADOW = auto()
    EDGE = auto()
    FAINT = auto()
    MUTED = auto()
    CHALK = auto()
    GOLD = auto()
    WINE = auto()
    HINT = auto()
    SKY = auto()
    JADE = auto()
    SPADE = auto()
    HEART = auto()
    CLUB = auto()
    DIAMOND = auto()
    SPADE_PAPER = auto()
    HEART_PAPER = auto()
    CLUB_PAPER = auto()
    DIAMOND_PAPER = auto()
    PLAYED = auto()
    GREEN_BUTTON = auto()
    BLUE_BUTTON = auto()
    GREY_BUTTON = auto()


SUIT_INKS = (Ink.SPADE, Ink.HEART, Ink.CLUB, Ink.DIAMOND)
PAPERS = (Ink.SPADE_PAPER, Ink.HEART_PAPER, Ink.CLUB_PAPER, Ink.DIAMOND_PAPER)

_SHADES = 4
"""Shades between two inks. More would make edges no smoother to the eye, and files larger."""

_BLENDS = (
    *((Ink.FELT, ink) for ink in (Ink.TRAY, Ink.FAINT, Ink.MUTED, Ink.CHALK, Ink.GOLD, Ink.HINT)),
    *((Ink.TRAY, ink) for ink in (Ink.FAINT, Ink.MUTED, Ink.CHALK, Ink.GOLD, Ink.HINT)),
    *((Ink.SHADOW, ink) for ink in (Ink.GOLD, Ink.HINT)),
    *((Ink.EDGE, ink) for ink in (Ink.CHALK, Ink.HINT, *PAPERS)),
    *((Ink.WINE, ink) for ink in (Ink.CHALK, Ink.GOLD)),
    *((PAPERS[suit], SUIT_INKS[suit]) for suit in Suit),
    *((ink, Ink.GOLD) for ink in SUIT_INKS),
    *((ground, ink) for ground in (Ink.FELT, Ink.TRAY) for ink in (Ink.SKY, Ink.JADE)),
    *((ground, Ink.PLAYED) for ground in (Ink.FELT, Ink.TRAY, Ink.SHADOW)),
    *((Ink.CHALK, ink) for ink in (Ink.GREEN_BUTTON, Ink.BLUE_BUTTON, Ink.GREY_BUTTON)),
)
"""The inks that may meet at a smooth edge."""

_COLOURS = {
    Ink.CLEAR: "000000",
    Ink.FELT: "14604a",
    Ink.TRAY: "0c4435",
    Ink.SHADOW: "0a2f26",
    Ink.EDGE: "62776f",
    Ink.FAINT: "2f8068",
    Ink.MUTED: "a3d2bf",
    Ink.CHALK: "fffdf6",
    Ink.GOLD: "ffc94a",
    Ink.WINE: "8a1c33",
    Ink.HINT: "f566ff",
    Ink.SKY: "9ccfff",
    Ink.JADE: "35a07d",
    Ink.SPADE: "1b1d26",
    Ink.HEART: "cf1730",
    Ink.CLUB: "0b7d38",
    Ink.DIAMOND: "1559d1",
    Ink.SPADE_PAPER: "fbf8f0",
    Ink.HEART_PAPER: "fff0ec",
    Ink.CLUB_PAPER: "eefae8",
    Ink.DIAMOND_PAPER: "ebf4ff",
    Ink.PLAYED: "ff6a1f",
    Ink.GREEN_BUTTON: "008545",
    Ink.BLUE_BUTTON: "5865f2",
    Ink.GREY_BUTTON: "4e5058",
}
_CLASSIC = {
    Ink.CLUB: _COLOURS[Ink.SPADE],
    Ink.DIAMOND: _COLOURS[Ink.HEART],
    **dict.fromkeys(PAPERS, _COLOURS[Ink.SPADE_PAPER]),
}
_LOST = {
    Ink.FELT: "3a414b",
    Ink.TRAY: "292e36",
    Ink.SHADOW: "1b1f25",
    Ink.FAINT: "59626f",
    Ink.MUTED: "b7bfcb",
}
_WON = {
    Ink.FELT: "33206b",
    Ink.TRAY: "261655",
    Ink.SHADOW: "170c38",
    Ink.FAINT: "57409f",
    Ink.MUTED: "cdbff5",
}


@cache
def palette(deck: Deck = Deck.FOUR_COLOUR, ending: Ending | None = None) -> bytes:
    """The red, green and blue of every index: the inks, then the shades of each blend."""
    codes = _COLOURS | (_CLASSIC if deck == Deck.CLASSIC else {})
    if ending:
        codes |= _WON if ending == Ending.WON else _LOST
    colours = [bytes.fromhex(codes[ink]) for ink in Ink]
    shades = [
        _mix(colours[first], colours[second], step / (_SHADES + 1))
        for first, second in _BLENDS
        for step in range(1, _SHADES + 1)
    ]
    return b"".join(colours + shades)


@cache
def blend(ink: Ink, on: Ink) -> tuple[int, ...]:
    """The index for each coverage, 0 to 255, of one ink on another. No coverage is clear."""
    listed = (on, ink) if (on, ink) in _BLENDS else (ink, on)
    first = len(Ink) + _SHADES * _BLENDS.index(listed)
    shades = range(first, first + _SHADES)
    ramp = (Ink.CLEAR, *(shades if listed == (on, ink) else reversed(shades)), ink)
    return tuple(ramp[round(coverage / 255 * (_SHADES + 1))] for coverage in range(256))


@cache
def card_print() -> tuple[int, ...]:
    """A table that maps the indices of what is printed on cards to 255, and all others to 0."""
    half_or_more = slice(128, None)
    printed = {
        index for suit in Suit for index in blend(SUIT_INKS[suit], PAPERS[suit])[half_or_more]
    }
    return tuple(255 * (index in printed) for index in range(256))


def _mix(first: bytes, second: bytes, share: float) -> bytes:
    return bytes(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
