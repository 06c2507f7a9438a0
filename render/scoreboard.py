"""The table's upper left corner: the title, a caption, and how the game or the puzzle stands."""

from functools import cache

from PIL import Image

from render.arrow import paint_legend
from render.canvas import Canvas
from render.geometry import SCOREBOARD
from render.palette import Ink
from render.scene import PuzzleScore, Scene
from render.text import TextStyle
from render.words import words
from solitaire.cards import ALL_CARDS
from solitaire.phrases import English, Phrase

_STYLES = tuple(TextStyle(height, Ink.WHITE, Ink.BACKGROUND) for height in (23, 20, 17, 15))
_TITLE_BASELINE = SCOREBOARD.top + 22
_CAPTION = TextStyle(23, Ink.WHITE, Ink.BACKGROUND)
_CAPTION_ROOM = 300
_CAPTION_GAP = 20
_POINTS = TextStyle(31, Ink.GOLD, Ink.BACKGROUND)
_UNIT = TextStyle(21, Ink.MUTED, Ink.BACKGROUND)
_SCORE_BASELINE = SCOREBOARD.top + 69
_LEGEND_CORNER = (SCOREBOARD.left, SCOREBOARD.top + 34)
_WORD_GAP = 9
_BAR_RADIUS = 5
_BAR = SCOREBOARD._replace(top=SCOREBOARD.bottom - 2 * _BAR_RADIUS)
# Translators: Follows the score, whatever it is.
_POINTS_UNIT = Phrase.in_context("picture", "points")
# Translators: Follows the number of cards that are left, whatever it is.
_CARDS_UNIT = Phrase.in_context("picture", "left")


def paint_scoreboard(image: Image.Image, scene: Scene) -> None:
    layout, puzzle, caption, language = scene.layout, scene.puzzle, scene.caption, scene.language
    if puzzle and puzzle.attempt and not caption:
        caption = Phrase.in_context("picture", "Try {number}", number=puzzle.attempt)
    _paint_heading(image, words(scene.title or "Forty Thieves", language), words(caption, language))
    if scene.played:
        # A review's legend takes the score's place, since no arrow ever crosses it.
        paint_legend(image, _LEGEND_CORNER, language, better=scene.hint is not None)
    elif puzzle:
        left = words(sum(map(len, (*layout.columns, layout.waste))), language)
        _paint_figures(image, left, words(_CARDS_UNIT, language), _moves_and_par(puzzle, language))
    else:
        points, unit = words(layout.points, language), words(_POINTS_UNIT, language)
        _paint_figures(image, points, unit, f"{layout.cards_up} / {ALL_CARDS}")
    image.paste(_bar(layout.cards_up), _BAR.corner)


def _paint_heading(image: Image.Image, title: str, caption: str) -> None:
    """Write the caption, and the title in the largest type that fits beside it, or cut short."""
    room = SCOREBOARD.size.width
    if caption:
        caption = _cut_short(caption, _CAPTION, _CAPTION_ROOM)
        _write_at_right(image, _CAPTION, caption, _TITLE_BASELINE)
        room -= _CAPTION.width(caption) + _CAPTION_GAP
    style = _largest_that_fits(title, room)
    style.write(image, _cut_short(title, style, room), SCOREBOARD.left, _TITLE_BASELINE)


def _cut_short(text: str, style: TextStyle, room: int) -> str:
    while len(text) > 1 and style.width(text) > room:
        text = text[:-2] + "…"
    return text


def _moves_and_par(puzzle: PuzzleScore, language: English) -> str:
    parts = (
        [Phrase.plural("{count} move", "{count} moves", count=puzzle.moves)] if puzzle.moves else []
    )
    if puzzle.par is not None:
        parts.append(Phrase.in_context("picture", "Par {par}", par=puzzle.par))
    return " · ".join(words(part, language) for part in parts)


def _paint_figures(image: Image.Image, figure: str, unit: str, others: str) -> None:
    """Write the main figure with its unit, and the other figures at the right."""
    _POINTS.write(image, figure, SCOREBOARD.left, _SCORE_BASELINE)
    left = SCOREBOARD.left + _POINTS.width(figure) + _WORD_GAP
    _UNIT.write(image, unit, left, _SCORE_BASELINE)
    room = SCOREBOARD.right - left - _UNIT.width(unit) - _CAPTION_GAP
    style = _largest_that_fits(others, room)
    _write_at_right(image, style, _cut_short(others, style, room), _SCORE_BASELINE)


def _largest_that_fits(text: str, room: int) -> TextStyle:
    return next((style for style in _STYLES if style.width(text) <= room), _STYLES[-1])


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
