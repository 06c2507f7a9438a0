"""Words and numbers as masks, in a font that is installed with the program."""

from functools import cache

import font_source_sans_pro
from PIL import Image, ImageDraw, ImageFont

from render.box import Point
from render.shapes import Mask

_CAP_HEIGHT = 0.652
"""Of the font's size."""


def lettering(text: str, height: int, *, within: int | None = None) -> Mask:
    """A line whose capitals are `height` tall, narrowed if it would be wider than `within`.

    The mask is twice that tall with the capitals in the middle, so that lines centre alike
    whatever their letters.
    """
    font = _font(height)
    left, _, right, _ = font.getbbox(text, anchor="ls")
    mask = Image.new("L", (max(1, int(right - left)), 2 * height))
    ImageDraw.Draw(mask).text((-left, height * 3 // 2), text, 255, font, anchor="ls")
    if within and mask.width > within:
        return mask.resize((within, mask.height), Image.Resampling.LANCZOS)
    return mask


def letter(char: str, height: int) -> tuple[Mask, Point]:
    """One letter, and where its corner lies from the start of its baseline."""
    font = _font(height)
    left, top, right, bottom = map(int, font.getbbox(char, anchor="ls"))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), char, 255, font, anchor="ls")
    return mask, (left, top)


def advance(char: str, height: int) -> int:
    """How far on the next letter starts."""
    return round(_font(height).getlength(char))


@cache
def _font(height: int) -> ImageFont.FreeTypeFont:
    # The basic engine is on every platform, so the pictures are the same everywhere.
    path = font_source_sans_pro.font_files_ttf["SourceSansProBold"]
    return ImageFont.truetype(path, height / _CAP_HEIGHT, layout_engine=ImageFont.Layout.BASIC)
