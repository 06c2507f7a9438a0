"""Where everything lies on the table. Nothing here paints."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from render.box import Box, Point, Size
from solitaire.cards import Card, Pile, Suit
from solitaire.layout import Layout, top_run
from solitaire.moves import COLUMNS, STOCK, WASTE, Place

TABLE_SIZE = Size(1100, 860)
MARGIN = 14

CARD = Size(100, 134)
SHORT = Size(CARD.width, 52)
FOUNDATION_CARD = Size(70, 92)
BURIED_CARD = Size(45, 65)
STRIP = 46
"""How much of a covered card shows in a column."""
SLIM_STRIP = 22
LARGE_CARD = Size(CARD.width, 150)
LARGE_SHORT = Size(CARD.width, 68)
LARGE_BURIED_CARD = Size(83, 126)
LARGE_STRIP = 64
_BELOW_SHORT = 34
"""A shortened card has no picture for a badge or an arrow to lie on, so they go below it."""

_HEADER_TOP = 14
_TWIN_PITCH = 74
_SUIT_PITCH = 156
_FOUNDATIONS_LEFT = (
    TABLE_SIZE.width - MARGIN - 3 * _SUIT_PITCH - _TWIN_PITCH - FOUNDATION_CARD.width
)
_HEADER_BOTTOM = _HEADER_TOP + FOUNDATION_CARD.height
_SCOREBOARD_GAP = 24
SCOREBOARD = Box(MARGIN, _HEADER_TOP, _FOUNDATIONS_LEFT - _SCOREBOARD_GAP, _HEADER_BOTTOM)

_TRAY_TOP = _HEADER_BOTTOM + MARGIN
_TRAY_PADDING = 8
_CAPTION_Y = _TRAY_TOP + 16
_PILES_TOP = _TRAY_TOP + 34
STOCK_BOX = CARD.at(MARGIN, _PILES_TOP)
WASTE_BOX = CARD.at(STOCK_BOX.right + 2 * _TRAY_PADDING, _PILES_TOP)
_PUZZLE_WASTE_BOX = LARGE_CARD.at(MARGIN, _PILES_TOP)
_BURIED_GAP = 16
_BURIED_OVERLAP = 5
_BURIED_ROW_PITCH = CARD.height - BURIED_CARD.height
LEGEND_END: Point = (TABLE_SIZE.width - MARGIN, _CAPTION_Y + 1)

_COLUMN_PITCH = 108
_NUMBERS_HEIGHT = 48
_NUMBER_DROP = 23
_BOTTOM_MARGIN = 6
_SHAPES_KEPT = 1_024

_RIBBON_HEIGHT = 60
RIBBON = Box(0, TABLE_SIZE.height - _RIBBON_HEIGHT, TABLE_SIZE.width, TABLE_SIZE.height)
_NAME = Size(720, 36)
NAME = _NAME.at((TABLE_SIZE.width - _NAME.width) // 2, RIBBON.top)
BANNER = Box(0, _TRAY_TOP, TABLE_SIZE.width, TABLE_SIZE.height)


class Form(IntEnum):
    """The forms that a card takes."""

    WHOLE = auto()
    STRIP = auto()
    """Covered by the next card of its column."""
    SLIM = auto()
    """Covered, and squeezed to make room."""
    SHORT = auto()
    """Exposed, and shortened to make room."""
    FOUNDATION = auto()
    BURIED = auto()
    """In the waste, under its left neighbour."""
    BAND = auto()
    """In the middle of a long run, where several cards share one strip that reads "J–5"."""
    LARGE_WHOLE = auto()
    LARGE_STRIP = auto()
    LARGE_SHORT = auto()
    LARGE_BURIED = auto()
    LARGE_BAND = auto()


BANDS = (Form.BAND, Form.LARGE_BAND)
_HEIGHTS = {
    Form.WHOLE: CARD.height,
    Form.STRIP: STRIP,
    Form.BAND: STRIP,
    Form.SLIM: SLIM_STRIP,
    Form.SHORT: SHORT.height,
    Form.LARGE_WHOLE: LARGE_CARD.height,
    Form.LARGE_STRIP: LARGE_STRIP,
    Form.LARGE_BAND: LARGE_STRIP,
    Form.LARGE_SHORT: LARGE_SHORT.height,
}


class _ColumnForms(NamedTuple):
    """The forms that a column's cards can take, in one size of print."""

    whole: Form
    strip: Form
    band: Form
    short: Form


_USUAL = _ColumnForms(Form.WHOLE, Form.STRIP, Form.BAND, Form.SHORT)
_LARGE = _ColumnForms(Form.LARGE_WHOLE, Form.LARGE_STRIP, Form.LARGE_BAND, Form.LARGE_SHORT)

_Row = tuple[Form, int]
"""One visible strip of a column: its form, and how many cards it stands for."""


class Placed(NamedTuple):
    card: Card
    form: Form
    box: Box
    """The part that shows."""


class Arrangement(NamedTuple):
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
        return STOCK_BOX if place == STOCK else waste_box(self.tray)

    def exposed(self, place: Place) -> Box:
        """The exposed card of a pile, or its empty place."""
        pile = self.piles.get(place)
        return pile[-1].box if pile else self.base(place)


def arrange(
    layout: Layout,
    *,
    ended: bool = False,
    puzzle: bool = False,
    marked: Mapping[Place, Collection[int]] | None = None,
) -> Arrangement:
    """Lay out the cards, leaving room for a ribbon if the game has ended.

    `marked` has the lengths of the runs that marks point at, whose first cards always show.
    """
    waste = _waste(layout.waste, puzzle)
    tray = _tray(_PUZZLE_WASTE_BOX if puzzle else WASTE_BOX, waste)
    sizes = (_LARGE, _USUAL) if puzzle else (_USUAL,)
    floor = (RIBBON.top if ended else TABLE_SIZE.height) - _BOTTOM_MARGIN
    marked = marked or {}
    piles = {
        place: _column(cards, _column_base(place, tray), floor, sizes, marked.get(place, ()))
        for place, cards in enumerate(layout.columns)
    }
    piles[WASTE] = waste
    foundations = [_foundation(at, rank) for at, rank in enumerate(layout.foundations) if rank]
    return Arrangement(tray, piles, foundations)


def foundation_suit(index: int) -> Suit:
    return Suit(index // 2)


@cache
def foundation_box(index: int) -> Box:
    suit, twin = divmod(index, 2)
    left = _FOUNDATIONS_LEFT + suit * _SUIT_PITCH + twin * _TWIN_PITCH
    return FOUNDATION_CARD.at(left, _HEADER_TOP)


def label_centre(place: Place, tray: Box) -> Point:
    """Where a column's number goes, or the name of the stock or the waste."""
    if place in COLUMNS:
        return _column_base(place, tray).centre[0], tray.bottom + _NUMBER_DROP
    return (STOCK_BOX if place == STOCK else waste_box(tray)).centre[0], _CAPTION_Y


def has_stock(tray: Box) -> bool:
    """A puzzle has no stock, so the tray that holds its waste starts further left."""
    return tray.left > STOCK_BOX.right


def waste_box(tray: Box) -> Box:
    return WASTE_BOX if has_stock(tray) else _PUZZLE_WASTE_BOX


def buried_caption(tray: Box) -> Point:
    return waste_box(tray).right + _BURIED_GAP, _CAPTION_Y


@cache
def _foundation(index: int, rank: int) -> Placed:
    return Placed(Card(rank, foundation_suit(index)), Form.FOUNDATION, foundation_box(index))


def _tray(top_card: Box, waste: list[Placed]) -> Box:
    bottom = max(top_card.bottom, waste[0].box.bottom if waste else 0)
    return Box(
        top_card.left - _TRAY_PADDING,
        _TRAY_TOP,
        TABLE_SIZE.width - MARGIN + _TRAY_PADDING,
        bottom + _TRAY_PADDING,
    )


def _waste(cards: Pile, puzzle: bool) -> list[Placed]:
    """Place the top card, and then the buried cards in rows beside it, the deepest last."""
    whole, top_card = (Form.LARGE_WHOLE, _PUZZLE_WASTE_BOX) if puzzle else (Form.WHOLE, WASTE_BOX)
    start = top_card.right + _BURIED_GAP
    room = TABLE_SIZE.width - MARGIN - start
    large = puzzle and (len(cards) - 1) * (LARGE_BURIED_CARD.width - _BURIED_OVERLAP) <= room
    placed = [Placed(card, whole, top_card) for card in cards[-1:]]
    for depth, card in enumerate(reversed(cards[:-1])):
        placed.append(Placed(card, *_buried(depth, start, large)))
    return placed[::-1]


@cache
def _buried(depth: int, start: int, large: bool) -> tuple[Form, Box]:
    form, size = (Form.LARGE_BURIED, LARGE_BURIED_CARD) if large else (Form.BURIED, BURIED_CARD)
    shown = Size(size.width - _BURIED_OVERLAP, size.height)
    row, along = divmod(depth, (TABLE_SIZE.width - MARGIN - start) // shown.width)
    return form, shown.at(start + along * shown.width, _PILES_TOP + row * _BURIED_ROW_PITCH)


@cache
def _column_base(place: Place, tray: Box) -> Box:
    return waste_box(tray).size.at(MARGIN + place * _COLUMN_PITCH, tray.bottom + _NUMBERS_HEIGHT)


def _column(
    cards: Pile, base: Box, floor: int, sizes: tuple[_ColumnForms, ...], marked: Collection[int]
) -> list[Placed]:
    if not cards:
        return []
    slots = _slots(len(cards), len(top_run(cards)), base, floor, sizes, *marked)
    return [Placed(card, *slot) for card, slot in zip(cards, slots, strict=True)]


@lru_cache(maxsize=_SHAPES_KEPT)
def _slots(
    length: int, run: int, base: Box, floor: int, sizes: tuple[_ColumnForms, ...], *marked: int
) -> Sequence[tuple[Form, Box]]:
    """The form and place of each card of a column that ends with a suited `run`."""
    for rows in _ways_to_show(length, run, sizes, marked):
        below = _BELOW_SHORT if rows[-1][0] in (Form.SHORT, Form.LARGE_SHORT) else 0
        if base.top + sum(_HEIGHTS[form] for form, _ in rows) + below <= floor:
            break
    slots, top = [], base.top
    for form, count in rows:
        slots += [(form, Box(base.left, top, base.right, top := top + _HEIGHTS[form]))] * count
    return slots


def _ways_to_show(
    length: int, run: int, sizes: tuple[_ColumnForms, ...], marked: Collection[int]
) -> Iterator[list[_Row]]:
    """Ways to show a column, from the best to the shortest.

    To save height they drop, in this order: the middle of the suited run, the exposed card's
    picture, the large print, and the first cards of marked runs. As a last resort they squeeze the
    covered cards, which no column of a real game needs.
    """
    yield [*[(sizes[0].strip, 1)] * (length - 1), (sizes[0].whole, 1)]
    heads = [cards for cards in marked if cards < run]
    for size, kept in (*((size, heads) for size in sizes), (_USUAL, [])):
        shown = sorted({length - cards for cards in (run, *kept, 1)})
        for exposed in (size.whole, size.short):
            for covered in _banded(shown, size):
                yield [*covered, (exposed, 1)]
    for index, (form, _) in enumerate(covered):
        if form is Form.STRIP:
            covered[index] = Form.SLIM, 1
            yield [*covered, (Form.SHORT, 1)]


def _banded(shown: list[int], size: _ColumnForms) -> Iterator[list[_Row]]:
    """Yield ever shorter rows for a column's covered cards. The `shown` ones are never in a band.

    Bands grow from the buried end, since the cards near the exposed one are played sooner.
    """
    strip = size.strip, 1
    yield [strip] * shown[-1]
    above = [strip] * shown[0]
    for head, following in pairwise(shown):
        rows = [strip] * (following - head)
        for count in range(2, following - head):
            rows = [strip, (size.band, count), *[strip] * (following - head - 1 - count)]
            yield [*above, *rows, *[strip] * (shown[-1] - following)]
        above += rows
