"""Writes palette-mode images as PNG files, several times faster than Pillow does."""

import struct

from PIL import Image

try:
    from isal import isal_zlib as zlib
except ImportError:
    # ISA-L packs a table five times as fast, but isn't built for every kind of processor.
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED_COLOUR = 3
_LEVEL = 1
_BAND_ROWS = 215
"""Rows are packed a few at a time. A copy of a whole table would cost more than its packing."""


def encode_png(image: Image.Image) -> bytes:
    """The PNG file of an image that has a palette."""
    width, height = image.size
    packer, packed = zlib.compressobj(_LEVEL), []
    for top in range(0, height, _BAND_ROWS):
        # Each row of a PNG starts with a zero, which cropping past the left edge supplies.
        band = image.crop((-1, top, width, min(top + _BAND_ROWS, height)))
        packed.append(packer.compress(band.tobytes()))
    chunks = {
        b"IHDR": struct.pack(">IIBBxxx", width, height, _BIT_DEPTH, _INDEXED_COLOUR),
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": b"".join([*packed, packer.flush()]),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks.items())


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(body, zlib.crc32(kind))
    return struct.pack(">I4s", len(body), kind) + body + struct.pack(">I", checksum)
