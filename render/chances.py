"""A chart of the chance of winning through one game, with its moments marked."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from render import shapes
from render.box import Box, Point
from render.canvas import Canvas
from render.geometry import TABLE_SIZE
from render.palette import Ink
from render.text import text_mask
from render.words import words
from solitaire.phrases import ENGLISH, English, Phrase
from solitaire.solver.chance import percent

_MARGIN = 30
_TEXT_ROOM = TABLE_SIZE.width - 2 * _MARGIN
_HEADING_Y = 58
_HEADING_HEIGHT = 42
_TEXT_HEIGHT = 30
_TRAY = Box(14, 112, TABLE_SIZE.width - 14, TABLE_SIZE.height - 110)
_TRAY_RADIUS = 14
_PLOT = Box(160, _TRAY.top + 80, _TRAY.right - 56, _TRAY.bottom - 80)
_SCALE_GAP = 18
_RULE = 3
_MOVE_STEPS = (1, 5, 10, 25, 50, 100, 250, 500, 1000)
_MOST_STEPS = 5
_SCALE_ROOM = 120
_CURVE = 9
_OVERSAMPLING = 2

_PIN = 64
_FALL = 14
_FALL_HEAD = 40
_TRIANGLE = (((-1, -1), (1, -1), (0, 1)),)
_LABEL_GAP = 12
_LABEL_ROOM = 250
_LEGEND_PITCH = 355
_LEGEND_Y = _TRAY.bottom + 55


class Fall(NamedTuple):
    """A moment: the moves that had been made before it, and the chance before and after."""

    moves: int
    before: float
    after: float


class _Scale(NamedTuple):
    moves: int
    top: float

    def point(self, moves: int, chance: float) -> Point:
        return (
            _PLOT.left + _PLOT.size.width * moves // self.moves,
            _PLOT.bottom - round(_PLOT.size.height * chance / self.top),
        )


def draw_chances(
    chances: Sequence[float], falls: Sequence[Fall] = (), language: English = ENGLISH
) -> bytes:
    """A PNG of the chance at the opening and after each move. Up to three falls are numbered.

    It is the size of a table, so that a message doesn't jump when one replaces the other.
    """
    chances = [*chances, *chances] if len(chances) == 1 else chances
    highest = max([*chances, *(fall.before for fall in falls)])
    scale = _Scale(len(chances) - 1, 1 if highest > 0.5 else 0.5)
    canvas = Canvas(TABLE_SIZE, Ink.BACKGROUND)
    title = words(Phrase.in_context("chart picture", "Chance of winning"), language)
    heading = text_mask(title, _HEADING_HEIGHT, within=_TEXT_ROOM)
    canvas.paint_from(heading, (_MARGIN, _HEADING_Y), Ink.WHITE, on=Ink.BACKGROUND)
    canvas.panel(_TRAY, _TRAY_RADIUS, Ink.TRAY, on=Ink.BACKGROUND)
    curve = [scale.point(*each) for each in enumerate(chances)]
    area = [scale.point(0, 0), *curve, scale.point(scale.moves, 0)]
    ImageDraw.Draw(canvas.pixels).polygon(area, Ink.BACKGROUND)
    _paint_scales(canvas, scale, language)
    _paint_line(canvas, curve, _CURVE, Ink.WHITE)
    _paint_falls(canvas, falls, scale)
    _paint_legend(canvas, falls, language)
    return canvas.png()


def _paint_scales(canvas: Canvas, scale: _Scale, language: English) -> None:
    for chance in (0, scale.top / 2, scale.top):
        _, y = scale.point(0, chance)
        canvas.fill(Box(_PLOT.left, y, _PLOT.right, y + _RULE), Ink.FAINT)
        label = text_mask(words(percent(chance), language), _TEXT_HEIGHT, within=_SCALE_ROOM)
        canvas.paint_from(label, (_PLOT.left - _SCALE_GAP - label.width, y), Ink.MUTED, on=Ink.TRAY)
    y = _PLOT.bottom + _SCALE_GAP + _TEXT_HEIGHT
    name = words(Phrase.in_context("chart picture", "Move"), language)
    label = text_mask(name, _TEXT_HEIGHT, within=_SCALE_ROOM)
    canvas.paint_from(label, (_PLOT.left, y), Ink.MUTED, on=Ink.TRAY)
    step = next((it for it in _MOVE_STEPS if scale.moves <= it * _MOST_STEPS), scale.moves)
    for moves in range(step, scale.moves + 1, step):
        x, _ = scale.point(moves, 0)
        canvas.paint_centred(text_mask(str(moves), _TEXT_HEIGHT), (x, y), Ink.MUTED, on=Ink.TRAY)


def _paint_falls(canvas: Canvas, falls: Sequence[Fall], scale: _Scale) -> None:
    """Paint each fall as an arrow down from its number, which steps aside for a weightier one."""
    pins: list[Point] = []
    for fall in falls:
        x, top = scale.point(fall.moves, fall.before)
        head_y = scale.point(fall.moves, fall.after)[1] - _FALL_HEAD // 2
        top = min(top, head_y - _FALL_HEAD // 2)
        aside = _PIN if x < _PLOT.centre[0] else -_PIN
        pin = x, top - _PIN // 2
        while any(math.dist(pin, other) < _PIN for other in pins):
            pin = pin[0] + aside, pin[1]
        pins.append(pin)
        _paint_line(canvas, [pin, (x, top), (x, head_y)], _FALL, Ink.GOLD)
        canvas.stamp(_TRIANGLE, _FALL_HEAD, (x, head_y), Ink.GOLD, on=Ink.TRAY)
    for number, pin in enumerate(pins, 1):
        _paint_pin(canvas, number, pin, on=Ink.TRAY)


def _paint_legend(canvas: Canvas, falls: Sequence[Fall], language: English) -> None:
    if not falls:
        note = Phrase.in_context("chart picture", "How often the hints would win from there")
        label = text_mask(words(note, language), _TEXT_HEIGHT, within=_TEXT_ROOM)
        canvas.paint_from(label, (_MARGIN, _LEGEND_Y), Ink.MUTED, on=Ink.BACKGROUND)
    for index, fall in enumerate(falls):
        left = _MARGIN + index * _LEGEND_PITCH
        _paint_pin(canvas, index + 1, (left + _PIN // 2, _LEGEND_Y), on=Ink.BACKGROUND)
        figures = " → ".join(words(percent(it), language) for it in (fall.before, fall.after))
        label = text_mask(figures, _TEXT_HEIGHT, within=_LABEL_ROOM)
        canvas.paint_from(
            label, (left + _PIN + _LABEL_GAP, _LEGEND_Y), Ink.WHITE, on=Ink.BACKGROUND
        )


def _paint_pin(canvas: Canvas, number: int, centre: Point, *, on: Ink) -> None:
    canvas.stamp(shapes.DISC, _PIN, centre, Ink.GOLD, on=on)
    canvas.paint_centred(text_mask(str(number), _TEXT_HEIGHT), centre, Ink.SHADOW, on=Ink.GOLD)


def _paint_line(canvas: Canvas, points: Sequence[Point], width: int, ink: Ink) -> None:
    large = Image.new("L", (_OVERSAMPLING * TABLE_SIZE.width, _OVERSAMPLING * TABLE_SIZE.height))
    scaled = [(_OVERSAMPLING * x, _OVERSAMPLING * y) for x, y in points]
    ImageDraw.Draw(large).line(scaled, 255, _OVERSAMPLING * width, joint="curve")
    canvas.paint(large.reduce(_OVERSAMPLING), (0, 0), ink, on=Ink.TRAY)
