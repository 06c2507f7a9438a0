"""The table's upper left corner: the title, the points and the cards up."""

from functools import cache, lru_cache

from PIL import Image

from render.box import Box
from render.geometry import SCOREBOARD
from render.lettering import lettering
from render.palette import Ink
from render.sprite import Easel, Sprite, stamp
from solitaire.cards import ALL_CARDS
from solitaire.layout import POINTS_PER_CARD

_TITLE_HEIGHT = 20
_TITLE_TOP = SCOREBOARD.top - 8
_TITLES_KEPT = 64
_POINTS_HEIGHT = 31
_SMALL_HEIGHT = 19
_WORD_GAP = 9
_SCORE = Box(SCOREBOARD.left, SCOREBOARD.top + 35, SCOREBOARD.right, SCOREBOARD.bottom)
_BASELINE = 34
_BAR_HEIGHT = 10


def paint_scoreboard(canvas: Image.Image, title: str, cards_up: int) -> None:
    _title(title).put(canvas, (SCOREBOARD.left, _TITLE_TOP))
    canvas.paste(_score(cards_up), _SCORE.corner)


@lru_cache(maxsize=_TITLES_KEPT)
def _title(title: str) -> Sprite:
    words = lettering(title or "Forty Thieves", _TITLE_HEIGHT, within=SCOREBOARD.size.width)
    return stamp(words, Ink.CHALK, on=Ink.FELT)


@cache
def _score(cards_up: int) -> Image.Image:
    easel = Easel(_SCORE.size, Ink.FELT)
    width, height = _SCORE.size
    points = lettering(f"{cards_up * POINTS_PER_CARD:,}", _POINTS_HEIGHT)
    count = lettering(f"{cards_up} / {ALL_CARDS}", _SMALL_HEIGHT)
    for words, left, ink in (
        (points, 0, Ink.GOLD),
        (lettering("points", _SMALL_HEIGHT), points.width + _WORD_GAP, Ink.MUTED),
        (count, width - count.width, Ink.MUTED),
    ):
        easel.paint(words, (left, _BASELINE - words.height * 3 // 4), ink, on=Ink.FELT)
    bar = Box(0, height - _BAR_HEIGHT, width, height)
    easel.panel(bar, _BAR_HEIGHT // 2, Ink.TRAY, on=Ink.FELT)
    if cards_up:
        reached = _BAR_HEIGHT + (width - _BAR_HEIGHT) * cards_up // ALL_CARDS
        easel.panel(bar._replace(right=reached), _BAR_HEIGHT // 2, Ink.GOLD, on=Ink.TRAY)
    return easel.pixels
