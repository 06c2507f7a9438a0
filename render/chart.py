"""A chart of how far a player's recent games got."""

from collections.abc import Sequence
from typing import NamedTuple

from render.box import Box, Size
from render.palette import Ink, palette
from render.png import encode_png
from render.sprite import Easel
from solitaire.cards import ALL_CARDS

MOST_GAMES = 60

_CANVAS = Size(1100, 560)
_MARGIN = 24
_HEADING_Y = 46
_HEADING_HEIGHT = 28
_TEXT_HEIGHT = 22
_TRAY = Box(14, 88, _CANVAS.width - 14, _CANVAS.height - 58)
_TRAY_RADIUS = 14
_PLOT = Box(100, _TRAY.top + 56, _TRAY.right - 20, _TRAY.bottom - 28)
_FOOT_Y = _TRAY.bottom + 28
_SCALE_GAP = 14
_SCALE_STEP = ALL_CARDS // 4
_RULE = 2
_WIDEST_PITCH = 110
_BAR_SHARE = 0.74
_BAR_RADIUS = 4
_LEAST_BAR = 2 * _BAR_RADIUS
_LEAST_PITCH_FOR_COUNTS = 40
_OVER_BAR = 24
_CROWN = 36
_SWATCH = 26
_SWATCH_GAP = 10
_LEGEND_GAP = 30
_LEGEND = {"Won": Ink.GOLD, "Daily": Ink.CHALK, "Ranked": Ink.FAINT}


class Result(NamedTuple):
    """How one game ended."""

    cards_up: int
    daily: bool


def draw_chart(games: Sequence[Result]) -> bytes:
    """A PNG with a bar for each of 1 to 60 games, given oldest first."""
    if not 1 <= len(games) <= MOST_GAMES:
        raise ValueError(f"A chart shows 1 to {MOST_GAMES} games, not {len(games)}.")
    easel = Easel(_CANVAS, Ink.FELT)
    easel.panel(_TRAY, _TRAY_RADIUS, Ink.TRAY, on=Ink.FELT)
    pitch = min(_WIDEST_PITCH, _PLOT.size.width // len(games))
    for number, game in enumerate(games):
        left = _PLOT.left + number * pitch
        top = _PLOT.bottom - _LEAST_BAR - game.cards_up * 3
        box = Box(left, top, left + int(pitch * _BAR_SHARE), _PLOT.bottom)
        easel.panel(box, _BAR_RADIUS, Ink.GOLD if game.daily else Ink.MUTED, on=Ink.TRAY)
    easel.pixels.putpalette(palette())
    return encode_png(easel.pixels)
