"""A hint's arrow: a string of beads that passes behind ranks and suits, so it hides no card."""

import cmath
import math
from functools import cache

from PIL import Image

from render import shapes
from render.box import Box, Point, Size, centred
from render.geometry import CANVAS, CARD, STRIP
from render.palette import Ink, card_print
from render.sprite import Easel, Sprite

_BEAD = Size(18, 18)
_BEAD_RIM = 1
_BEAD_PITCH = 20
_HEAD = Size(76, 76)
_HEAD_RIM = 6
_HEAD_ROOM = 26
_DIRECTIONS = 72
_ABOVE_BOTTOM = 34
_BELOW_SHORT_CARD = 18
_LOWEST = CANVAS.height - _HEAD.height // 3
_SAG = 0.3
"""Of the distance across."""
_TRACING_STEP = 3


def paint_arrow(canvas: Image.Image, source: Box, target: Box) -> None:
    """Point from one card to another."""
    end = _anchor(target)
    beads = _beads(_anchor(source), end)
    direction = round(cmath.phase(end - beads[-1]) / math.tau * _DIRECTIONS) % _DIRECTIONS
    # Behind the large pictures of its own two cards, the arrow would lose its ends.
    pictures = [box._replace(top=box.top + STRIP) for box in (source, target) if box.size == CARD]
    for sprite, spot in (*((_bead(), bead) for bead in beads), (_head(direction), end)):
        centre = round(spot.real), round(spot.imag)
        if any(picture.holds(centre) for picture in pictures):
            sprite.put_centred(canvas, centre)
        else:
            _put_behind_print(canvas, sprite, centre)


def _put_behind_print(canvas: Image.Image, sprite: Sprite, centre: Point) -> None:
    size = Size(*sprite.pixels.size)
    box = size.at(*centred(size, centre))
    beneath = canvas.crop(box)
    sprite.put(canvas, box.corner)
    canvas.paste(beneath, box, beneath.point(card_print(), "1"))


def _anchor(card: Box) -> complex:
    """Clear of a card's rank and suit: on its picture, or just below a card that has none."""
    whole = card.size == CARD
    y = card.bottom - _ABOVE_BOTTOM if whole else card.bottom + _BELOW_SHORT_CARD
    return complex(card.centre[0], min(y, _LOWEST))


def _beads(start: complex, end: complex) -> list[complex]:
    """Evenly spaced spots on a hanging curve, stopping short of the arrowhead."""
    middle = (start + end) / 2
    bend = complex(middle.real, min(middle.imag + _SAG * abs(end.real - start.real), _LOWEST))
    steps = round((abs(bend - start) + abs(end - bend)) / _TRACING_STEP)
    beads = [start]
    for step in range(steps):
        share = step / steps
        spot = (1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end
        if abs(spot - beads[-1]) >= _BEAD_PITCH and abs(end - spot) >= _HEAD_ROOM:
            beads.append(spot)
    return beads


@cache
def _bead() -> Sprite:
    return _rimmed(shapes.disc(), _BEAD, _BEAD_RIM, Ink.EDGE)


@cache
def _head(direction: int) -> Sprite:
    dart = shapes.turned(shapes.dart(), direction * math.tau / _DIRECTIONS)
    return _rimmed(dart, _HEAD, _HEAD_RIM, Ink.SHADOW)


def _rimmed(outline: shapes.Outline, size: Size, rim: int, rim_ink: Ink) -> Sprite:
    easel = Easel(size)
    easel.paint(shapes.filled([outline], *size), (0, 0), rim_ink, on=Ink.CLEAR)
    inside = easel.box.grown(-rim)
    easel.paint(shapes.filled([outline], *inside.size), inside.corner, Ink.HINT, on=rim_ink)
    return easel.sprite()
