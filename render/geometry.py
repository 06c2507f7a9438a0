"""Where everything lies on the table. Nothing here paints."""

from enum import IntEnum, auto
from typing import NamedTuple

from render.box import Box, Point, Size
from solitaire.cards import Card, Pile, Suit
from solitaire.layout import Layout, top_run
from solitaire.moves import COLUMNS, STOCK, WASTE, Place

CANVAS = Size(1100, 860)
MARGIN = 14

CARD = Size(100, 134)
STUB = Size(CARD.width, 52)
FOUNDATION_CARD = Size(70, 92)
BURIED_CARD = Size(45, 65)
STRIP = 46
"""How much of a covered card shows in a column."""
SLIM_STRIP = 22

_HEADER_TOP = 14
_TWIN_PITCH = 74
_SUIT_PITCH = 156
_FOUNDATIONS_LEFT = CANVAS.width - MARGIN - 3 * _SUIT_PITCH - _TWIN_PITCH - FOUNDATION_CARD.width
_HEADER_BOTTOM = _HEADER_TOP + FOUNDATION_CARD.height
_SCOREBOARD_GAP = 24
SCOREBOARD = Box(MARGIN, _HEADER_TOP, _FOUNDATIONS_LEFT - _SCOREBOARD_GAP, _HEADER_BOTTOM)

_TRAY_TOP = _HEADER_BOTTOM + MARGIN
_TRAY_PADDING = 8
_CAPTION_Y = _TRAY_TOP + 16
_PILES_TOP = _TRAY_TOP + 34
STOCK_BOX = CARD.at(MARGIN, _PILES_TOP)
WASTE_BOX = CARD.at(STOCK_BOX.right + 2 * _TRAY_PADDING, _PILES_TOP)
_BURIED_LEFT = WASTE_BOX.right + 16
_BURIED_PITCH = 40
_BURIED_PER_ROW = 21
_BURIED_ROW_PITCH = CARD.height - BURIED_CARD.height
_ROWS_BESIDE_WASTE = 2
BURIED_CAPTION: Point = (_BURIED_LEFT, _CAPTION_Y)

_COLUMN_PITCH = 108
_NUMBERS_HEIGHT = 48
_NUMBER_DROP = 23
_BOTTOM_MARGIN = 6

_RIBBON_HEIGHT = 60
RIBBON = Box(0, CANVAS.height - _RIBBON_HEIGHT, CANVAS.width, CANVAS.height)
_NAME = Size(720, 36)
NAME = _NAME.at((CANVAS.width - _NAME.width) // 2, RIBBON.top)
PLAQUE = Box(0, _TRAY_TOP, CANVAS.width, CANVAS.height)


class Cut(IntEnum):
    """The forms that a card takes."""

    WHOLE = auto()
    STRIP = auto()
    """Covered by the next card of its column."""
    SLIM = auto()
    """Covered, and squeezed to make room."""
    STUB = auto()
    """Exposed, and shortened to make room."""
    FOUNDATION = auto()
    BURIED = auto()
    """In the waste, under its left neighbour."""


class Placed(NamedTuple):
    card: Card
    cut: Cut
    box: Box
    """The part that shows."""


class Plan(NamedTuple):
    """The places of one layout's cards. Piles are listed with the most deeply buried card first."""

    tray: Box
    piles: dict[Place, list[Placed]]
    foundations: list[Placed]

    @property
    def lowest(self) -> int:
        """How far down the longest column reaches."""
        return max(self.exposed(place).bottom for place in COLUMNS)

    def base(self, place: Place) -> Box:
        """Where the first card of the stock, the waste or a column lies."""
        if place in COLUMNS:
            return _column_base(place, self.tray)
        return STOCK_BOX if place == STOCK else WASTE_BOX

    def exposed(self, place: Place) -> Box:
        """The exposed card of a pile, or its empty place."""
        pile = self.piles.get(place)
        return pile[-1].box if pile else self.base(place)


def plan(layout: Layout, *, ended: bool = False) -> Plan:
    """Lay out the cards, leaving room for a ribbon if the game has ended."""
    tray = _tray(len(layout.waste) - 1)
    floor = (RIBBON.top if ended else CANVAS.height) - _BOTTOM_MARGIN
    piles = {
        place: _column(cards, _column_base(place, tray), floor)
        for place, cards in enumerate(layout.columns)
    }
    piles[WASTE] = _waste(layout.waste)
    foundations = [
        Placed(Card(rank, foundation_suit(index)), Cut.FOUNDATION, foundation_box(index))
        for index, rank in enumerate(layout.foundations)
        if rank
    ]
    return Plan(tray, piles, foundations)


def foundation_suit(index: int) -> Suit:
    return Suit(index // 2)


def foundation_box(index: int) -> Box:
    suit, twin = divmod(index, 2)
    left = _FOUNDATIONS_LEFT + suit * _SUIT_PITCH + twin * _TWIN_PITCH
    return FOUNDATION_CARD.at(left, _HEADER_TOP)


def label_centre(place: Place, tray: Box) -> Point:
    """Where a column's number goes, or the name of the stock or the waste."""
    if place in COLUMNS:
        return _column_base(place, tray).centre[0], tray.bottom + _NUMBER_DROP
    return (STOCK_BOX if place == STOCK else WASTE_BOX).centre[0], _CAPTION_Y


def _tray(buried: int) -> Box:
    rows = max(_ROWS_BESIDE_WASTE, -(-buried // _BURIED_PER_ROW))
    bottom = _PILES_TOP + (rows - 1) * _BURIED_ROW_PITCH + BURIED_CARD.height + _TRAY_PADDING
    return Box(
        WASTE_BOX.left - _TRAY_PADDING, _TRAY_TOP, CANVAS.width - MARGIN + _TRAY_PADDING, bottom
    )


def _waste(cards: Pile) -> list[Placed]:
    """The buried cards read like lines of text, starting beside the top card with the next one."""
    placed = [Placed(card, Cut.WHOLE, WASTE_BOX) for card in cards[-1:]]
    for depth, card in enumerate(reversed(cards[:-1])):
        row, along = divmod(depth, _BURIED_PER_ROW)
        left, top = _BURIED_LEFT + along * _BURIED_PITCH, _PILES_TOP + row * _BURIED_ROW_PITCH
        box = Box(left, top, left + _BURIED_PITCH, top + BURIED_CARD.height)
        placed.append(Placed(card, Cut.BURIED, box))
    return placed[::-1]


def _column_base(place: Place, tray: Box) -> Box:
    return CARD.at(MARGIN + place * _COLUMN_PITCH, tray.bottom + _NUMBERS_HEIGHT)


_HEIGHTS = {Cut.WHOLE: CARD.height, Cut.STRIP: STRIP, Cut.SLIM: SLIM_STRIP, Cut.STUB: STUB.height}


def _column(cards: Pile, base: Box, floor: int) -> list[Placed]:
    placed, top = [], base.top
    for card, cut in zip(cards, _cuts(cards, floor - top), strict=True):
        placed.append(
            Placed(card, cut, Box(base.left, top, base.right, top := top + _HEIGHTS[cut]))
        )
    return placed


def _cuts(cards: Pile, room: int) -> list[Cut]:
    """Fit a column into its room, giving up first what tells the player least.

    That is the middle of its suited run, the exposed card's picture, the head of the run, and
    last the cards that were dealt there.
    """
    if not cards:
        return []
    covered = len(cards) - 1
    cuts = [Cut.STRIP] * covered + [Cut.WHOLE]
    excess = covered * STRIP + CARD.height - room
    if excess <= 0:
        return cuts
    saving = STRIP - SLIM_STRIP
    middle = range(len(cards) - len(top_run(cards)) + 1, covered)
    if excess > len(middle) * saving:
        cuts[-1] = Cut.STUB
        excess -= CARD.height - STUB.height
    for index in (*middle, *reversed(range(min(middle.start, covered)))):
        if excess > 0:
            cuts[index] = Cut.SLIM
            excess -= saving
    return cuts
