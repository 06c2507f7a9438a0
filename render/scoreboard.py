"""The table's upper left corner: the title, a caption, and how the game or the puzzle stands."""

from functools import cache

from PIL import Image

from render.canvas import Canvas
from render.geometry import SCOREBOARD
from render.palette import Ink
from render.scene import PuzzleScore
from render.text import TextStyle
from solitaire.cards import ALL_CARDS
from solitaire.layout import Layout

_TITLES = tuple(TextStyle(height, Ink.WHITE, Ink.BACKGROUND) for height in (20, 17, 15))
_TITLE_BASELINE = SCOREBOARD.top + 22
_CAPTION = TextStyle(24, Ink.WHITE, Ink.BACKGROUND)
_CAPTION_ROOM = 300
_CAPTION_GAP = 20
_POINTS = TextStyle(31, Ink.GOLD, Ink.BACKGROUND)
_SMALL = TextStyle(19, Ink.MUTED, Ink.BACKGROUND)
_TRY_AND_PAR = TextStyle(23, Ink.MUTED, Ink.BACKGROUND)
_SCORE_BASELINE = SCOREBOARD.top + 69
_WORD_GAP = 9
_BAR_RADIUS = 5
_BAR = SCOREBOARD._replace(top=SCOREBOARD.bottom - 2 * _BAR_RADIUS)


def paint_scoreboard(
    image: Image.Image,
    title: str,
    layout: Layout,
    *,
    caption: str = "",
    puzzle: PuzzleScore | None = None,
) -> None:
    _paint_heading(image, title or "Forty Thieves", caption)
    if puzzle:
        left = sum(map(len, (*layout.columns, layout.waste)))
        _paint_figure(image, str(left), "card left" if left == 1 else "cards left")
        given = (("Try", puzzle.attempt), ("Par", puzzle.par))
        words = " · ".join(f"{name} {number}" for name, number in given if number is not None)
        _write_at_right(image, _TRY_AND_PAR, words, _SCORE_BASELINE)
    else:
        _paint_figure(image, f"{layout.points:,}", "points")
        _write_at_right(image, _SMALL, f"{layout.cards_up} / {ALL_CARDS}", _SCORE_BASELINE)
    image.paste(_bar(layout.cards_up), _BAR.corner)


def _paint_heading(image: Image.Image, title: str, caption: str) -> None:
    """The title is in the largest type that fits beside the caption, and cut short if none does."""
    room = SCOREBOARD.size.width
    if caption:
        caption = _cut_short(caption, _CAPTION, _CAPTION_ROOM)
        _write_at_right(image, _CAPTION, caption, _TITLE_BASELINE)
        room -= _CAPTION.width(caption) + _CAPTION_GAP
    style = next((style for style in _TITLES if style.width(title) <= room), _TITLES[-1])
    style.write(image, _cut_short(title, style, room), SCOREBOARD.left, _TITLE_BASELINE)


def _cut_short(text: str, style: TextStyle, room: int) -> str:
    while style.width(text) > room:
        text = text[:-2] + "…"
    return text


def _paint_figure(image: Image.Image, figure: str, unit: str) -> None:
    _POINTS.write(image, figure, SCOREBOARD.left, _SCORE_BASELINE)
    _SMALL.write(image, unit, SCOREBOARD.left + _POINTS.width(figure) + _WORD_GAP, _SCORE_BASELINE)


def _write_at_right(image: Image.Image, style: TextStyle, text: str, baseline: int) -> None:
    style.write(image, text, SCOREBOARD.right - style.width(text), baseline)


@cache
def _bar(cards_up: int) -> Image.Image:
    canvas = Canvas(_BAR.size, Ink.BACKGROUND)
    canvas.panel(canvas.box, _BAR_RADIUS, Ink.TRAY, on=Ink.BACKGROUND)
    if cards_up:
        least = 2 * _BAR_RADIUS
        reached = least + (_BAR.size.width - least) * cards_up // ALL_CARDS
        canvas.panel(canvas.box._replace(right=reached), _BAR_RADIUS, Ink.GOLD, on=Ink.TRAY)
    return canvas.pixels
