"""What is printed on the table under the cards: the waste's tray, empty places and labels."""

from functools import cache

from PIL import Image

from render import shapes
from render.box import Box, Size
from render.cards import RADIUS
from render.geometry import (
    BURIED_CAPTION,
    CANVAS,
    CARD,
    STOCK_BOX,
    WASTE_BOX,
    foundation_box,
    foundation_suit,
    label_centre,
)
from render.lettering import lettering
from render.palette import Ink
from render.sprite import Easel, Sprite, stamp
from solitaire.cards import Suit
from solitaire.moves import COLUMNS, STOCK, WASTE, Place

_TRAY_RADIUS = 14
_LINE = 2
_FOUNDATION_PIP = 36
_NUMBER_HEIGHT = 24
_CAPTION_HEIGHT = 15
_ARROW_GAP = 12
_ARROW_LENGTH = 56
_ARROW_HEAD = 18


@cache
def felt(tray: Box) -> Image.Image:
    """The table with no card on it. The tray comes in two heights."""
    easel = Easel(CANVAS, Ink.FELT)
    for index in range(2 * len(Suit)):
        box = foundation_box(index)
        _paint_hollow(easel, box, on=Ink.FELT)
        pip = shapes.pip(foundation_suit(index), _FOUNDATION_PIP)
        easel.paint_centred(pip, box.centre, Ink.FAINT, on=Ink.TRAY)
    easel.panel(tray, _TRAY_RADIUS, Ink.TRAY, on=Ink.FELT)
    _paint_hollow(easel, STOCK_BOX, on=Ink.FELT)
    _paint_hollow(easel, WASTE_BOX, on=Ink.TRAY)
    _paint_buried_caption(easel)
    for place in (*COLUMNS, STOCK, WASTE):
        label(place, Ink.MUTED).put_centred(easel.pixels, label_centre(place, tray))
    return easel.pixels


@cache
def label(place: Place, ink: Ink) -> Sprite:
    """A column's number, or the name of the stock or the waste."""
    if place in COLUMNS:
        return stamp(lettering(str(place + 1), _NUMBER_HEIGHT), ink, on=Ink.FELT)
    name, ground = ("Stock", Ink.FELT) if place == STOCK else ("Waste", Ink.TRAY)
    return stamp(lettering(name.upper(), _CAPTION_HEIGHT), ink, on=ground)


@cache
def empty_column(size: Size = CARD) -> Sprite:
    easel = Easel(size)
    _paint_hollow(easel, easel.box, on=Ink.FELT)
    return easel.sprite()


def _paint_hollow(easel: Easel, box: Box, *, on: Ink) -> None:
    easel.panel(box, RADIUS, Ink.FAINT, on=on)
    easel.panel(box.grown(-_LINE), RADIUS - _LINE, Ink.TRAY, on=Ink.FAINT)


def _paint_buried_caption(easel: Easel) -> None:
    """NEXT over the first buried card, and an arrow that leads on to the deeper ones."""
    x, y = BURIED_CAPTION
    first, then = (lettering(word.upper(), _CAPTION_HEIGHT) for word in ("Next", "Deeper"))
    easel.paint(first, (x, y - _CAPTION_HEIGHT), Ink.CHALK, on=Ink.TRAY)
    start = x + first.width + _ARROW_GAP
    end = start + _ARROW_LENGTH
    easel.paint_centred(
        shapes.filled([shapes.dart()], _ARROW_HEAD), (end, y), Ink.MUTED, on=Ink.TRAY
    )
    easel.fill(Box(start, y - _LINE // 2, end, y + _LINE // 2), Ink.MUTED)
    easel.paint(then, (end + _ARROW_HEAD, y - _CAPTION_HEIGHT), Ink.MUTED, on=Ink.TRAY)
