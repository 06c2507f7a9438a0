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
_NOT_FILTERED = b"\0"
"""What each row of a PNG starts with."""


class Scanlines:
    """An image whose pixels lie in memory as a PNG holds them, and so are packed without a copy."""

    def __init__(self, mode: str, size: tuple[int, int]) -> None:
        width, height = size
        stride = width + len(_NOT_FILTERED)  # The zero after each row is the start of the next.
        self._bytes = bytearray(stride * height)
        self.image = Image.frombuffer(mode, size, self._bytes, "raw", mode, stride, 1)
        self.image.readonly = False  # Or Pillow would paint on a copy.

    def png(self, colours: bytes) -> bytes:
        """The file, given the red, green and blue of each index."""
        packer = zlib.compressobj(_LEVEL)
        parts = _NOT_FILTERED, memoryview(self._bytes)[:-1]
        rows = b"".join([*map(packer.compress, parts), packer.flush()])
        header = struct.pack(">IIBBxxx", *self.image.size, _BIT_DEPTH, _INDEXED_COLOUR)
        chunks = (b"IHDR", header), (b"PLTE", colours), (b"IDAT", rows), (b"IEND", b"")
        return _SIGNATURE + b"".join(_chunk(kind, body) for kind, body in chunks)


def encode_png(image: Image.Image) -> bytes:
    lines = Scanlines(image.mode, image.size)
    lines.image.paste(image)
    return lines.png(bytes(image.getpalette() or ()))


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(body, zlib.crc32(kind))
    return struct.pack(">I4s", len(body), kind) + body + struct.pack(">I", checksum)
