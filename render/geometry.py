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
FOUNDATION_CARD = Size(70, 92)
STRIP = 46
"""How much of a covered card shows in a column."""
LARGE_CARD = Size(CARD.width, 150)
LARGE_STRIP = 64
_BELOW_SHORT = 34
"""A shortened card has no picture for a badge or an arrow to lie on, so they go below it."""

_HEADER_TOP = 10
_TWIN_PITCH = 74
_SUIT_PITCH = 156
_FOUNDATIONS_LEFT = (
    TABLE_SIZE.width - MARGIN - 3 * _SUIT_PITCH - _TWIN_PITCH - FOUNDATION_CARD.width
)
_HEADER_BOTTOM = _HEADER_TOP + FOUNDATION_CARD.height
_SCOREBOARD_GAP = 24
SCOREBOARD = Box(MARGIN, _HEADER_TOP, _FOUNDATIONS_LEFT - _SCOREBOARD_GAP, _HEADER_BOTTOM)

_TRAY_TOP = _HEADER_BOTTOM + _HEADER_TOP
_TRAY_PADDING = 8
_CAPTION_Y = _TRAY_TOP + 16
_PILES_TOP = _TRAY_TOP + 34
STOCK_BOX = CARD.at(MARGIN, _PILES_TOP)
WASTE_BOX = CARD.at(STOCK_BOX.right + 2 * _TRAY_PADDING, _PILES_TOP)
_PUZZLE_WASTE_BOX = LARGE_CARD.at(MARGIN, _PILES_TOP)
_BURIED_GAP = 16
_BURIED_SPACING = Size(1, 2)
CAPTION_END: Point = (TABLE_SIZE.width - MARGIN, _CAPTION_Y)

_COLUMN_PITCH = 108
_NUMBERS_HEIGHT = 44
_NUMBER_DROP = 21
_BOTTOM_MARGIN = 4
_SHAPES_KEPT = 1_024

_RIBBON_HEIGHT = 60
RIBBON = Box(0, TABLE_SIZE.height - _RIBBON_HEIGHT, TABLE_SIZE.width, TABLE_SIZE.height)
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
    """In the waste, under the top card."""
    TALL_BURIED = auto()
    NARROW_BURIED = auto()
    BAND = auto()
    """In the middle of a long run, where several cards share one strip that reads "J–5"."""
    LARGE_WHOLE = auto()
    LARGE_STRIP = auto()
    LARGE_SHORT = auto()
    LARGE_BURIED = auto()
    LARGE_BAND = auto()


BANDS = (Form.BAND, Form.LARGE_BAND)
BURIED_SIZES = {
    Form.LARGE_BURIED: Size(78, 126),
    Form.TALL_BURIED: Size(55, 88),
    Form.BURIED: Size(55, 66),
    Form.NARROW_BURIED: Size(39, 66),
}
"""A phone shows the table 284 pixels wide, and so a card of 55 as 14."""
SIZES = {
    Form.WHOLE: CARD,
    Form.STRIP: Size(CARD.width, STRIP),
    Form.BAND: Size(CARD.width, STRIP),
    Form.SLIM: Size(CARD.width, 22),
    Form.SHORT: Size(CARD.width, 52),
    Form.FOUNDATION: FOUNDATION_CARD,
    Form.LARGE_WHOLE: LARGE_CARD,
    Form.LARGE_STRIP: Size(CARD.width, LARGE_STRIP),
    Form.LARGE_BAND: Size(CARD.width, LARGE_STRIP),
    Form.LARGE_SHORT: Size(CARD.width, 68),
    **BURIED_SIZES,
}
"""How much of a card shows in each form."""


class _Forms(NamedTuple):
    """The forms that cards can take, in one size of print."""

    whole: Form
    strip: Form
    band: Form
    short: Form
    buried: tuple[Form, ...]
    """The largest comes first."""


_BURIED = (Form.TALL_BURIED, Form.BURIED, Form.NARROW_BURIED)
_USUAL = _Forms(Form.WHOLE, Form.STRIP, Form.BAND, Form.SHORT, _BURIED)
_LARGE = _Forms(
    Form.LARGE_WHOLE,
    Form.LARGE_STRIP,
    Form.LARGE_BAND,
    Form.LARGE_SHORT,
    (Form.LARGE_BURIED, *_BURIED),
)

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
    sizes = (_LARGE, _USUAL) if puzzle else (_USUAL,)
    floor = (RIBBON.top if ended else TABLE_SIZE.height) - _BOTTOM_MARGIN
    top_card = _PUZZLE_WASTE_BOX if puzzle else WASTE_BOX
    tray, waste = _waste(layout, top_card, floor, sizes[0])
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


def column_middle(place: Place) -> int:
    return MARGIN + place * _COLUMN_PITCH + CARD.width // 2


def label_centre(place: Place, tray: Box) -> Point:
    """Where a column's number goes, or the name of the stock or the waste."""
    if place in COLUMNS:
        return column_middle(place), tray.bottom + _NUMBER_DROP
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


def _waste(layout: Layout, top_card: Box, floor: int, forms: _Forms) -> tuple[Box, list[Placed]]:
    """Place the waste in its tray: the top card, and rows of buried cards beside it.

    They take the largest form that costs the columns nothing: it leaves room for the longest one
    in full, or needs no more room than the smallest form does.
    """
    buried = layout.waste[:-1]
    longest = (max(map(len, layout.columns)) - 1) * SIZES[forms.strip].height + top_card.size.height
    trays = {form: _tray(top_card, form, len(buried)) for form in forms.buried}
    lowest = max(floor - longest - _NUMBERS_HEIGHT, trays[Form.NARROW_BURIED].bottom)
    form = next(form for form, tray in trays.items() if tray.bottom <= lowest)
    placed = [Placed(card, forms.whole, top_card) for card in layout.waste[-1:]]
    for depth, card in enumerate(reversed(buried)):
        placed.append(Placed(card, form, _buried_box(top_card, form, depth)))
    return trays[form], placed[::-1]


@cache
def _tray(top_card: Box, form: Form, buried: int) -> Box:
    bottom = max(top_card.bottom, _buried_box(top_card, form, buried - 1).bottom)
    return Box(
        top_card.left - _TRAY_PADDING,
        _TRAY_TOP,
        TABLE_SIZE.width - MARGIN + _TRAY_PADDING,
        bottom + _TRAY_PADDING,
    )


@cache
def _buried_box(top_card: Box, form: Form, depth: int) -> Box:
    size, start = BURIED_SIZES[form], top_card.right + _BURIED_GAP
    across, down = size.width + _BURIED_SPACING.width, size.height + _BURIED_SPACING.height
    row, along = divmod(depth, (TABLE_SIZE.width - MARGIN - start) // across)
    return size.at(start + along * across, _PILES_TOP + row * down)


@cache
def _column_base(place: Place, tray: Box) -> Box:
    return waste_box(tray).size.at(MARGIN + place * _COLUMN_PITCH, tray.bottom + _NUMBERS_HEIGHT)


def _column(
    cards: Pile, base: Box, floor: int, sizes: tuple[_Forms, ...], marked: Collection[int]
) -> list[Placed]:
    if not cards:
        return []
    slots = _slots(len(cards), len(top_run(cards)), base, floor, sizes, *marked)
    return [Placed(card, *slot) for card, slot in zip(cards, slots, strict=True)]


@lru_cache(maxsize=_SHAPES_KEPT)
def _slots(
    length: int, run: int, base: Box, floor: int, sizes: tuple[_Forms, ...], *marked: int
) -> Sequence[tuple[Form, Box]]:
    """The form and place of each card of a column that ends with a suited `run`."""
    for rows in _ways_to_show(length, run, sizes, marked):
        below = _BELOW_SHORT if rows[-1][0] in (Form.SHORT, Form.LARGE_SHORT) else 0
        if base.top + sum(SIZES[form].height for form, _ in rows) + below <= floor:
            break
    slots, top = [], base.top
    for form, count in rows:
        slots += [(form, SIZES[form].at(base.left, top))] * count
        top += SIZES[form].height
    return slots


def _ways_to_show(
    length: int, run: int, sizes: tuple[_Forms, ...], marked: Collection[int]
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


def _banded(shown: list[int], size: _Forms) -> Iterator[list[_Row]]:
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
