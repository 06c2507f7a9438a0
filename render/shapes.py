"""Shapes as masks of coverage. Suits are drawn here because a font may lack them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from PIL import Image, ImageDraw

from solitaire.cards import Suit

Mask = Image.Image
"""How much of each pixel a shape covers, 0 to 255."""

Spot = tuple[float, float]
Outline = Sequence[Spot]
"""A polygon in a square that runs from -1 to 1, rightward and downward."""

_OVERSAMPLING = 4
_CURVE_STEPS = 16


def filled(outlines: Iterable[Outline], width: int, height: int | None = None) -> Mask:
    """Outlines stretched to a size, square unless a height is given."""
    large = Image.new("L", (width * _OVERSAMPLING, (height or width) * _OVERSAMPLING))
    across, down = (large.width - 1) / 2, (large.height - 1) / 2
    for outline in outlines:
        corners = [(round((x + 1) * across), round((y + 1) * down)) for x, y in outline]
        ImageDraw.Draw(large).polygon(corners, 255)
    return large.reduce(_OVERSAMPLING)


def rounded(size: tuple[int, int], radius: int) -> Mask:
    """A rectangle with round corners."""
    mask, circle = Image.new("L", size, 255), _circle(radius)
    for left, x in ((0, 0), (radius, size[0] - radius)):
        for top, y in ((0, 0), (radius, size[1] - radius)):
            mask.paste(circle.crop((left, top, left + radius, top + radius)), (x, y))
    return mask


@cache
def pip(suit: Suit, height: int) -> Mask:
    return filled(_suit(suit), height)


@cache
def score_star(size: int, *, earned: bool = True) -> Mask:
    """One of a puzzle's stars. It is hollow until it is earned."""
    outline = star(5, 0.5)
    mask = filled([outline], size)
    if not earned:
        mask.paste(0, mask=filled([[(0.6 * x, 0.6 * y) for x, y in outline]], size))
    return mask


def disc(x: float = 0, y: float = 0, radius: float = 1) -> Outline:
    return [(x + radius * dx, y + radius * dy) for dx, dy in star(2 * _CURVE_STEPS, 1)]


def star(points: int, waist: float) -> Outline:
    """A star with a point straight up, whose notches lie at `waist` times its radius."""
    tips = ((0, -waist if corner % 2 else -1) for corner in range(2 * points))
    return [turned([tip], corner * math.pi / points)[0] for corner, tip in enumerate(tips)]


def turned(outline: Outline, angle: float) -> Outline:
    """An outline turned clockwise, in radians."""
    cos, sin = math.cos(angle), math.sin(angle)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in outline]


def emblem() -> Outline:
    """The game's emblem: the eight-pointed star of two crossed squares."""
    return star(8, 0.765)


def spark() -> Outline:
    return star(4, 0.36)


def arrowhead() -> Outline:
    """An arrowhead that points right."""
    return (1, 0), (-0.75, 0.62), (-0.35, 0), (-0.75, -0.62)


def up_arrow() -> Outline:
    return _mirrored([(0, -1), (0.95, 0.1), (0.32, 0.1), (0.32, 1)])


def right_arrow() -> Outline:
    return turned(up_arrow(), math.pi / 2)


def crown() -> list[Outline]:
    body = _mirrored([(0, -0.66), (0.38, 0.04), (0.84, -0.42), (0.66, 0.58), (0, 0.58)])
    jewels = [disc(0, -0.8, 0.17), *(disc(x, -0.52, 0.15) for x in (-0.85, 0.85))]
    return [body, *jewels, _mirrored([(0, 0.72), (0.66, 0.72), (0.66, 0.95), (0, 0.95)])]


def tiara() -> list[Outline]:
    tips = [(0, -0.74), (0.47, -0.56), (0.87, -0.18)]
    body = _mirrored([tips[0], (0.17, 0.14), tips[1], (0.46, 0.28), tips[2], (0.54, 0.62)])
    pearls = [disc(side * x, y, 0.13) for x, y in tips for side in (-1, 1)]
    return [body, *pearls, _mirrored([(0, 0.76), (0.54, 0.76), (0.54, 0.92), (0, 0.92)])]


def daggers() -> list[Outline]:
    blade = [(0, -1.3), (0.17, -0.95), (0.13, 0.48)]
    hilt = [(0.38, 0.48), (0.38, 0.64), (0.08, 0.64), (0.08, 1.05)]
    dagger = _mirrored(blade + hilt), disc(0, 1.1, 0.15)
    return [turned(part, side * math.pi / 4) for part in dagger for side in (-1, 1)]


def _curve(start: Spot, *controls: Spot) -> Iterator[Spot]:
    """Spots along a Bézier curve that ends at the last control."""
    for step in range(_CURVE_STEPS + 1):
        share, spots = step / _CURVE_STEPS, [complex(*spot) for spot in (start, *controls)]
        while len(spots) > 1:
            spots = [a + (b - a) * share for a, b in pairwise(spots)]
        yield spots[0].real, spots[0].imag


def _suit(suit: Suit) -> list[Outline]:
    stem = _mirrored([*_curve((0.06, 0.1), (0.08, 0.75), (0.38, 1))])
    match suit:
        case Suit.SPADES:
            flank = _curve((0, -1), (0.3, -0.52), (0.92, -0.25), (0.92, 0.22))
            lobe = _curve((0.92, 0.22), (0.92, 0.72), (0.22, 0.8), (0, 0.3))
            return [_mirrored([*flank, *lobe]), stem]
        case Suit.HEARTS:
            lobe = _curve((0, -0.5), (0.2, -1.12), (0.98, -1.04), (0.98, -0.36))
            flank = _curve((0.98, -0.36), (0.98, 0.16), (0.3, 0.5), (0, 1))
            return [_mirrored([*lobe, *flank])]
        case Suit.CLUBS:
            leaves = [disc(x, y, 0.44) for x, y in ((0, -0.56), (-0.54, 0.2), (0.54, 0.2))]
            return [*leaves, disc(0, 0, 0.24), stem]
        case Suit.DIAMONDS:
            upper = _curve((0, -1), (0.36, -0.44), (0.84, 0))
            return [_mirrored([*upper, *_curve((0.84, 0), (0.36, 0.44), (0, 1))])]


def _mirrored(right_half: Outline) -> Outline:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


@cache
def _circle(radius: int) -> Mask:
    return filled([disc()], 2 * radius)
