"""Arrows that pass behind ranks and suits, so that they hide no card.

A hint is a string of beads. The move that was played is a plain line, so the two differ in more
than colour.
"""

import cmath
import math
from functools import cache

from PIL import Image, ImageDraw

from render import shapes
from render.box import Box, Point, Size, centred
from render.geometry import CANVAS, CARD, LEGEND_END, STOCK_BOX, STRIP
from render.lettering import lettering
from render.palette import Ink, card_print
from render.sprite import Easel, Sprite

_BEAD = Size(18, 18)
_BEAD_RIM = 1
_BEAD_PITCH = 20
_HEAD = Size(76, 76)
_HEAD_RIM = 6
_HEAD_ROOM = 26
_DIRECTIONS = 72
_PICTURE_HEIGHT = CARD.height - STRIP
_ABOVE_BOTTOM = 34
_BELOW_SHORT_CARD = 18
_LOWEST = CANVAS.height - _HEAD.height // 3
_SAG = 0.3
"""Of the distance across."""
_TRACING_STEP = 3

_LINE_STROKES = ((Ink.SHADOW, 13), (Ink.PLAYED, 9))
_LINE_TAIL = Size(26, 26)
_LINE_TAIL_RIM = 2
_LINE_SAG = 0.12
_APART = complex(13, 18)
"""How far each of two arrows keeps from the usual spot, so that they can share a card."""

_LEGEND_HEIGHT = 22
_LEGEND_ENTRY = Size(220, 32)
_LEGEND_BEADS = 3
_LEGEND_SAMPLE = _LEGEND_BEADS * _BEAD_PITCH
_LEGEND_GAP = 10


def paint_arrow(canvas: Image.Image, source: Box, target: Box, *, paired: bool = False) -> None:
    """Point from one card to another. A `paired` arrow leaves room for the played one."""
    start, end = _anchors(source, target, _APART if paired else 0)
    beads = _spots(start, end, _SAG)
    head = _head(_direction(end - beads[-1]), Ink.HINT)
    pictures = _pictures(source, target)
    for sprite, spot in (*((_bead(), bead) for bead in beads), (head, end)):
        _put(canvas, sprite, _point(spot), pictures)


def paint_played(canvas: Image.Image, source: Box, target: Box, *, paired: bool) -> None:
    # Raised, a draw's line would cross the stock's count.
    start, end = _anchors(source, target, -_APART if paired and source != STOCK_BOX else 0)
    spots = _spots(start, end, _LINE_SAG)
    pictures = _pictures(source, target)
    beneath = canvas.copy()
    printed = beneath.point(card_print(), "1")
    for picture in pictures:
        printed.paste(0, picture)
    for ink, width in _LINE_STROKES:
        ImageDraw.Draw(canvas).line([*map(_point, (*spots, end))], ink, width, joint="curve")
    canvas.paste(beneath, mask=printed)
    _put(canvas, _tail(), _point(start), pictures)
    _put(canvas, _head(_direction(end - spots[-1]), Ink.PLAYED), _point(end), pictures)


def paint_legend(canvas: Image.Image, *, better: bool) -> None:
    right, y = LEGEND_END
    for ink in (Ink.HINT, Ink.PLAYED) if better else (Ink.PLAYED,):
        _legend_entry(ink).put_centred(canvas, (right - _LEGEND_ENTRY.width // 2, y))
        right -= _LEGEND_ENTRY.width


def _pictures(*cards: Box) -> list[Box]:
    """Behind the large pictures of its own two cards, an arrow would lose its ends."""
    return [card._replace(top=card.bottom - _PICTURE_HEIGHT) for card in cards if _is_whole(card)]


def _put(canvas: Image.Image, sprite: Sprite, centre: Point, pictures: list[Box]) -> None:
    if any(picture.holds(centre) for picture in pictures):
        sprite.put_centred(canvas, centre)
        return
    size = Size(*sprite.pixels.size)
    box = size.at(*centred(size, centre))
    beneath = canvas.crop(box)
    sprite.put(canvas, box.corner)
    canvas.paste(beneath, box, beneath.point(card_print(), "1"))


def _is_whole(card: Box) -> bool:
    return card.size.height >= CARD.height


def _anchors(source: Box, target: Box, shift: complex) -> tuple[complex, complex]:
    """A run's head has no picture, so its arrow starts between its rank and its suit."""
    start = _anchor(source) + shift if _is_whole(source) else complex(*source.centre)
    return start, _anchor(target) + shift


def _anchor(card: Box) -> complex:
    """Clear of a card's rank and suit: on its picture, or just below a card that has none."""
    y = card.bottom - _ABOVE_BOTTOM if _is_whole(card) else card.bottom + _BELOW_SHORT_CARD
    return complex(card.centre[0], min(y, _LOWEST))


def _spots(start: complex, end: complex, sag: float) -> list[complex]:
    """Evenly spaced spots on a hanging curve, stopping short of the arrowhead."""
    middle = (start + end) / 2
    bend = complex(middle.real, min(middle.imag + sag * abs(end.real - start.real), _LOWEST))
    steps = round((abs(bend - start) + abs(end - bend)) / _TRACING_STEP)
    spots = [start]
    for step in range(steps):
        share = step / steps
        spot = (1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end
        if abs(spot - spots[-1]) >= _BEAD_PITCH and abs(end - spot) >= _HEAD_ROOM:
            spots.append(spot)
    return spots


def _point(spot: complex) -> Point:
    return round(spot.real), round(spot.imag)


def _direction(step: complex) -> int:
    return round(cmath.phase(step) / math.tau * _DIRECTIONS) % _DIRECTIONS


@cache
def _bead() -> Sprite:
    return _rimmed(shapes.disc(), _BEAD, _BEAD_RIM, Ink.HINT, Ink.EDGE)


@cache
def _tail() -> Sprite:
    return _rimmed(shapes.disc(), _LINE_TAIL, _LINE_TAIL_RIM, Ink.PLAYED, Ink.SHADOW)


@cache
def _head(direction: int, ink: Ink) -> Sprite:
    dart = shapes.turned(shapes.dart(), direction * math.tau / _DIRECTIONS)
    return _rimmed(dart, _HEAD, _HEAD_RIM, ink, Ink.SHADOW)


@cache
def _legend_entry(ink: Ink) -> Sprite:
    easel = Easel(_LEGEND_ENTRY)
    y = easel.box.centre[1]
    word = lettering("Better" if ink is Ink.HINT else "Played", _LEGEND_HEIGHT)
    left = easel.box.right - word.width
    easel.paint(word, (left, y - _LEGEND_HEIGHT), Ink.CHALK, on=Ink.TRAY)
    start = left - _LEGEND_GAP - _LEGEND_SAMPLE
    if ink is Ink.HINT:
        for x in range(start + _BEAD_PITCH // 2, start + _LEGEND_SAMPLE, _BEAD_PITCH):
            _bead().put_centred(easel.pixels, (x, y))
    else:
        _, width = _LINE_STROKES[-1]
        easel.fill(Size(_LEGEND_SAMPLE, width).at(start, y - width // 2), ink)
    return easel.sprite()


def _rimmed(outline: shapes.Outline, size: Size, rim: int, ink: Ink, rim_ink: Ink) -> Sprite:
    easel = Easel(size)
    easel.paint(shapes.filled([outline], *size), (0, 0), rim_ink, on=Ink.CLEAR)
    inside = easel.box.grown(-rim)
    easel.paint(shapes.filled([outline], *inside.size), inside.corner, ink, on=rim_ink)
    return easel.sprite()
