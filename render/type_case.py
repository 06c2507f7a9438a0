"""Text that varies from table to table, set from a case of ready-made letters.

Rasterising a line would cost more than painting a column of cards.
"""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render.box import Point
from render.lettering import advance, letter
from render.palette import Ink
from render.sprite import Sprite, stamp

_LETTERS_KEPT = 512


class Type(NamedTuple):
    """A size and colour of text."""

    height: int
    ink: Ink
    on: Ink

    def width(self, text: str) -> int:
        return sum(_letter(char, self).advance for char in text)

    def write(self, canvas: Image.Image, text: str, left: int, baseline: int) -> None:
        for char in text:
            sprite, (x, y), step = _letter(char, self)
            sprite.put(canvas, (left + x, baseline + y))
            left += step


class _Letter(NamedTuple):
    sprite: Sprite
    offset: Point
    advance: int


@lru_cache(maxsize=_LETTERS_KEPT)
def _letter(char: str, style: Type) -> _Letter:
    mask, offset = letter(char, style.height)
    return _Letter(stamp(mask, style.ink, on=style.on), offset, advance(char, style.height))
