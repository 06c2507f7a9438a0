"""Text that varies from table to table, set from a case of ready-made letters.

Rasterising a line would cost more than painting a column of cards.
"""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render.box import Point
from render.lettering import advance, letter
from render.palette import Ink
from render.sprite import Easel, Sprite, stamp

_LETTERS_KEPT = 512
_LINES_KEPT = 256
"""Enough for every score and count of cards, which are on every table."""
_OVERHANG = 8
"""How far a letter may reach past either end of its line."""


class Type(NamedTuple):
    """A size and colour of text."""

    height: int
    ink: Ink
    on: Ink

    def width(self, text: str) -> int:
        return _width(text, self)

    def write(self, canvas: Image.Image, text: str, left: int, baseline: int) -> None:
        _line(text, self).put(canvas, (left - _OVERHANG, baseline - _ascent(self)))


class _Letter(NamedTuple):
    sprite: Sprite
    offset: Point
    advance: int


def _ascent(style: Type) -> int:
    """How far a line may reach above its baseline. It is twice as tall as its capitals."""
    return style.height * 3 // 2


@lru_cache(maxsize=_LINES_KEPT)
def _width(text: str, style: Type) -> int:
    return sum(_letter(char, style).advance for char in text)


@lru_cache(maxsize=_LINES_KEPT)
def _line(text: str, style: Type) -> Sprite:
    easel, left = Easel((style.width(text) + 2 * _OVERHANG, 2 * style.height)), _OVERHANG
    for char in text:
        sprite, (x, y), step = _letter(char, style)
        sprite.put(easel.pixels, (left + x, _ascent(style) + y))
        left += step
    return easel.sprite()


@lru_cache(maxsize=_LETTERS_KEPT)
def _letter(char: str, style: Type) -> _Letter:
    mask, offset = letter(char, style.height)
    return _Letter(stamp(mask, style.ink, on=style.on), offset, advance(char, style.height))
