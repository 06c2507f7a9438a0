"""Palette-mode images as PNG files, several times sooner than Pillow writes them."""

import struct
from collections.abc import Iterator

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
_BAND_ROWS = 144
"""Working copies of a whole picture would be new pages from the system each time, and slow."""


def encode_png(image: Image.Image) -> bytes:
    packer = zlib.compressobj(_LEVEL)
    rows = b"".join([*map(packer.compress, _bands(image)), packer.flush()])
    header = struct.pack(">IIBBxxx", *image.size, _BIT_DEPTH, _INDEXED_COLOUR)
    colours = bytes(image.getpalette() or ())
    chunks = (b"IHDR", header), (b"PLTE", colours), (b"IDAT", rows), (b"IEND", b"")
    return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks)


def _bands(image: Image.Image) -> Iterator[bytes]:
    for top in range(0, image.height, _BAND_ROWS):
        # Cropping past the edge starts each row with a zero, which to PNG means "not filtered".
        yield image.crop((-1, top, image.width, min(top + _BAND_ROWS, image.height))).tobytes()


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(body, zlib.crc32(kind))
    return struct.pack(">I4s", len(body), kind) + body + struct.pack(">I", checksum)
