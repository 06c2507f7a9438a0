"""The table's upper left corner: the title, the points and the cards up."""

from functools import cache

from PIL import Image

from render.geometry import SCOREBOARD
from render.palette import Ink
from render.sprite import Easel
from render.type_case import Type
from solitaire.cards import ALL_CARDS
from solitaire.layout import Layout

_TITLES = tuple(Type(height, Ink.CHALK, Ink.FELT) for height in (20, 17, 15))
_TITLE_BASELINE = SCOREBOARD.top + 22
_POINTS = Type(31, Ink.GOLD, Ink.FELT)
_SMALL = Type(19, Ink.MUTED, Ink.FELT)
_SCORE_BASELINE = SCOREBOARD.top + 69
_WORD_GAP = 9
_BAR_RADIUS = 5
_BAR = SCOREBOARD._replace(top=SCOREBOARD.bottom - 2 * _BAR_RADIUS)


def paint_scoreboard(canvas: Image.Image, title: str, layout: Layout) -> None:
    left, _, right, _ = SCOREBOARD
    _paint_title(canvas, title or "Forty Thieves")
    points, count = f"{layout.points:,}", f"{layout.cards_up} / {ALL_CARDS}"
    _POINTS.write(canvas, points, left, _SCORE_BASELINE)
    _SMALL.write(canvas, "points", left + _POINTS.width(points) + _WORD_GAP, _SCORE_BASELINE)
    _SMALL.write(canvas, count, right - _SMALL.width(count), _SCORE_BASELINE)
    canvas.paste(_bar(layout.cards_up), _BAR.corner)


def _paint_title(canvas: Image.Image, title: str) -> None:
    """In the largest type that fits, and cut short if none does."""
    room = SCOREBOARD.size.width
    style = next((style for style in _TITLES if style.width(title) <= room), _TITLES[-1])
    while style.width(title) > room:
        title = title[:-2] + "…"
    style.write(canvas, title, SCOREBOARD.left, _TITLE_BASELINE)


@cache
def _bar(cards_up: int) -> Image.Image:
    easel = Easel(_BAR.size, Ink.FELT)
    easel.panel(easel.box, _BAR_RADIUS, Ink.TRAY, on=Ink.FELT)
    if cards_up:
        least = 2 * _BAR_RADIUS
        reached = least + (_BAR.size.width - least) * cards_up // ALL_CARDS
        easel.panel(easel.box._replace(right=reached), _BAR_RADIUS, Ink.GOLD, on=Ink.TRAY)
    return easel.pixels
