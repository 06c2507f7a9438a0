"""Palette-mode images as PNG files, sooner and smaller than Pillow writes them.

Pillow filters no row of a palette image. Here each row is stored as its difference from the one
above, which on a card table is nearly all zeros, so zlib need only look for runs.
"""

import struct
import zlib
from collections.abc import Iterator

from PIL import Image, ImageChops

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED_COLOUR = 3
_FILTER_UP = 2
_MEMORY_LEVEL = 6
"""zlib keeps sliding its hash table, even when it only looks for runs. A small one is quicker."""
_BAND_ROWS = 144
"""Working copies of a whole picture would be new pages from the system each time, and slow."""


def encode_png(image: Image.Image) -> bytes:
    packer = zlib.compressobj(zlib.Z_BEST_SPEED, memLevel=_MEMORY_LEVEL, strategy=zlib.Z_RLE)
    rows = b"".join([*map(packer.compress, _filtered_bands(image)), packer.flush()])
    header = struct.pack(">IIBBxxx", *image.size, _BIT_DEPTH, _INDEXED_COLOUR)
    colours = bytes(image.getpalette() or ())
    chunks = (b"IHDR", header), (b"PLTE", colours), (b"IDAT", rows), (b"IEND", b"")
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks)


def _filtered_bands(image: Image.Image) -> Iterator[bytes]:
    for top in range(0, image.height, _BAND_ROWS):
        bottom = min(top + _BAND_ROWS, image.height)
        # Cropping past the edge adds zeros: the row that PNG imagines above the first, and a
        # column for the byte that names each row's filter.
        rows = image.crop((-1, top, image.width, bottom))
        above = image.crop((-1, top - 1, image.width, bottom - 1))
        band = ImageChops.subtract_modulo(rows, above)
        band.paste(_FILTER_UP, (0, 0, 1, band.height))
        yield band.tobytes()


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(body, zlib.crc32(kind))
    return struct.pack(">I4s", len(body), kind) + body + struct.pack(">I", checksum)
