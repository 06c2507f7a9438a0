"""An animated GIF, written frame by frame. Pillow's own writer keeps every frame in memory."""

from PIL import GifImagePlugin, Image, ImageChops

from render.palette import Ink

TRAILER = b";"
_KEEP_PREVIOUS_FRAME = 1
_IF_CHANGED = (0, *[255] * 255)


def header(first: Image.Image) -> bytes:
    """The start of a looping animation with this frame's size and palette."""
    blocks, _ = GifImagePlugin.getheader(first.copy(), info={"loop": 0})
    return b"".join(blocks)


def frame(
    image: Image.Image, previous: Image.Image | None, milliseconds: int, *, own_palette: bool
) -> bytes:
    """One frame, holding only the pixels that differ from the previous one."""
    corner = (0, 0)
    if previous and previous.getpalette() == image.getpalette():
        difference = ImageChops.subtract_modulo(image, previous)
        # A frame can't be empty, so one that changes nothing is a single clear pixel.
        box = difference.getbbox() or (0, 0, 1, 1)
        corner, changed = box[:2], image.crop(box)
        image = changed.copy()
        image.paste(Ink.CLEAR, (0, 0, *image.size))
        image.paste(changed, mask=difference.crop(box).point(_IF_CHANGED, "1"))
    blocks = GifImagePlugin.getdata(
        image,
        corner,
        duration=milliseconds,
        disposal=_KEEP_PREVIOUS_FRAME,
        transparency=Ink.CLEAR,
        include_color_table=own_palette,
    )
    return b"".join(blocks)
