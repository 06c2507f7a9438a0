"""Points, sizes and rectangles, in pixels from the top left."""

from __future__ import annotations

from typing import NamedTuple

Point = tuple[int, int]


class Size(NamedTuple):
    width: int
    height: int

    def at(self, left: int, top: int) -> Box:
        return Box(left, top, left + self.width, top + self.height)


class Box(NamedTuple):
    """A rectangle as Pillow takes it: the right and bottom edges lie just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def corner(self) -> Point:
        return self.left, self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def size(self) -> Size:
        return Size(self.right - self.left, self.bottom - self.top)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def grown(self, by: int) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


def centred(size: tuple[int, int], centre: Point) -> Point:
    """The corner of something of this size that has this centre."""
    return centre[0] - size[0] // 2, centre[1] - size[1] // 2
