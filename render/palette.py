"""The one set of colour indices that every picture is painted in.

An ink is an index into the palette. Sprites hold inks, not colours. A deck or an ending only
changes the colour of each ink, so one set of sprites serves them all.
"""

from enum import IntEnum, auto
from functools import cache

from render.scene import Deck, Ending


class Ink(IntEnum):
    CLEAR = 0
    BACKGROUND = auto()
    TRAY = auto()
    SHADOW = auto()
    EDGE = auto()
    FAINT = auto()
    MUTED = auto()
    WHITE = auto()
    GOLD = auto()
    DARK_RED = auto()
    HINT = auto()
    LIGHT_BLUE = auto()
    LIGHT_GREEN = auto()
    SPADE = auto()
    HEART = auto()
    CLUB = auto()
    DIAMOND = auto()
    SPADE_PAPER = auto()
    HEART_PAPER = auto()
    CLUB_PAPER = auto()
    DIAMOND_PAPER = auto()
    REVERSED = auto()
    """The print of a card that is filled with its suit's colour."""
    PLAYED = auto()
    GREEN_BUTTON = auto()
    BLUE_BUTTON = auto()


SUIT_INKS = (Ink.SPADE, Ink.HEART, Ink.CLUB, Ink.DIAMOND)
PAPERS = (Ink.SPADE_PAPER, Ink.HEART_PAPER, Ink.CLUB_PAPER, Ink.DIAMOND_PAPER)

_SHADES = 4
"""Shades between two inks. More would make edges no smoother to the eye, and files larger."""

_BLENDS = (
    *(
        (Ink.BACKGROUND, ink)
        for ink in (Ink.TRAY, Ink.FAINT, Ink.MUTED, Ink.WHITE, Ink.GOLD, Ink.HINT)
    ),
    *((Ink.TRAY, ink) for ink in (Ink.FAINT, Ink.MUTED, Ink.WHITE, Ink.GOLD, Ink.HINT)),
    *((Ink.SHADOW, ink) for ink in (Ink.GOLD, Ink.HINT)),
    *((Ink.EDGE, ink) for ink in (Ink.WHITE, Ink.HINT, *PAPERS)),
    *((Ink.DARK_RED, ink) for ink in (Ink.WHITE, Ink.GOLD)),
    *zip(PAPERS, SUIT_INKS, strict=True),
    *((ink, Ink.GOLD) for ink in SUIT_INKS),
    *(
        (behind, ink)
        for behind in (Ink.BACKGROUND, Ink.TRAY)
        for ink in (Ink.LIGHT_BLUE, Ink.LIGHT_GREEN)
    ),
    *((behind, Ink.PLAYED) for behind in (Ink.BACKGROUND, Ink.TRAY, Ink.SHADOW)),
    *((Ink.WHITE, ink) for ink in (Ink.GREEN_BUTTON, Ink.BLUE_BUTTON)),
    *((ink, Ink.REVERSED) for ink in SUIT_INKS),
)
"""The inks that may meet at a smooth edge."""

_COLOURS = {
    Ink.CLEAR: "000000",
    Ink.BACKGROUND: "14604a",
    Ink.TRAY: "0c4435",
    Ink.SHADOW: "0a2f26",
    Ink.EDGE: "62776f",
    Ink.FAINT: "2f8068",
    Ink.MUTED: "a3d2bf",
    Ink.WHITE: "fffdf6",
    Ink.GOLD: "ffc94a",
    Ink.DARK_RED: "8a1c33",
    Ink.HINT: "f566ff",
    Ink.LIGHT_BLUE: "9ccfff",
    Ink.LIGHT_GREEN: "35a07d",
    Ink.SPADE: "000000",
    Ink.HEART: "c81400",
    Ink.CLUB: "007a70",
    Ink.DIAMOND: "3030e8",
    Ink.SPADE_PAPER: "fbf8f0",
    Ink.HEART_PAPER: "fff3ee",
    Ink.CLUB_PAPER: "effcf7",
    Ink.DIAMOND_PAPER: "f0f3ff",
    Ink.REVERSED: "ffffff",
    Ink.PLAYED: "ff8c28",
    Ink.GREEN_BUTTON: "008545",
    Ink.BLUE_BUTTON: "5865f2",
}
"""The suits are chosen to stay apart with protanopia and deuteranopia too."""
_CLASSIC = {
    Ink.CLUB: _COLOURS[Ink.SPADE],
    Ink.DIAMOND: _COLOURS[Ink.HEART],
    **dict.fromkeys(PAPERS, _COLOURS[Ink.SPADE_PAPER]),
}
_LOST = {
    Ink.BACKGROUND: "3a414b",
    Ink.TRAY: "292e36",
    Ink.SHADOW: "1b1f25",
    Ink.FAINT: "59626f",
    Ink.MUTED: "b7bfcb",
}
_WON = {
    Ink.BACKGROUND: "33206b",
    Ink.TRAY: "261655",
    Ink.SHADOW: "170c38",
    Ink.FAINT: "57409f",
    Ink.MUTED: "cdbff5",
}


@cache
def palette(deck: Deck = Deck.FOUR_COLOUR, ending: Ending | None = None) -> bytes:
    """The red, green and blue of every index: the inks, then the shades of each blend."""
    colours = [rgb(ink, deck, ending) for ink in Ink]
    shades = [
        _mix(colours[first], colours[second], step / (_SHADES + 1))
        for first, second in _BLENDS
        for step in range(1, _SHADES + 1)
    ]
    return b"".join(colours + shades)


def rgb(ink: Ink, deck: Deck = Deck.FOUR_COLOUR, ending: Ending | None = None) -> bytes:
    """The red, green and blue of an ink."""
    codes = _COLOURS | (_CLASSIC if deck == Deck.CLASSIC else {})
    if ending:
        codes |= _WON if ending == Ending.WON else _LOST
    return bytes.fromhex(codes[ink])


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
        index
        for ink, paper in zip(SUIT_INKS, PAPERS, strict=True)
        for index in (*blend(ink, paper)[half_or_more], *blend(Ink.REVERSED, ink)[half_or_more])
    }
    return tuple(255 * (index in printed) for index in range(256))


def _mix(first: bytes, second: bytes, share: float) -> bytes:
    return bytes(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
