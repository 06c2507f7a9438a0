"""Arrows that pass behind ranks and suits, so that they hide no card.

A hint is a dotted line. The move that was played is a solid line, so the two differ in more than
colour.
"""

import cmath
import math
from functools import cache

from PIL import Image, ImageDraw

from render import shapes
from render.box import Box, Point, Size, centred
from render.canvas import Canvas, Sprite
from render.geometry import CARD, STOCK_BOX, STRIP, TABLE_SIZE
from render.palette import Ink, card_print
from render.text import text_mask
from render.words import words
from solitaire.phrases import English, Phrase

_DOT = Size(18, 18)
_DOT_RIM = 1
_DOT_PITCH = 20
_HEAD = Size(76, 76)
_HEAD_RIM = 6
_HEAD_ROOM = 26
_DIRECTIONS = 72
_PICTURE_HEIGHT = CARD.height - STRIP
_ABOVE_BOTTOM = 34
_BELOW_SHORT_CARD = 18
_LOWEST = TABLE_SIZE.height - _HEAD.height // 3
_SAG = 0.3
"""How far an arrow curves down, as a share of the distance that it goes across."""
_TRACING_STEP = 3

_LINE_STROKES = ((Ink.SHADOW, 13), (Ink.PLAYED, 9))
_LINE_TAIL = Size(26, 26)
_LINE_TAIL_RIM = 2
_LINE_SAG = 0.12
_APART = complex(13, 18)
"""How far each of two arrows keeps from the usual spot, so that they can share a card."""

_LEGEND_HEIGHT = 22
_LEGEND_ENTRY = Size(224, 44)
_LEGEND_SAMPLE = 3 * _DOT_PITCH
_LEGEND_GAP = 10


def paint_hint(image: Image.Image, source: Box, target: Box, *, paired: bool) -> None:
    """Point from one card to another. A `paired` arrow leaves room for the played one."""
    start, end = _anchors(source, target, _APART if paired else 0)
    dots = _spots(start, end, _SAG)
    head = _head(_direction(end - dots[-1]), Ink.HINT)
    pictures = _pictures(source, target)
    for sprite, spot in (*((_dot(), dot) for dot in dots), (head, end)):
        _put(image, sprite, _point(spot), pictures)


def paint_played(image: Image.Image, source: Box, target: Box, *, paired: bool) -> None:
    """Point out the move that was played. A `paired` arrow leaves room for the hint's."""
    # A draw's line is not moved up, because it would then cross the stock's count.
    start, end = _anchors(source, target, -_APART if paired and source != STOCK_BOX else 0)
    spots = _spots(start, end, _LINE_SAG)
    pictures = _pictures(source, target)
    beneath = image.copy()
    printed = beneath.point(card_print(), "1")
    for picture in pictures:
        printed.paste(0, picture)
    for ink, width in _LINE_STROKES:
        ImageDraw.Draw(image).line([*map(_point, (*spots, end))], ink, width, joint="curve")
    image.paste(beneath, mask=printed)
    _put(image, _tail(), _point(start), pictures)
    _put(image, _head(_direction(end - spots[-1]), Ink.PLAYED), _point(end), pictures)


def paint_legend(image: Image.Image, corner: Point, language: English, *, better: bool) -> None:
    """Name the arrow that was played, and the better one if there is one."""
    left, top = corner
    for ink in (Ink.PLAYED, Ink.HINT) if better else (Ink.PLAYED,):
        _legend_entry(ink, language).put(image, (left, top))
        left += _LEGEND_ENTRY.width


def _pictures(*cards: Box) -> list[Box]:
    """The large pictures on these cards. An arrow is drawn over them, so that its ends show."""
    return [card._replace(top=card.bottom - _PICTURE_HEIGHT) for card in cards if _is_whole(card)]


def _put(image: Image.Image, sprite: Sprite, centre: Point, pictures: list[Box]) -> None:
    if any(picture.holds(centre) for picture in pictures):
        sprite.put_centred(image, centre)
        return
    size = Size(*sprite.pixels.size)
    box = size.at(*centred(size, centre))
    beneath = image.crop(box)
    sprite.put(image, box.corner)
    image.paste(beneath, box, beneath.point(card_print(), "1"))


def _is_whole(card: Box) -> bool:
    return card.size.height >= CARD.height


def _anchors(source: Box, target: Box, shift: complex) -> tuple[complex, complex]:
    """An arrow's start and end. On a covered card it starts between the rank and the suit."""
    start = _anchor(source) + shift if _is_whole(source) else complex(*source.centre)
    return start, _anchor(target) + shift


def _anchor(card: Box) -> complex:
    """Where an arrow meets a card: on its picture, or just below a card that has none."""
    y = card.bottom - _ABOVE_BOTTOM if _is_whole(card) else card.bottom + _BELOW_SHORT_CARD
    return complex(card.centre[0], min(y, _LOWEST))


def _spots(start: complex, end: complex, sag: float) -> list[complex]:
    """Evenly spaced spots on a hanging curve, stopping short of the arrowhead."""
    middle = (start + end) / 2
    bend = complex(middle.real, min(middle.imag + sag * abs(end.real - start.real), _LOWEST))
    steps = round((abs(bend - start) + abs(end - bend)) / _TRACING_STEP)
    spots = [start]
    for step in range(steps):
        share = step / steps
        spot = (1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end
        if abs(spot - spots[-1]) >= _DOT_PITCH and abs(end - spot) >= _HEAD_ROOM:
            spots.append(spot)
    return spots


def _point(spot: complex) -> Point:
    return round(spot.real), round(spot.imag)


def _direction(step: complex) -> int:
    return round(cmath.phase(step) / math.tau * _DIRECTIONS) % _DIRECTIONS


@cache
def _dot() -> Sprite:
    return _rimmed(shapes.DISC, _DOT, _DOT_RIM, Ink.HINT, Ink.EDGE)


@cache
def _tail() -> Sprite:
    return _rimmed(shapes.DISC, _LINE_TAIL, _LINE_TAIL_RIM, Ink.PLAYED, Ink.SHADOW)


@cache
def _head(direction: int, ink: Ink) -> Sprite:
    arrowhead = shapes.turned(shapes.ARROWHEAD, direction * math.tau / _DIRECTIONS)
    return _rimmed(arrowhead, _HEAD, _HEAD_RIM, ink, Ink.SHADOW)


@cache
def _legend_entry(ink: Ink, language: English) -> Sprite:
    canvas = Canvas(_LEGEND_ENTRY)
    y = canvas.box.centre[1]
    # Translators: The legend of two arrows: the better move, and the one that was played.
    better = Phrase.in_context("picture", "Better")
    name = better if ink is Ink.HINT else Phrase.in_context("picture", "Played")
    room = _LEGEND_ENTRY.width - 2 * _LEGEND_GAP - _LEGEND_SAMPLE
    word = text_mask(words(name, language), _LEGEND_HEIGHT, within=room)
    canvas.paint_from(word, (_LEGEND_SAMPLE + _LEGEND_GAP, y), Ink.WHITE, on=Ink.BACKGROUND)
    if ink is Ink.HINT:
        for x in range(_DOT_PITCH // 2, _LEGEND_SAMPLE, _DOT_PITCH):
            _dot().put_centred(canvas.pixels, (x, y))
    else:
        _, width = _LINE_STROKES[-1]
        canvas.fill(Size(_LEGEND_SAMPLE, width).at(0, y - width // 2), ink)
    return canvas.sprite()


def _rimmed(shape: shapes.Shape, size: Size, rim: int, ink: Ink, rim_ink: Ink) -> Sprite:
    canvas = Canvas(size)
    canvas.paint(shapes.filled(shape, *size), (0, 0), rim_ink, on=Ink.CLEAR)
    inside = canvas.box.grown(-rim)
    canvas.paint(shapes.filled(shape, *inside.size), inside.corner, ink, on=rim_ink)
    return canvas.sprite()
