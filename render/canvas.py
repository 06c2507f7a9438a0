"""Painting with smooth edges in palette mode, and the sprites that it makes."""

from typing import NamedTuple

from PIL import Image

from render.box import Box, Point, centred
from render.palette import Ink, blend, palette
from render.png import encode_png
from render.shapes import Mask, Shape, filled, rounded

_UNLESS_CLEAR = (0, *[255] * 255)
_IF_HALF_COVERED = (*[0] * 128, *[255] * 128)


class Sprite(NamedTuple):
    """Pixels that are painted once and then only copied, so threads can share them."""

    pixels: Image.Image
    opaque: Image.Image

    def put(self, image: Image.Image, corner: Point) -> None:
        image.paste(self.pixels, corner, self.opaque)

    def put_centred(self, image: Image.Image, centre: Point) -> None:
        self.put(image, centred(self.pixels.size, centre))


class Canvas:
    """A picture that is being painted.

    Its pixels are palette indices, held as greys until the finished picture is given its palette.
    """

    def __init__(self, size: tuple[int, int], behind: Ink = Ink.CLEAR) -> None:
        self.pixels = Image.new("L", size, behind)
        self.box = Box(0, 0, *size)

    def fill(self, box: Box, ink: Ink) -> None:
        self.pixels.paste(ink, box)

    def paint(self, mask: Mask, corner: Point, ink: Ink, *, on: Ink) -> None:
        """Paint through a mask, blending its edge into the ink that it lies `on`."""
        to_sprite(mask, ink, on=on).put(self.pixels, corner)

    def paint_centred(self, mask: Mask, centre: Point, ink: Ink, *, on: Ink) -> None:
        self.paint(mask, centred(mask.size, centre), ink, on=on)

    def paint_from(self, mask: Mask, start: Point, ink: Ink, *, on: Ink) -> None:
        """Paint with the middle of the mask's left edge at `start`."""
        self.paint(mask, (start[0], start[1] - mask.height // 2), ink, on=on)

    def stamp(self, shape: Shape, size: int, centre: Point, ink: Ink, *, on: Ink) -> None:
        self.paint_centred(filled(shape, size), centre, ink, on=on)

    def panel(self, box: Box, radius: int, ink: Ink, *, on: Ink) -> None:
        """Paint a rectangle with round corners."""
        self.paint(rounded(box.size, radius), box.corner, ink, on=on)

    def framed(self, box: Box, radius: int, ink: Ink, rim: int, rim_ink: Ink, *, on: Ink) -> None:
        """Paint a panel whose outer `rim` pixels are of another ink."""
        self.panel(box, radius, rim_ink, on=on)
        self.panel(box.grown(-rim), radius - rim, ink, on=rim_ink)

    def png(self) -> bytes:
        """The finished picture, in the usual colours."""
        self.pixels.putpalette(palette())
        return encode_png(self.pixels)

    def sprite(self) -> Sprite:
        return _sprite(self.pixels)


def to_sprite(mask: Mask, ink: Ink, *, on: Ink) -> Sprite:
    """Turn a mask into a sprite of one ink. On `CLEAR` its edge is hard, to suit any ground."""
    if on == Ink.CLEAR:
        return Sprite(Image.new("L", mask.size, ink), mask.point(_IF_HALF_COVERED, "1"))
    return _sprite(mask.point(blend(ink, on)))


def _sprite(pixels: Image.Image) -> Sprite:
    return Sprite(pixels, pixels.point(_UNLESS_CLEAR, "1"))
