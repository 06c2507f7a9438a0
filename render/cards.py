"""The sprites of the cards: their faces in every form, their back, and the ring that marks one."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from render import shapes
from render.box import Box, Point, Size
from render.canvas import Canvas, Sprite
from render.geometry import (
    BANDS,
    BURIED_CARD,
    CARD,
    FOUNDATION_CARD,
    LARGE_BURIED_CARD,
    LARGE_CARD,
    LARGE_SHORT,
    LARGE_STRIP,
    SHORT,
    SLIM_STRIP,
    STRIP,
    Form,
    Placed,
)
from render.palette import PAPERS, SUIT_INKS, Ink
from render.text import TextStyle, text_mask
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
    Form.WHOLE: _COLUMN_INDEX,
    Form.STRIP: _COLUMN_INDEX,
    Form.SHORT: _Index((28, 25), 29, 42, (75, 25), 30),
    Form.SLIM: _Index((28, 11), 15, 44, (75, 11), 16),
    Form.FOUNDATION: _Index((35, 25), 30, 50, (35, 66), 36),
    Form.BURIED: _Index((24, 18), 23, 32, (24, 48), 25),
    Form.LARGE_WHOLE: _LARGE_INDEX,
    Form.LARGE_STRIP: _LARGE_INDEX,
    Form.LARGE_SHORT: _LARGE_INDEX,
    Form.LARGE_BURIED: _Index((44, 33), 44, 64, (44, 91), 50),
}
_SIZES = {
    Form.WHOLE: CARD,
    # Of a covered card only what shows is copied, and what lies behind the next one's corners.
    Form.STRIP: Size(CARD.width, STRIP + RADIUS),
    Form.SLIM: Size(CARD.width, SLIM_STRIP + RADIUS),
    Form.SHORT: SHORT,
    Form.FOUNDATION: FOUNDATION_CARD,
    Form.BURIED: BURIED_CARD,
    Form.BAND: Size(CARD.width, STRIP + RADIUS),
    Form.LARGE_WHOLE: LARGE_CARD,
    Form.LARGE_STRIP: Size(CARD.width, LARGE_STRIP + RADIUS),
    Form.LARGE_SHORT: LARGE_SHORT,
    Form.LARGE_BURIED: LARGE_BURIED_CARD,
    Form.LARGE_BAND: Size(CARD.width, LARGE_STRIP + RADIUS),
}
_COVERED = (Form.STRIP, Form.SLIM, Form.LARGE_STRIP, *BANDS)

_BAND_EDGES = (4, 8)
"""How far down a band the edges of further cards show."""
_BAND_TEXT = {Form.BAND: ((50, 26), 25), Form.LARGE_BAND: ((50, 35), 34)}
_BAND_TEXT_WIDTH = 82
_BANDS_KEPT = 64

_PICTURES = {
    Form.WHOLE: Box(9, 50, CARD.width - 9, CARD.height - 9),
    Form.LARGE_WHOLE: Box(9, 66, CARD.width - 9, LARGE_CARD.height - 9),
}
_PICTURE_RADIUS = 5
_PIP = 56
_ACE_PIP = 70
_COURT_SYMBOL = 54
_COURT_SYMBOLS = {KING - 2: shapes.daggers, KING - 1: shapes.tiara, KING: shapes.crown}

_BACK_BORDER = 5
_BACK_STARS = ((84, Ink.GOLD, Ink.DARK_RED), (78, Ink.DARK_RED, Ink.GOLD))
_BACK_SPARK = 14
_BACK_SPARK_INSET = 18
_COUNT = TextStyle(30, Ink.WHITE, Ink.DARK_RED)

_RING = 6
_RINGS_KEPT = 24


def paint_card(image: Image.Image, placed: Placed) -> None:
    card, form, box = placed
    face(card, form).put(image, (box.right - _SIZES[form].width, box.top))


def paint_band(image: Image.Image, first: Placed, last: Placed) -> None:
    """Paint the cards of a run from `first` to `last` as one strip."""
    band(first.card, last.card, first.form).put(image, first.box.corner)


def paint_stock(image: Image.Image, box: Box, count: int) -> None:
    """Paint a card's back, with the number of cards left in its star."""
    _back().put(image, box.corner)
    (x, y), digits = box.centre, str(count)
    _COUNT.write(image, digits, x - _COUNT.width(digits) // 2, y + _COUNT.height // 2)


def paint_ring(image: Image.Image, box: Box, ink: Ink) -> None:
    """Paint a shape a little larger than a card. It shows as a ring once the card lies on it."""
    around = box.grown(_RING)
    _ring(around.size, ink).put(image, around.corner)


@cache
def face(card: Card, form: Form) -> Sprite:
    if form in BANDS:
        return band(card, card, form)
    ink, paper = SUIT_INKS[card.suit], PAPERS[card.suit]
    canvas = _blank_card(form, paper)
    index = _INDEXES[form]
    rank = text_mask(rank_name(card.rank), index.rank_height, within=index.rank_width)
    canvas.paint_centred(rank, index.rank_centre, ink, on=paper)
    canvas.paint_centred(shapes.pip(card.suit, index.pip_height), index.pip_centre, ink, on=paper)
    if form in _PICTURES:
        _paint_picture(canvas, card, _PICTURES[form])
    return Sprite(canvas.pixels, _silhouette(form))


@lru_cache(maxsize=_BANDS_KEPT)
def band(first: Card, last: Card, form: Form) -> Sprite:
    """One strip that stands for several cards of a run, and names their ranks, such as "J–5"."""
    ink, paper = SUIT_INKS[first.suit], PAPERS[first.suit]
    canvas = _blank_card(form, paper)
    for top in _BAND_EDGES:
        _paint_blank(canvas, CARD.at(0, top), RADIUS, paper, Ink.EDGE)
    centre, height = _BAND_TEXT[form]
    span = rank_name(first.rank) + (f"–{rank_name(last.rank)}" if last != first else "")
    canvas.paint_centred(text_mask(span, height, within=_BAND_TEXT_WIDTH), centre, ink, on=paper)
    return Sprite(canvas.pixels, _silhouette(form))


@cache
def _silhouette(form: Form) -> shapes.Mask:
    """The mask that all cards of a form share."""
    return _blank_card(form, Ink.WHITE).sprite().opaque


@cache
def _back() -> Sprite:
    canvas = _blank_card(Form.WHOLE, Ink.WHITE)
    centre = canvas.box.centre
    canvas.panel(canvas.box.grown(-_BACK_BORDER), _PICTURE_RADIUS, Ink.DARK_RED, on=Ink.WHITE)
    for size, ink, behind in _BACK_STARS:
        canvas.paint_centred(shapes.filled([shapes.emblem()], size), centre, ink, on=behind)
    spark = shapes.filled([shapes.spark()], _BACK_SPARK)
    sparks = canvas.box.grown(-_BACK_SPARK_INSET)
    for x in (sparks.left, sparks.right):
        for y in (sparks.top, sparks.bottom):
            canvas.paint_centred(spark, (x, y), Ink.GOLD, on=Ink.DARK_RED)
    return canvas.sprite()


@lru_cache(maxsize=_RINGS_KEPT)
def _ring(size: Size, ink: Ink) -> Sprite:
    canvas = Canvas(size)
    _paint_blank(canvas, canvas.box, RADIUS + _RING, ink, Ink.SHADOW)
    return canvas.sprite()


def _blank_card(form: Form, paper: Ink) -> Canvas:
    canvas = Canvas(_SIZES[form])
    box = CARD.at(0, 0) if form in _COVERED else canvas.box
    _paint_blank(canvas, box, _BURIED_RADIUS if form is Form.BURIED else RADIUS, paper, Ink.EDGE)
    return canvas


def _paint_blank(canvas: Canvas, box: Box, radius: int, ink: Ink, edge: Ink) -> None:
    """Paint a blank card. Its edge is smooth only on the inside, so it can lie on anything."""
    canvas.panel(box, radius, edge, on=Ink.CLEAR)
    canvas.panel(box.grown(-_EDGE), radius - _EDGE, ink, on=edge)


def _paint_picture(canvas: Canvas, card: Card, box: Box) -> None:
    ink, paper = SUIT_INKS[card.suit], PAPERS[card.suit]
    if symbol := _COURT_SYMBOLS.get(card.rank):
        canvas.panel(box, _PICTURE_RADIUS, ink, on=paper)
        canvas.paint_centred(shapes.filled(symbol(), _COURT_SYMBOL), box.centre, Ink.GOLD, on=ink)
    else:
        pip = shapes.pip(card.suit, _ACE_PIP if card.rank == ACE else _PIP)
        canvas.paint_centred(pip, box.centre, ink, on=paper)
