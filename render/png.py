"""Palette-mode images as PNG files."""

from io import BytesIO

from PIL import Image


def encode_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
