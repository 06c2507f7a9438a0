"""The pictures that stand for the bot itself: its icon, and the banner of its welcome."""

from render import cards, shapes
from render.box import Point, Size
from render.canvas import Canvas
from render.geometry import Form
from render.palette import Ink
from render.text import text_mask
from solitaire.cards import Card

_ICON = Size(512, 512)
_ICON_EMBLEM = 496
_EMBLEM_INSIDE = 0.88
_FORTY_HEIGHT = 0.35
"""These two are shares of the emblem's size."""

_BANNER = Size(1100, 440)
_FRAME_MARGIN = 14
_FRAME = 4
_FRAME_RADIUS = 18
_BANNER_EMBLEM = 330
_BANNER_EMBLEM_CENTRE = (212, 220)
_NAME_CENTRE = (725, 134)
_NAME_HEIGHT = 58
_HAND = ("AS", "JH", "QC", "KD", "AH")
_HAND_Y = 292
_HAND_PITCH = 126
_HAND_DROP = 6
"""A card hangs lower by this times the square of its distance from the middle, in cards."""


def draw_icon() -> bytes:
    """The application's icon and avatar: a square PNG that still reads as a circle of 32 pixels."""
    canvas = Canvas(_ICON, Ink.BACKGROUND)
    _paint_emblem(canvas, canvas.box.centre, _ICON_EMBLEM, on=Ink.BACKGROUND)
    return canvas.png()


def draw_welcome() -> bytes:
    """A banner as a PNG. Its only words are the game's name, so it suits every language."""
    canvas = Canvas(_BANNER, Ink.BACKGROUND)
    frame = canvas.box.grown(-_FRAME_MARGIN)
    canvas.framed(frame, _FRAME_RADIUS, Ink.TRAY, _FRAME, Ink.GOLD, on=Ink.BACKGROUND)
    _paint_emblem(canvas, _BANNER_EMBLEM_CENTRE, _BANNER_EMBLEM, on=Ink.TRAY)
    name = text_mask("FORTY THIEVES", _NAME_HEIGHT)
    canvas.paint_centred(name, _NAME_CENTRE, Ink.GOLD, on=Ink.TRAY)
    for along, code in enumerate(_HAND, -(len(_HAND) // 2)):
        centre = _NAME_CENTRE[0] + along * _HAND_PITCH, _HAND_Y + _HAND_DROP * along**2
        cards.paint_loose(canvas.pixels, Card.from_code(code), Form.LARGE_WHOLE, centre)
    return canvas.png()


def _paint_emblem(canvas: Canvas, centre: Point, size: int, *, on: Ink) -> None:
    """Paint the star from the cards' backs, with 40 in it."""
    canvas.stamp(shapes.EMBLEM, size, centre, Ink.GOLD, on=on)
    canvas.stamp(shapes.EMBLEM, round(size * _EMBLEM_INSIDE), centre, Ink.DARK_RED, on=Ink.GOLD)
    forty = text_mask("40", round(size * _FORTY_HEIGHT))
    canvas.paint_centred(forty, centre, Ink.WHITE, on=Ink.DARK_RED)
