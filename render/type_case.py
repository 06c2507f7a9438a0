"""Text that varies from table to table, set from a case of ready-made letters.

Rasterising a line would cost more than painting a column of cards.
"""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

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
        return sum(_sort(char, self).advance for char in text)

    def write(self, canvas: Image.Image, text: str, left: int, baseline: int) -> None:
        for char in text:
            sprite, (x, y), step = _sort(char, self)
            sprite.put(canvas, (left + x, baseline + y))
            left += step


class _Sort(NamedTuple):
    sprite: Sprite
    offset: tuple[int, int]
    advance: int


@lru_cache(maxsize=_LETTERS_KEPT)
def _sort(char: str, style: Type) -> _Sort:
    mask, offset = letter(char, style.height)
    return _Sort(stamp(mask, style.ink, on=style.on), offset, advance(char, style.height))
