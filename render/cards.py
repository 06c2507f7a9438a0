"""The sprites of the cards: their faces in every cut, and their back."""

from functools import cache
from typing import NamedTuple

from render import shapes
from render.box import Box, Point, Size
from render.geometry import (
    BURIED_CARD,
    BURIED_PITCH,
    CARD,
    FOUNDATION_CARD,
    SLIM_STRIP,
    STRIP,
    STUB,
    Cut,
)
from render.lettering import lettering
from render.palette import PAPERS, SUIT_INKS, Ink
from render.sprite import Easel, Sprite
from solitaire.cards import ACE, KING, Card, rank_name

RADIUS = 9
_EDGE = 1


class _Index(NamedTuple):
    """How a card's rank and suit are printed."""

    rank_centre: Point
    rank_height: int
    rank_width: int
    pip_centre: Point
    pip_height: int


_COLUMN_INDEX = _Index((28, 22), 30, 44, (75, 22), 31)
_INDEXES = {
    Cut.WHOLE: _COLUMN_INDEX,
    Cut.STRIP: _COLUMN_INDEX,
    Cut.STUB: _Index((28, 25), 30, 44, (75, 25), 31),
    Cut.SLIM: _Index((28, 11), 16, 44, (75, 11), 16),
    Cut.FOUNDATION: _Index((35, 25), 30, 50, (35, 66), 36),
    Cut.BURIED: _Index((20, 18), 24, 33, (20, 48), 26),
}
_SIZES = {Cut.STUB: STUB, Cut.FOUNDATION: FOUNDATION_CARD}
_COVERED_AT = {Cut.STRIP: STRIP, Cut.SLIM: SLIM_STRIP}

_PICTURE = Box(9, 48, CARD.width - 9, CARD.height - 9)
_PICTURE_RADIUS = 5
_PIP = 56
_ACE_PIP = 70
_EMBLEM = 54
_EMBLEMS = {KING - 2: shapes.daggers, KING - 1: shapes.tiara, KING: shapes.crown}

_BACK_BORDER = 5
_BACK_STAR = 84
_BACK_STAR_LINE = 3
_BACK_STAR_WAIST = 0.77
_BACK_SPARK = 14
_BACK_SPARK_INSET = 18
_BACK_SPARK_WAIST = 0.4
_COUNT_HEIGHT = 31


@cache
def face(card: Card, cut: Cut) -> Sprite:
    ink, paper = SUIT_INKS[card.suit], PAPERS[card.suit]
    easel = _paper(cut, paper)
    index = _INDEXES[cut]
    rank = lettering(rank_name(card.rank), index.rank_height, within=index.rank_width)
    easel.paint_centred(rank, index.rank_centre, ink, on=paper)
    easel.paint_centred(shapes.pip(card.suit, index.pip_height), index.pip_centre, ink, on=paper)
    if cut == Cut.WHOLE:
        _paint_picture(easel, card)
    return easel.sprite()


@cache
def back(count: int) -> Sprite:
    """The top of the stock, with the number of cards left in an eight-pointed star."""
    easel = blank(CARD, Ink.CHALK)
    centre = easel.box.centre
    easel.panel(easel.box.grown(-_BACK_BORDER), _PICTURE_RADIUS, Ink.WINE, on=Ink.CHALK)
    star = [shapes.star(8, _BACK_STAR_WAIST)]
    inner = _BACK_STAR - 2 * _BACK_STAR_LINE
    easel.paint_centred(shapes.filled(star, _BACK_STAR), centre, Ink.GOLD, on=Ink.WINE)
    easel.paint_centred(shapes.filled(star, inner), centre, Ink.WINE, on=Ink.GOLD)
    spark = shapes.filled([shapes.star(4, _BACK_SPARK_WAIST)], _BACK_SPARK)
    sparks = easel.box.grown(-_BACK_SPARK_INSET)
    for x in (sparks.left, sparks.right):
        for y in (sparks.top, sparks.bottom):
            easel.paint_centred(spark, (x, y), Ink.GOLD, on=Ink.WINE)
    easel.paint_centred(lettering(str(count), _COUNT_HEIGHT), centre, Ink.CHALK, on=Ink.WINE)
    return easel.sprite()


def blank(size: Size, ink: Ink, radius: int = RADIUS) -> Easel:
    """A card's shape. Its dark edge is smooth on the inside, so it can lie on anything."""
    easel = Easel(size)
    easel.panel(easel.box, radius, Ink.SHADOW, on=Ink.CLEAR)
    easel.panel(easel.box.grown(-_EDGE), radius - _EDGE, ink, on=Ink.SHADOW)
    return easel


def _paper(cut: Cut, paper: Ink) -> Easel:
    if cut == Cut.BURIED:
        easel = blank(BURIED_CARD, paper, RADIUS - 2)
        easel.pixels = easel.pixels.crop((BURIED_CARD.width - BURIED_PITCH, 0, *BURIED_CARD))
        return easel
    easel = blank(_SIZES.get(cut, CARD), paper)
    if cut in _COVERED_AT:
        # Only what shows, and what lies behind the next card's round corners, needs copying.
        easel.pixels = easel.pixels.crop((0, 0, CARD.width, _COVERED_AT[cut] + RADIUS))
    return easel


def _paint_picture(easel: Easel, card: Card) -> None:
    ink, paper = SUIT_INKS[card.suit], PAPERS[card.suit]
    if emblem := _EMBLEMS.get(card.rank):
        easel.panel(_PICTURE, _PICTURE_RADIUS, ink, on=paper)
        easel.paint_centred(shapes.filled(emblem(), _EMBLEM), _PICTURE.centre, Ink.GOLD, on=ink)
    else:
        pip = shapes.pip(card.suit, _ACE_PIP if card.rank == ACE else _PIP)
        easel.paint_centred(pip, _PICTURE.centre, ink, on=paper)
