"""Shapes as masks of coverage. Suits are drawn here because a font may lack them."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from solitaire.cards import Suit

Mask = Image.Image
"""How much of each pixel a shape covers, 0 to 255."""

Spot = tuple[float, float]
Outline = tuple[Spot, ...]
"""A polygon in a square that runs from -1 to 1, rightward and downward."""
Shape = tuple[Outline, ...]

_OVERSAMPLING = 4
_CURVE_STEPS = 16
_MASKS_KEPT = 128


@lru_cache(maxsize=_MASKS_KEPT)
def filled(shape: Shape, width: int, height: int | None = None) -> Mask:
    """A shape stretched to a size, square unless a height is given. Don't change the mask."""
    large = Image.new("L", (width * _OVERSAMPLING, (height or width) * _OVERSAMPLING))
    across, down = (large.width - 1) / 2, (large.height - 1) / 2
    for outline in shape:
        corners = [(round((x + 1) * across), round((y + 1) * down)) for x, y in outline]
        ImageDraw.Draw(large).polygon(corners, 255)
    return large.reduce(_OVERSAMPLING)


def rounded(size: tuple[int, int], radius: int) -> Mask:
    """A rectangle with round corners."""
    mask, circle = Image.new("L", size, 255), filled(DISC, 2 * radius)
    for left, x in ((0, 0), (radius, size[0] - radius)):
        for top, y in ((0, 0), (radius, size[1] - radius)):
            mask.paste(circle.crop((left, top, left + radius, top + radius)), (x, y))
    return mask


@cache
def hollowed(shape: Shape, hollow: Shape, size: int) -> Mask:
    """A shape with another cut out of it."""
    mask = filled(shape, size).copy()
    mask.paste(0, mask=filled(hollow, size))
    return mask


def score_star(size: int, *, earned: bool = True) -> Mask:
    """One of a puzzle's stars. It is hollow until it is earned."""
    return filled(_STAR, size) if earned else hollowed(_STAR, _STARS_HOLLOW, size)


def turned(shape: Shape, angle: float) -> Shape:
    """A shape turned clockwise, in radians."""
    return tuple(tuple(_turned(spot, angle) for spot in outline) for outline in shape)


def _turned(spot: Spot, angle: float) -> Spot:
    (x, y), cos, sin = spot, math.cos(angle), math.sin(angle)
    return x * cos - y * sin, x * sin + y * cos


def _star(points: int, waist: float) -> Outline:
    """A star with a point straight up, whose notches lie at `waist` times its radius."""
    tips = ((0, -waist if corner % 2 else -1) for corner in range(2 * points))
    return tuple(_turned(tip, corner * math.pi / points) for corner, tip in enumerate(tips))


def _disc(x: float, y: float, radius: float) -> Outline:
    return tuple((x + radius * dx, y + radius * dy) for dx, dy in _star(2 * _CURVE_STEPS, 1))


def _mirrored(right_half: Sequence[Spot]) -> Outline:
    return (*right_half, *((-x, y) for x, y in reversed(right_half)))


def _curve(start: Spot, *controls: Spot) -> Iterator[Spot]:
    """Spots along a Bézier curve that ends at the last control."""
    for step in range(_CURVE_STEPS + 1):
        share, spots = step / _CURVE_STEPS, [complex(*spot) for spot in (start, *controls)]
        while len(spots) > 1:
            spots = [a + (b - a) * share for a, b in pairwise(spots)]
        yield spots[0].real, spots[0].imag


def _crown() -> Shape:
    body = _mirrored([(0, -0.66), (0.38, 0.04), (0.84, -0.42), (0.66, 0.58), (0, 0.58)])
    jewels = [_disc(0, -0.8, 0.17), *(_disc(x, -0.52, 0.15) for x in (-0.85, 0.85))]
    return body, *jewels, _mirrored([(0, 0.72), (0.66, 0.72), (0.66, 0.95), (0, 0.95)])


def _tiara() -> Shape:
    tips = [(0, -0.74), (0.47, -0.56), (0.87, -0.18)]
    body = _mirrored([tips[0], (0.17, 0.14), tips[1], (0.46, 0.28), tips[2], (0.54, 0.62)])
    pearls = [_disc(side * x, y, 0.13) for x, y in tips for side in (-1, 1)]
    return body, *pearls, _mirrored([(0, 0.76), (0.54, 0.76), (0.54, 0.92), (0, 0.92)])


def _daggers() -> Shape:
    blade = [(0, -1.3), (0.17, -0.95), (0.13, 0.48)]
    hilt = [(0.38, 0.48), (0.38, 0.64), (0.08, 0.64), (0.08, 1.05)]
    dagger = _mirrored(blade + hilt), _disc(0, 1.1, 0.15)
    return turned(dagger, -math.pi / 4) + turned(dagger, math.pi / 4)


def _suit(suit: Suit) -> Shape:
    stem = _mirrored([*_curve((0.06, 0.1), (0.08, 0.75), (0.38, 1))])
    match suit:
        case Suit.SPADES:
            flank = _curve((0, -1), (0.3, -0.52), (0.92, -0.25), (0.92, 0.22))
            lobe = _curve((0.92, 0.22), (0.92, 0.72), (0.22, 0.8), (0, 0.3))
            return _mirrored([*flank, *lobe]), stem
        case Suit.HEARTS:
            lobe = _curve((0, -0.5), (0.2, -1.12), (0.98, -1.04), (0.98, -0.36))
            flank = _curve((0.98, -0.36), (0.98, 0.16), (0.3, 0.5), (0, 1))
            return (_mirrored([*lobe, *flank]),)
        case Suit.CLUBS:
            leaves = [_disc(x, y, 0.44) for x, y in ((0, -0.56), (-0.54, 0.2), (0.54, 0.2))]
            return *leaves, _disc(0, 0, 0.24), stem
        case Suit.DIAMONDS:
            upper = _curve((0, -1), (0.36, -0.44), (0.84, 0))
            return (_mirrored([*upper, *_curve((0.84, 0), (0.36, 0.44), (0, 1))]),)


PIPS = {suit: _suit(suit) for suit in Suit}
DAGGERS, TIARA, CROWN = _daggers(), _tiara(), _crown()
DISC = (_disc(0, 0, 1),)
SPARK = (_star(4, 0.36),)
EMBLEM = (_star(8, 0.765),)
"""The game's emblem: the eight-pointed star of two crossed squares."""
ARROWHEAD = (((1, 0), (-0.75, 0.62), (-0.35, 0), (-0.75, -0.62)),)
"""It points right."""
UP_ARROW = (_mirrored([(0, -1), (0.95, 0.1), (0.32, 0.1), (0.32, 1)]),)
RIGHT_ARROW = turned(UP_ARROW, math.pi / 2)
TICK = (((-1, 0.05), (-0.68, -0.27), (-0.3, 0.12), (0.68, -0.85), (1, -0.53), (-0.3, 0.76)),)
_FLAMES_TIPS = (-0.58, -0.45), (-0.3, -0.2), (0.08, -1), (0.4, -0.25), (0.6, -0.5)
FLAME = _disc(0, 0.27, 0.73), ((-0.72, 0.2), *_FLAMES_TIPS, (0.73, 0.2))
FLAMES_HOLLOW = _disc(0, 0.55, 0.28), ((-0.26, 0.45), (0, -0.05), (0.26, 0.45))
_STAR = (_star(5, 0.5),)
_STARS_HOLLOW = (tuple((0.6 * x, 0.6 * y) for x, y in _STAR[0]),)
