"""Animated GIF files, written frame by frame. Pillow's own writer holds every frame in memory."""

from collections.abc import Iterable
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from render.box import Point
from render.palette import Ink

_FOREVER = 0
_DRAW_OVER_PREVIOUS = 1
_TRAILER = b";"
_IF_UNCHANGED = (255, *[0] * 255)


class Frame(NamedTuple):
    image: Image.Image
    milliseconds: int


def encode_gif(frames: Iterable[Frame]) -> bytes:
    """A looping animation of palette-mode images that stores only what changes between them."""
    blocks: list[bytes] = []
    previous = shared_palette = None
    for image, milliseconds in frames:
        colours = image.getpalette()
        if previous is None:
            blocks += GifImagePlugin.getheader(image.copy(), info={"loop": _FOREVER})[0]
            shared_palette = colours
        patch, corner = _changes(previous, image)
        blocks += GifImagePlugin.getdata(
            patch,
            corner,
            duration=milliseconds,
            disposal=_DRAW_OVER_PREVIOUS,
            transparency=Ink.CLEAR,
            include_color_table=colours != shared_palette,
        )
        previous = image
    return b"".join([*blocks, _TRAILER])


def _changes(before: Image.Image | None, after: Image.Image) -> tuple[Image.Image, Point]:
    """The least rectangle that holds every change, clear wherever there is none."""
    if before is None or before.getpalette() != after.getpalette():
        return after, (0, 0)
    difference = ImageChops.subtract_modulo(after, before)
    # A frame can't be empty, so one that changes nothing is a single clear pixel.
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(box)
    patch.paste(Ink.CLEAR, mask=difference.crop(box).point(_IF_UNCHANGED, "1"))
    return patch, box[:2]
