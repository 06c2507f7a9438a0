"""What is printed on the table under the cards: the waste's tray, empty places and labels."""

from functools import cache

from PIL import Image

from render import shapes
from render.box import Box, Point, Size
from render.cards import RADIUS
from render.geometry import (
    CANVAS,
    CARD,
    NAME,
    STOCK_BOX,
    buried_caption,
    foundation_box,
    foundation_suit,
    has_stock,
    label_centre,
    waste_box,
)
from render.lettering import lettering
from render.palette import Ink
from render.sprite import Easel, Sprite
from solitaire.cards import Suit
from solitaire.moves import COLUMNS, STOCK, WASTE, Place

_TRAY_RADIUS = 14
_LINE = 2
_FOUNDATION_PIP = 36
_NUMBER_HEIGHT = 23
_NUMBER_TAG = Size(64, 34)
_NAME_TAG = Size(96, 24)
_PAD_ROWS = (COLUMNS[:4], COLUMNS[4:8], COLUMNS[8:])
_ROW_OVERHANG = 38
_CAPTION_HEIGHT = 15
_ARROW_GAP = 12
_ARROW_LENGTH = 56
_ARROW_HEAD = 18
_NAME_HEIGHT = 24
_NAME_GAP = 36
_NAME_STAR = 28


@cache
def felt(tray: Box) -> Image.Image:
    """The table with no card on it. The tray comes in a few sizes."""
    easel = Easel(CANVAS, Ink.FELT)
    for index in range(2 * len(Suit)):
        box = foundation_box(index)
        _paint_hollow(easel, box, on=Ink.FELT)
        pip = shapes.pip(foundation_suit(index), _FOUNDATION_PIP)
        easel.paint_centred(pip, box.centre, Ink.FAINT, on=Ink.TRAY)
    easel.panel(tray, _TRAY_RADIUS, Ink.TRAY, on=Ink.FELT)
    _paint_hollow(easel, waste_box(tray), on=Ink.TRAY)
    _paint_buried_caption(easel, buried_caption(tray))
    places = [*COLUMNS, WASTE]
    if has_stock(tray):
        _paint_hollow(easel, STOCK_BOX, on=Ink.FELT)
        places.append(STOCK)
    for place in places:
        easel.paint_centred(_label(place), label_centre(place, tray), Ink.MUTED, on=_ground(place))
    return easel.pixels


@cache
def tag(place: Place, ink: Ink) -> Sprite:
    """A label lit up, to lie over the printed one."""
    size = _NUMBER_TAG if place in COLUMNS else _NAME_TAG
    easel = Easel(size)
    easel.panel(easel.box, size.height // 2, ink, on=_ground(place))
    easel.paint_centred(_label(place), easel.box.centre, Ink.SHADOW, on=ink)
    return easel.sprite()


def uncover(canvas: Image.Image, tray: Box, place: Box) -> None:
    """Show an empty place again, after something was painted over it."""
    inside = shapes.rounded(place.size, RADIUS).convert("1", dither=Image.Dither.NONE)
    canvas.paste(felt(tray).crop(place), place, inside)


def paint_pad_rows(canvas: Image.Image, tray: Box) -> None:
    """Join the numbers of the columns whose buttons share a row of the pad."""
    canvas.paste(_pad_rows(tray), (0, label_centre(0, tray)[1] - _NUMBER_TAG.height // 2))


@cache
def _pad_rows(tray: Box) -> Image.Image:
    easel = Easel((CANVAS.width, _NUMBER_TAG.height), Ink.FELT)
    middle = _NUMBER_TAG.height // 2
    for row in _PAD_ROWS:
        centres = [label_centre(place, tray)[0] for place in row]
        bar = Box(centres[0] - _ROW_OVERHANG, 0, centres[-1] + _ROW_OVERHANG, _NUMBER_TAG.height)
        easel.panel(bar, middle, Ink.TRAY, on=Ink.FELT)
        for place, x in zip(row, centres, strict=True):
            easel.paint_centred(_label(place), (x, middle), Ink.MUTED, on=Ink.TRAY)
    return easel.pixels


@cache
def empty_column(size: Size = CARD) -> Sprite:
    easel = Easel(size)
    _paint_hollow(easel, easel.box, on=Ink.FELT)
    return easel.sprite()


@cache
def name() -> Image.Image:
    """The game's name, woven into the felt between two stars and two rules."""
    easel = Easel(NAME.size, Ink.FELT)
    x, y = easel.box.centre
    words = lettering(" ".join("FORTY THIEVES"), _NAME_HEIGHT)
    easel.paint_centred(words, (x, y), Ink.FAINT, on=Ink.FELT)
    star = shapes.filled([shapes.seal()], _NAME_STAR)
    for side in (-1, 1):
        star_x = x + side * (words.width // 2 + _NAME_GAP)
        easel.paint_centred(star, (star_x, y), Ink.FAINT, on=Ink.FELT)
        left, right = sorted((star_x + side * _NAME_GAP, x + side * x))
        easel.fill(Box(left, y - _LINE // 2, right, y + _LINE // 2), Ink.FAINT)
    return easel.pixels


def _label(place: Place) -> shapes.Mask:
    """A column's number, or the name of the stock or the waste."""
    if place in COLUMNS:
        return lettering(str(place + 1), _NUMBER_HEIGHT)
    return lettering("STOCK" if place == STOCK else "WASTE", _CAPTION_HEIGHT)


def _ground(place: Place) -> Ink:
    return Ink.TRAY if place == WASTE else Ink.FELT


def _paint_hollow(easel: Easel, box: Box, *, on: Ink) -> None:
    easel.panel(box, RADIUS, Ink.FAINT, on=on)
    easel.panel(box.grown(-_LINE), RADIUS - _LINE, Ink.TRAY, on=Ink.FAINT)


def _paint_buried_caption(easel: Easel, start: Point) -> None:
    """NEXT over the first buried card, and an arrow that leads on to the deeper ones."""
    x, y = start
    first, then = (lettering(word, _CAPTION_HEIGHT) for word in ("NEXT", "DEEPER"))
    easel.paint(first, (x, y - _CAPTION_HEIGHT), Ink.CHALK, on=Ink.TRAY)
    tail = x + first.width + _ARROW_GAP
    end = tail + _ARROW_LENGTH
    easel.paint_centred(
        shapes.filled([shapes.dart()], _ARROW_HEAD), (end, y), Ink.MUTED, on=Ink.TRAY
    )
    easel.fill(Box(tail, y - _LINE // 2, end, y + _LINE // 2), Ink.MUTED)
    easel.paint(then, (end + _ARROW_HEAD, y - _CAPTION_HEIGHT), Ink.MUTED, on=Ink.TRAY)
