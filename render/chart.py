"""A chart of how far a player's recent games got."""

from collections.abc import Sequence
from typing import NamedTuple

from render import shapes
from render.box import Box, Size
from render.canvas import Canvas
from render.palette import Ink
from render.text import text_mask
from render.words import words
from solitaire.cards import ALL_CARDS
from solitaire.phrases import ENGLISH, English, Phrase

MOST_GAMES = 60

_SIZE = Size(1100, 600)
_MARGIN = 24
_HEADING_Y = 46
_HEADING_HEIGHT = 30
_TEXT_HEIGHT = 23
_TRAY = Box(14, 88, _SIZE.width - 14, _SIZE.height - 60)
_TRAY_RADIUS = 14
_PLOT = Box(100, _TRAY.top + 64, _TRAY.right - 22, _TRAY.bottom - 30)
_FOOT_Y = _TRAY.bottom + 29
_SCALE_GAP = 14
_SCALE_STEP = ALL_CARDS // 4
_RULE = 2

_BAR_SHARE = 0.76
_WIDEST_BAR = 90
_BAR_RADIUS = 4
_LEAST_BAR = 2 * _BAR_RADIUS
"""The least height of a bar, so that a game with no card up still shows."""
_LEAST_BAR_FOR_COUNT = 30
_OVER_BAR = 8
_LEAST_CROWN = 20
_LARGEST_CROWN = 42
_WIN_FOOT = 40
"""A win's bar is gold, except for this much at its foot, which shows the kind of game."""

_DAILY_DOT = 20
_DAILY_DOT_Y = _PLOT.bottom + 16
"""A day's game has a dot under its bar, so that the kinds differ in more than colour."""

_SWATCH = 26
_SWATCH_GAP = 10
_LEGEND_GAP = 30
_LEGEND_ROOM = 196
_WON, _DAILY, _RANKED = Ink.GOLD, Ink.LIGHT_BLUE, Ink.LIGHT_GREEN
_LEGEND = (
    (Phrase.in_context("chart picture", "Ranked"), _RANKED),
    (Phrase.in_context("chart picture", "Day's game"), _DAILY),
    (Phrase.in_context("chart picture", "Won"), _WON),
)


class Result(NamedTuple):
    """How one game ended."""

    cards_up: int
    daily: bool


def draw_chart(games: Sequence[Result], language: English = ENGLISH) -> bytes:
    """A PNG with a bar for each of 1 to 60 games, given oldest first."""
    if not 1 <= len(games) <= MOST_GAMES:
        raise ValueError(f"A chart shows 1 to {MOST_GAMES} games, not {len(games)}.")
    canvas = Canvas(_SIZE, Ink.BACKGROUND)
    _paint_captions(canvas, len(games), _paint_legend(canvas, language), language)
    _paint_scale(canvas)
    for game, bar in zip(games, _bars(games), strict=True):
        _paint_bar(canvas, game, bar)
    return canvas.png()


def _bars(games: Sequence[Result]) -> list[Box]:
    pitch = _PLOT.size.width // len(games)
    width = min(_WIDEST_BAR, round(pitch * _BAR_SHARE))
    first = _PLOT.centre[0] - (pitch * (len(games) - 1) + width) // 2
    return [
        Box(left, min(_level(game.cards_up), _PLOT.bottom - _LEAST_BAR), left + width, _PLOT.bottom)
        for game, left in zip(games, range(first, _PLOT.right, pitch), strict=False)
    ]


def _level(cards_up: int) -> int:
    return _PLOT.bottom - _PLOT.size.height * cards_up // ALL_CARDS


def _paint_captions(canvas: Canvas, count: int, right: int, language: English) -> None:
    title = words(Phrase.in_context("chart picture", "Cards up in each game"), language)
    heading = text_mask(title, _HEADING_HEIGHT, within=right - _MARGIN)
    canvas.paint_from(heading, (_MARGIN, _HEADING_Y), Ink.WHITE, on=Ink.BACKGROUND)
    if count > 1:
        ends = (
            Phrase.in_context("chart picture", "Oldest"),
            Phrase.in_context("chart picture", "Latest"),
        )
        oldest, latest = (text_mask(words(end, language), _TEXT_HEIGHT) for end in ends)
        for mask, left in ((oldest, _PLOT.left), (latest, _PLOT.right - latest.width)):
            canvas.paint_from(mask, (left, _FOOT_Y), Ink.MUTED, on=Ink.BACKGROUND)


def _paint_legend(canvas: Canvas, language: English) -> int:
    """Paint the legend at the right, and return where the room for the heading ends."""
    right = _SIZE.width - _MARGIN
    for name, ink in reversed(_LEGEND):
        mask = text_mask(words(name, language), _TEXT_HEIGHT, within=_LEGEND_ROOM)
        canvas.paint_from(mask, (right - mask.width, _HEADING_Y), Ink.WHITE, on=Ink.BACKGROUND)
        left = right - mask.width - _SWATCH_GAP - _SWATCH
        swatch = Size(_SWATCH, _SWATCH).at(left, _HEADING_Y - _SWATCH // 2)
        if ink is _WON:
            canvas.stamp(shapes.CROWN, _SWATCH, swatch.centre, ink, on=Ink.BACKGROUND)
        else:
            radius = _SWATCH // 2 if ink is _DAILY else _BAR_RADIUS
            canvas.panel(swatch, radius, ink, on=Ink.BACKGROUND)
        right = left - _LEGEND_GAP
    return right


def _paint_scale(canvas: Canvas) -> None:
    canvas.panel(_TRAY, _TRAY_RADIUS, Ink.TRAY, on=Ink.BACKGROUND)
    for cards_up in range(0, ALL_CARDS + 1, _SCALE_STEP):
        y = _level(cards_up)
        canvas.fill(Box(_PLOT.left, y, _PLOT.right, y + _RULE), Ink.BACKGROUND)
        number = text_mask(str(cards_up), _TEXT_HEIGHT)
        start = _PLOT.left - _SCALE_GAP - number.width, y
        canvas.paint_from(number, start, _WON if cards_up == ALL_CARDS else Ink.MUTED, on=Ink.TRAY)


def _paint_bar(canvas: Canvas, game: Result, bar: Box) -> None:
    kind = _DAILY if game.daily else _RANKED
    x, width = bar.centre[0], bar.size.width
    if game.daily:
        canvas.stamp(shapes.DISC, min(width, _DAILY_DOT), (x, _DAILY_DOT_Y), kind, on=Ink.TRAY)
    if game.cards_up == ALL_CARDS:
        foot = bar._replace(top=bar.bottom - _WIN_FOOT)
        canvas.panel(bar._replace(bottom=foot.top - _RULE), _BAR_RADIUS, _WON, on=Ink.TRAY)
        canvas.panel(foot, _BAR_RADIUS, kind, on=Ink.TRAY)
        size = min(max(_LEAST_CROWN, width), _LARGEST_CROWN)
        canvas.stamp(shapes.CROWN, size, (x, bar.top - _OVER_BAR - size // 2), _WON, on=Ink.TRAY)
        return
    canvas.panel(bar, _BAR_RADIUS, kind, on=Ink.TRAY)
    if width >= _LEAST_BAR_FOR_COUNT:
        count = text_mask(str(game.cards_up), _TEXT_HEIGHT, within=width + _OVER_BAR)
        centre = x, bar.top - _OVER_BAR - _TEXT_HEIGHT // 2
        canvas.paint_centred(count, centre, Ink.WHITE, on=Ink.TRAY)
