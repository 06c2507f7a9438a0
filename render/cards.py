"""The cards: their faces in every form, their back, and the ring that marks one.

A face is a plain rectangle with its usual ground at the corners, since copying that is several
times as fast as copying through a mask.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image

from render import shapes
from render.box import Box, Point, Size, centred
from render.canvas import Canvas, Sprite, to_sprite
from render.geometry import BANDS, BURIED_SIZES, CARD, SIZES, TABLE_SIZE, Form, column_middle
from render.palette import PAPERS, SUIT_INKS, Ink
from render.text import TextStyle, text_mask
from solitaire.cards import ACE, KING, Card, rank_name
from solitaire.moves import COLUMNS

RADIUS = 9
_BURIED_RADIUS = 6
_EDGE = 1
_WANTED_RIM = 2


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
    Form.BURIED: _Index((27, 18), 26, 44, (27, 49), 27),
    Form.TALL_BURIED: _Index((27, 24), 32, 45, (27, 64), 36),
    Form.NARROW_BURIED: _Index((19, 18), 24, 32, (19, 48), 26),
    Form.LARGE_WHOLE: _LARGE_INDEX,
    Form.LARGE_STRIP: _LARGE_INDEX,
    Form.LARGE_SHORT: _LARGE_INDEX,
    Form.LARGE_BURIED: _Index((39, 33), 44, 64, (39, 91), 50),
}
_COVERED = (Form.STRIP, Form.SLIM, Form.LARGE_STRIP, *BANDS)

_BAND_EDGES = (4, 8)
"""How far down a band the edges of further cards show."""
_BAND_TEXT = {Form.BAND: ((50, 26), 25), Form.LARGE_BAND: ((50, 35), 34)}
_BAND_TEXT_WIDTH = 82
_BANDS_KEPT = 64

_PICTURES = {
    Form.WHOLE: Box(9, 50, CARD.width - 9, CARD.height - 9),
    Form.LARGE_WHOLE: Box(9, 66, CARD.width - 9, SIZES[Form.LARGE_WHOLE].height - 9),
}
_PICTURE_RADIUS = 5
_PIP = 56
_ACE_PIP = 70
_COURT_SYMBOL = 54
_COURT_SYMBOLS = {KING - 2: shapes.DAGGERS, KING - 1: shapes.TIARA, KING: shapes.CROWN}

_BACK_BORDER = 5
_BACK_STARS = ((84, Ink.GOLD, Ink.DARK_RED), (78, Ink.DARK_RED, Ink.GOLD))
_BACK_SPARK = 14
_BACK_SPARK_INSET = 18
_COUNT = TextStyle(30, Ink.WHITE, Ink.DARK_RED)

_RING = 6
_RINGS_KEPT = 24


def paint_loose(image: Image.Image, card: Card, form: Form, centre: Point) -> None:
    """Paint a whole card on any ground."""
    image.paste(face(card, form), centred(SIZES[form], centre), _silhouette(form))


def paint_reversed_blank(canvas: Canvas, box: Box, ink: Ink) -> None:
    canvas.framed(box, _BURIED_RADIUS, ink, _WANTED_RIM, Ink.REVERSED, on=Ink.CLEAR)


def paint_top_corners(image: Image.Image, top: int) -> None:
    """Show the table at the corners of the columns' first cards, which cover no other."""
    _top_corners().put(image, (0, top))


def paint_stock(image: Image.Image, box: Box, count: int) -> None:
    """Paint a card's back, with the number of cards left in its star."""
    image.paste(_back(), box)
    (x, y), digits = box.centre, str(count)
    _COUNT.write(image, digits, x - _COUNT.width(digits) // 2, y + _COUNT.height // 2)


def paint_ring(image: Image.Image, box: Box, ink: Ink) -> None:
    """Paint a ring around a card's place."""
    around = box.grown(_RING)
    _ring(around.size, ink).put(image, around.corner)


@cache
def face(card: Card, form: Form) -> Image.Image:
    if form in BANDS:
        return band(card, card, form)
    ink, paper = SUIT_INKS[card.suit], PAPERS[card.suit]
    canvas = _blank_card(form, paper)
    _paint_index(canvas, card, _INDEXES[form], ink, on=paper)
    if form in _PICTURES:
        _paint_picture(canvas, card, _PICTURES[form])
    return canvas.pixels


@cache
def wanted_face(card: Card, form: Form) -> Image.Image:
    """The face of a buried card that a foundation wants next: white on its suit's colour."""
    canvas, ink = _ground(form), SUIT_INKS[card.suit]
    paint_reversed_blank(canvas, canvas.box, ink)
    _paint_index(canvas, card, _INDEXES[form], Ink.REVERSED, on=ink)
    return canvas.pixels


@lru_cache(maxsize=_BANDS_KEPT)
def band(first: Card, last: Card, form: Form) -> Image.Image:
    """One strip that stands for several cards of a run, and names their ranks, such as "J–5"."""
    ink, paper = SUIT_INKS[first.suit], PAPERS[first.suit]
    canvas = _blank_card(form, paper)
    for top in _BAND_EDGES:
        _paint_blank(canvas, CARD.at(0, top), RADIUS, paper, Ink.EDGE)
    centre, height = _BAND_TEXT[form]
    span = rank_name(first.rank) + (f"–{rank_name(last.rank)}" if last != first else "")
    canvas.paint_centred(text_mask(span, height, within=_BAND_TEXT_WIDTH), centre, ink, on=paper)
    return canvas.pixels


@cache
def _silhouette(form: Form) -> shapes.Mask:
    """The mask that cuts the ground from a card's corners."""
    return to_sprite(shapes.rounded(SIZES[form], RADIUS), Ink.WHITE, on=Ink.CLEAR).opaque


@cache
def _top_corners() -> Sprite:
    canvas = Canvas((TABLE_SIZE.width, RADIUS), Ink.BACKGROUND)
    for place in COLUMNS:
        card = CARD.at(column_middle(place) - CARD.width // 2, 0)
        canvas.panel(card, RADIUS, Ink.CLEAR, on=Ink.CLEAR)
    return canvas.sprite()


@cache
def _back() -> Image.Image:
    canvas = Canvas(CARD, Ink.BACKGROUND)
    _paint_blank(canvas, canvas.box, RADIUS, Ink.WHITE, Ink.EDGE)
    centre = canvas.box.centre
    canvas.panel(canvas.box.grown(-_BACK_BORDER), _PICTURE_RADIUS, Ink.DARK_RED, on=Ink.WHITE)
    for size, ink, behind in _BACK_STARS:
        canvas.stamp(shapes.EMBLEM, size, centre, ink, on=behind)
    sparks = canvas.box.grown(-_BACK_SPARK_INSET)
    for x in (sparks.left, sparks.right):
        for y in (sparks.top, sparks.bottom):
            canvas.stamp(shapes.SPARK, _BACK_SPARK, (x, y), Ink.GOLD, on=Ink.DARK_RED)
    return canvas.pixels


@lru_cache(maxsize=_RINGS_KEPT)
def _ring(size: Size, ink: Ink) -> Sprite:
    canvas = Canvas(size)
    _paint_blank(canvas, canvas.box, RADIUS + _RING, ink, Ink.SHADOW)
    hole = canvas.box.grown(-_RING - _EDGE)
    canvas.panel(hole, RADIUS, Ink.CLEAR, on=Ink.CLEAR)
    return canvas.sprite()


def _ground(form: Form) -> Canvas:
    """What shows at a card's corners: the tray, the table, or the card that it covers."""
    canvas = Canvas(SIZES[form], Ink.TRAY if form in BURIED_SIZES else Ink.BACKGROUND)
    if form not in (Form.FOUNDATION, *BURIED_SIZES):
        covered = Box(0, 0, CARD.width, RADIUS)
        canvas.fill(covered, Ink.EDGE)
        canvas.fill(covered._replace(left=_EDGE, right=covered.right - _EDGE), Ink.WHITE)
    return canvas


def _blank_card(form: Form, paper: Ink) -> Canvas:
    canvas = _ground(form)
    box = CARD.at(0, 0) if form in _COVERED else canvas.box
    _paint_blank(canvas, box, _BURIED_RADIUS if form in BURIED_SIZES else RADIUS, paper, Ink.EDGE)
    return canvas


def _paint_blank(canvas: Canvas, box: Box, radius: int, ink: Ink, edge: Ink) -> None:
    """Paint a blank card. Its edge is smooth only on the inside, so it can lie on anything."""
    canvas.framed(box, radius, ink, _EDGE, edge, on=Ink.CLEAR)


def _paint_index(canvas: Canvas, card: Card, index: _Index, ink: Ink, *, on: Ink) -> None:
    rank = text_mask(rank_name(card.rank), index.rank_height, within=index.rank_width)
    canvas.paint_centred(rank, index.rank_centre, ink, on=on)
    canvas.stamp(shapes.PIPS[card.suit], index.pip_height, index.pip_centre, ink, on=on)


def _paint_picture(canvas: Canvas, card: Card, box: Box) -> None:
    ink, paper = SUIT_INKS[card.suit], PAPERS[card.suit]
    if symbol := _COURT_SYMBOLS.get(card.rank):
        canvas.panel(box, _PICTURE_RADIUS, ink, on=paper)
        canvas.stamp(symbol, _COURT_SYMBOL, box.centre, Ink.GOLD, on=ink)
    else:
        size = _ACE_PIP if card.rank == ACE else _PIP
        canvas.stamp(shapes.PIPS[card.suit], size, box.centre, ink, on=paper)
