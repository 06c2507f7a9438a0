"""Text, in fonts that are installed with the program.

Fixed words are drawn once, with `text_mask`. Text that differs from table to table is put together
from cached words by a `TextStyle`, because drawing a line from the font is slow.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFont

from render.canvas import Sprite, to_sprite
from render.palette import Ink
from render.shapes import Mask

_CAP_HEIGHT = 0.652
_JAPANESE_CAP_HEIGHT = 0.72
"""The height of a capital letter, as a share of each font's size."""
_JAPANESE_LETTERS = "\u3000-\u9fff\uff00-\uffef"
_JAPANESE = re.compile(f"[{_JAPANESE_LETTERS}]")
_WORD = re.compile(f" |[{_JAPANESE_LETTERS}]+|[^ {_JAPANESE_LETTERS}]+")
"""A space counts as one. A number among Japanese letters does too, and so keeps its font."""
_ENGINE = ImageFont.Layout.BASIC
"""It is on every platform, so the pictures are the same everywhere."""
_LETTERS_KEPT = 512
_WORDS_KEPT = 768
"""This is enough for every score, and every count of cards or of a usual game's moves."""
_PROBE_HEIGHT = 15
_NO_LETTER = "\uffff"
"""No font has this, so it is drawn as the sign of a missing letter."""
_OVERHANG = 8
"""How far a letter may reach past either end of its word."""


def text_mask(text: str, height: int, *, within: int | None = None) -> Mask:
    """A line whose capitals are `height` tall, narrowed if it would be wider than `within`.

    The mask is twice that tall with the capitals in the middle, so that lines centre alike
    whatever their letters.
    """
    font = _font(text, height)
    left, _, right, _ = font.getbbox(text, anchor="ls")
    mask = Image.new("L", (max(1, int(right - left)), 2 * height))
    ImageDraw.Draw(mask).text((-left, _ascent(height)), text, 255, font, anchor="ls")
    if within and mask.width > within:
        return mask.resize((within, mask.height), Image.Resampling.LANCZOS)
    return mask


def can_write(text: str) -> bool:
    """Whether the fonts have every letter. They have Latin, Greek, Cyrillic and Japanese."""
    return text.isascii() or all(map(_has_letter, text))


@lru_cache(maxsize=_LETTERS_KEPT)
def _has_letter(char: str) -> bool:
    return text_mask(char, _PROBE_HEIGHT) != text_mask(_NO_LETTER, _PROBE_HEIGHT)


class TextStyle(NamedTuple):
    """A size and colour of text."""

    height: int
    ink: Ink
    on: Ink

    def width(self, text: str) -> int:
        return sum(_width(word, self.height) for word in _WORD.findall(text))

    def write(self, image: Image.Image, text: str, left: int, baseline: int) -> None:
        for word in _WORD.findall(text):
            _word(word, self).put(image, (left - _OVERHANG, baseline - _ascent(self.height)))
            left += _width(word, self.height)


def _ascent(height: int) -> int:
    """How far a line may reach above its baseline. It is twice as tall as its capitals."""
    return height * 3 // 2


@lru_cache(maxsize=_WORDS_KEPT)
def _width(word: str, height: int) -> int:
    return round(_font(word, height).getlength(word))


@lru_cache(maxsize=_WORDS_KEPT)
def _word(word: str, style: TextStyle) -> Sprite:
    height, ink, on = style
    mask = Image.new("L", (_width(word, height) + 2 * _OVERHANG, 2 * height))
    ImageDraw.Draw(mask).text((_OVERHANG, _ascent(height)), word, 255, _font(word, height), "ls")
    return to_sprite(mask, ink, on=on)


def _font(text: str, height: int) -> ImageFont.FreeTypeFont:
    """The font for a text. The Japanese one is not kept open, as it would hold 20 MiB."""
    if not _JAPANESE.search(text):
        return _usual_font(height)
    path = str(files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf")
    return ImageFont.truetype(path, height / _JAPANESE_CAP_HEIGHT, layout_engine=_ENGINE)


@cache
def _usual_font(height: int) -> ImageFont.FreeTypeFont:
    path = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
    return ImageFont.truetype(path, height / _CAP_HEIGHT, layout_engine=_ENGINE)
