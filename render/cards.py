"""The sprites of the cards: their faces in every cut, their back, and the ring that marks one."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from render import shapes
from render.box import Box, Point, Size
from render.geometry import (
    BANDS,
    BURIED_CARD,
    CARD,
    FOUNDATION_CARD,
    LARGE_BURIED_CARD,
    LARGE_CARD,
    LARGE_STRIP,
    LARGE_STUB,
    SLIM_STRIP,
    STRIP,
    STUB,
    Cut,
    Placed,
)
from render.lettering import lettering
from render.palette import PAPERS, SUIT_INKS, Ink
from render.sprite import Easel, Sprite
from render.type_case import Type
from solitaire.cards import ACE, KING, Card, rank_name

RADIUS = 9
_BURIED_RADIUS = 6
_EDGE = 1


class _Index(NamedTuple):
    """How a card's rank and suit are printed."""

    rank_centre: Point
    rank_height: int
    rank_width: int
    pip_centre: Point
    pip_height: int


_COLUMN_INDEX = _Index((28, 23), 29, 42, (75, 23), 30)
_LARGE_INDEX = _Index((29, 30), 43, 46, (73, 31), 37)
_INDEXES = {
    Cut.WHOLE: _COLUMN_INDEX,
    Cut.STRIP: _COLUMN_INDEX,
    Cut.STUB: _Index((28, 25), 29, 42, (75, 25), 30),
    Cut.SLIM: _Index((28, 11), 15, 44, (75, 11), 16),
    Cut.FOUNDATION: _Index((35, 25), 30, 50, (35, 66), 36),
    Cut.BURIED: _Index((24, 18), 23, 32, (24, 48), 25),
    Cut.LARGE_WHOLE: _LARGE_INDEX,
    Cut.LARGE_STRIP: _LARGE_INDEX,
    Cut.LARGE_STUB: _LARGE_INDEX,
    Cut.LARGE_BURIED: _Index((44, 33), 44, 64, (44, 91), 50),
}
_SIZES = {
    Cut.WHOLE: CARD,
    # Of a covered card only what shows is copied, and what lies behind the next one's corners.
    Cut.STRIP: Size(CARD.width, STRIP + RADIUS),
    Cut.SLIM: Size(CARD.width, SLIM_STRIP + RADIUS),
    Cut.STUB: STUB,
    Cut.FOUNDATION: FOUNDATION_CARD,
    Cut.BURIED: BURIED_CARD,
    Cut.BAND: Size(CARD.width, STRIP + RADIUS),
    Cut.LARGE_WHOLE: LARGE_CARD,
    Cut.LARGE_STRIP: Size(CARD.width, LARGE_STRIP + RADIUS),
    Cut.LARGE_STUB: LARGE_STUB,
    Cut.LARGE_BURIED: LARGE_BURIED_CARD,
    Cut.LARGE_BAND: Size(CARD.width, LARGE_STRIP + RADIUS),
}
_COVERED = (Cut.STRIP, Cut.SLIM, Cut.LARGE_STRIP, *BANDS)

_BAND_EDGES = (4, 8)
"""How far down a band the edges of further cards show."""
_BAND_TEXT = {Cut.BAND: ((50, 26), 25), Cut.LARGE_BAND: ((50, 35), 34)}
_BAND_TEXT_WIDTH = 82
_BANDS_KEPT = 64

_PICTURES = {
    Cut.WHOLE: Box(9, 50, CARD.width - 9, CARD.height - 9),
    Cut.LARGE_WHOLE: Box(9, 66, CARD.width - 9, LARGE_CARD.height - 9),
}
_PICTURE_RADIUS = 5
_PIP = 56
_ACE_PIP = 70
_EMBLEM = 54
_EMBLEMS = {KING - 2: shapes.daggers, KING - 1: shapes.tiara, KING: shapes.crown}

_BACK_BORDER = 5
_BACK_STARS = ((84, Ink.GOLD, Ink.WINE), (78, Ink.WINE, Ink.GOLD))
_BACK_SPARK = 14
_BACK_SPARK_INSET = 18
_COUNT = Type(30, Ink.CHALK, Ink.WINE)

_RING = 6
_SLABS_KEPT = 24


def paint_card(canvas: Image.Image, placed: Placed) -> None:
    card, cut, box = placed
    face(card, cut).put(canvas, (box.right - _SIZES[cut].width, box.top))


def paint_band(canvas: Image.Image, first: Placed, last: Placed) -> None:
    """The cards of a run from `first` to `last`, which share one place."""
    band(first.card, last.card, first.cut).put(canvas, first.box.corner)


def paint_stock(canvas: Image.Image, box: Box, count: int) -> None:
    """A card's back, with the number of cards left in its star."""
    _back().put(canvas, box.corner)
    (x, y), digits = box.centre, str(count)
    _COUNT.write(canvas, digits, x - _COUNT.width(digits) // 2, y + _COUNT.height // 2)


def paint_ring(canvas: Image.Image, box: Box, ink: Ink) -> None:
    """A slab a little larger than a card, which shows as a ring once the card lies on it."""
    around = box.grown(_RING)
    _slab(around.size, ink).put(canvas, around.corner)


@cache
def face(card: Card, cut: Cut) -> Sprite:
    if cut in BANDS:
        return band(card, card, cut)
    ink, paper = SUIT_INKS[card.suit], PAPERS[card.suit]
    easel = _paper(cut, paper)
    index = _INDEXES[cut]
    rank = lettering(rank_name(card.rank), index.rank_height, within=index.rank_width)
    easel.paint_centred(rank, index.rank_centre, ink, on=paper)
    easel.paint_centred(shapes.pip(card.suit, index.pip_height), index.pip_centre, ink, on=paper)
    if cut in _PICTURES:
        _paint_picture(easel, card, _PICTURES[cut])
    return Sprite(easel.pixels, _silhouette(cut))


@lru_cache(maxsize=_BANDS_KEPT)
def band(first: Card, last: Card, cut: Cut) -> Sprite:
    """The edges of several cards, over the ranks that they span."""
    ink, paper = SUIT_INKS[first.suit], PAPERS[first.suit]
    easel = _paper(cut, paper)
    for top in _BAND_EDGES:
        _paint_blank(easel, CARD.at(0, top), RADIUS, paper, Ink.EDGE)
    centre, height = _BAND_TEXT[cut]
    span = rank_name(first.rank) + (f"–{rank_name(last.rank)}" if last != first else "")
    easel.paint_centred(lettering(span, height, within=_BAND_TEXT_WIDTH), centre, ink, on=paper)
    return Sprite(easel.pixels, _silhouette(cut))


@cache
def _silhouette(cut: Cut) -> shapes.Mask:
    """The mask that all cards of a cut share."""
    return _paper(cut, Ink.CHALK).sprite().opaque


@cache
def _back() -> Sprite:
    easel = _paper(Cut.WHOLE, Ink.CHALK)
    centre = easel.box.centre
    easel.panel(easel.box.grown(-_BACK_BORDER), _PICTURE_RADIUS, Ink.WINE, on=Ink.CHALK)
    for size, ink, ground in _BACK_STARS:
        easel.paint_centred(shapes.filled([shapes.seal()], size), centre, ink, on=ground)
    spark = shapes.filled([shapes.spark()], _BACK_SPARK)
    sparks = easel.box.grown(-_BACK_SPARK_INSET)
    for x in (sparks.left, sparks.right):
        for y in (sparks.top, sparks.bottom):
            easel.paint_centred(spark, (x, y), Ink.GOLD, on=Ink.WINE)
    return easel.sprite()


@lru_cache(maxsize=_SLABS_KEPT)
def _slab(size: Size, ink: Ink) -> Sprite:
    easel = Easel(size)
    _paint_blank(easel, easel.box, RADIUS + _RING, ink, Ink.SHADOW)
    return easel.sprite()


def _paper(cut: Cut, paper: Ink) -> Easel:
    easel = Easel(_SIZES[cut])
    box = CARD.at(0, 0) if cut in _COVERED else easel.box
    _paint_blank(easel, box, _BURIED_RADIUS if cut is Cut.BURIED else RADIUS, paper, Ink.EDGE)
    return easel


def _paint_blank(easel: Easel, box: Box, radius: int, ink: Ink, edge: Ink) -> None:
    """A card's shape. Its edge is smooth only on the inside, so it can lie on anything."""
    easel.panel(box, radius, edge, on=Ink.CLEAR)
    easel.panel(box.grown(-_EDGE), radius - _EDGE, ink, on=edge)


def _paint_picture(easel: Easel, card: Card, box: Box) -> None:
    ink, paper = SUIT_INKS[card.suit], PAPERS[card.suit]
    if emblem := _EMBLEMS.get(card.rank):
        easel.panel(box, _PICTURE_RADIUS, ink, on=paper)
        easel.paint_centred(shapes.filled(emblem(), _EMBLEM), box.centre, Ink.GOLD, on=ink)
    else:
        pip = shapes.pip(card.suit, _ACE_PIP if card.rank == ACE else _PIP)
        easel.paint_centred(pip, box.centre, ink, on=paper)
