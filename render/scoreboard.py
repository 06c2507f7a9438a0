"""The table's upper left corner: the title, a caption, and how the game or the puzzle stands."""

from functools import cache

from PIL import Image

from render.geometry import SCOREBOARD
from render.palette import Ink
from render.scene import PuzzleScore
from render.sprite import Easel
from render.type_case import Type
from solitaire.cards import ALL_CARDS
from solitaire.layout import Layout

_TITLES = tuple(Type(height, Ink.CHALK, Ink.FELT) for height in (20, 17, 15))
_TITLE_BASELINE = SCOREBOARD.top + 22
_CAPTION = Type(24, Ink.CHALK, Ink.FELT)
_CAPTION_ROOM = 300
_CAPTION_GAP = 20
_POINTS = Type(31, Ink.GOLD, Ink.FELT)
_SMALL = Type(19, Ink.MUTED, Ink.FELT)
_TRY_AND_PAR = Type(23, Ink.MUTED, Ink.FELT)
_SCORE_BASELINE = SCOREBOARD.top + 69
_WORD_GAP = 9
_BAR_RADIUS = 5
_BAR = SCOREBOARD._replace(top=SCOREBOARD.bottom - 2 * _BAR_RADIUS)


def paint_scoreboard(
    canvas: Image.Image,
    title: str,
    layout: Layout,
    *,
    caption: str = "",
    puzzle: PuzzleScore | None = None,
) -> None:
    _paint_heading(canvas, title or "Forty Thieves", caption)
    if puzzle:
        left = sum(map(len, (*layout.columns, layout.waste)))
        _paint_figure(canvas, str(left), "card left" if left == 1 else "cards left")
        given = (("Try", puzzle.attempt), ("Par", puzzle.par))
        words = " · ".join(f"{name} {number}" for name, number in given if number is not None)
        _write_at_right(canvas, _TRY_AND_PAR, words, _SCORE_BASELINE)
    else:
        _paint_figure(canvas, f"{layout.points:,}", "points")
        _write_at_right(canvas, _SMALL, f"{layout.cards_up} / {ALL_CARDS}", _SCORE_BASELINE)
    canvas.paste(_bar(layout.cards_up), _BAR.corner)


def _paint_heading(canvas: Image.Image, title: str, caption: str) -> None:
    """The title is in the largest type that fits beside the caption, and cut short if none does."""
    room = SCOREBOARD.size.width
    if caption:
        caption = _cut_short(caption, _CAPTION, _CAPTION_ROOM)
        _write_at_right(canvas, _CAPTION, caption, _TITLE_BASELINE)
        room -= _CAPTION.width(caption) + _CAPTION_GAP
    style = next((style for style in _TITLES if style.width(title) <= room), _TITLES[-1])
    style.write(canvas, _cut_short(title, style, room), SCOREBOARD.left, _TITLE_BASELINE)


def _cut_short(text: str, style: Type, room: int) -> str:
    while style.width(text) > room:
        text = text[:-2] + "…"
    return text


def _paint_figure(canvas: Image.Image, figure: str, unit: str) -> None:
    _POINTS.write(canvas, figure, SCOREBOARD.left, _SCORE_BASELINE)
    _SMALL.write(canvas, unit, SCOREBOARD.left + _POINTS.width(figure) + _WORD_GAP, _SCORE_BASELINE)


def _write_at_right(canvas: Image.Image, style: Type, text: str, baseline: int) -> None:
    style.write(canvas, text, SCOREBOARD.right - style.width(text), baseline)


@cache
def _bar(cards_up: int) -> Image.Image:
    easel = Easel(_BAR.size, Ink.FELT)
    easel.panel(easel.box, _BAR_RADIUS, Ink.TRAY, on=Ink.FELT)
    if cards_up:
        least = 2 * _BAR_RADIUS
        reached = least + (_BAR.size.width - least) * cards_up // ALL_CARDS
        easel.panel(easel.box._replace(right=reached), _BAR_RADIUS, Ink.GOLD, on=Ink.TRAY)
    return easel.pixels
