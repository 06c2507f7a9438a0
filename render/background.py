"""What lies under the cards: the waste's tray, empty places and labels."""

from functools import cache

from PIL import Image

from render import shapes
from render.box import Box, Size
from render.canvas import Canvas, Sprite
from render.cards import RADIUS
from render.geometry import (
    CARD,
    NAME,
    STOCK_BOX,
    TABLE_SIZE,
    buried_caption,
    foundation_box,
    foundation_suit,
    has_stock,
    label_centre,
    waste_box,
)
from render.palette import Ink
from render.text import text_mask
from render.words import words
from solitaire.cards import Suit
from solitaire.moves import COLUMNS, STOCK, WASTE, Place
from solitaire.phrases import English, Phrase

_TRAY_RADIUS = 14
_LINE = 2
_FOUNDATION_PIP = 36
_NUMBER_HEIGHT = 23
_NUMBER_LABEL = Size(64, 34)
_NAME_LABEL = Size(96, 24)
_PAD_ROWS = (COLUMNS[:4], COLUMNS[4:8], COLUMNS[8:])
_ROW_OVERHANG = 38
_NAME_ROOM = 86
_CAPTION_HEIGHT = 15
_CAPTION_ROOM = 150
_ARROW_GAP = 12
_ARROW_LENGTH = 56
_ARROW_HEAD = 18
_NAME_HEIGHT = 24
_NAME_GAP = 36
_NAME_STAR = 28


@cache
def empty_table(tray: Box) -> Image.Image:
    """The table with no card on it. The tray comes in a few sizes."""
    canvas = Canvas(TABLE_SIZE, Ink.BACKGROUND)
    for index in range(2 * len(Suit)):
        box = foundation_box(index)
        _paint_empty_place(canvas, box, on=Ink.BACKGROUND)
        pip = shapes.pip(foundation_suit(index), _FOUNDATION_PIP)
        canvas.paint_centred(pip, box.centre, Ink.FAINT, on=Ink.TRAY)
    canvas.panel(tray, _TRAY_RADIUS, Ink.TRAY, on=Ink.BACKGROUND)
    _paint_empty_place(canvas, waste_box(tray), on=Ink.TRAY)
    if has_stock(tray):
        _paint_empty_place(canvas, STOCK_BOX, on=Ink.BACKGROUND)
    for place in COLUMNS:
        canvas.paint_centred(
            _number(place), label_centre(place, tray), Ink.MUTED, on=Ink.BACKGROUND
        )
    return canvas.pixels


def paint_names(image: Image.Image, tray: Box, language: English) -> None:
    """Name the stock and the waste. All languages share `empty_table`, so it has no words."""
    for place in (WASTE, STOCK) if has_stock(tray) else (WASTE,):
        _plain_label(place, language).put_centred(image, label_centre(place, tray))
    x, y = buried_caption(tray)
    _buried_caption(language).put(image, (x, y - _CAPTION_HEIGHT))


@cache
def highlighted_label(place: Place, ink: Ink, language: English) -> Sprite:
    """A pile's label, highlighted. It is painted over the plain one."""
    label = _number(place) if place in COLUMNS else _name(place, language)
    size = _NUMBER_LABEL if place in COLUMNS else _NAME_LABEL
    canvas = Canvas(size)
    canvas.panel(canvas.box, size.height // 2, ink, on=_behind(place))
    canvas.paint_centred(label, canvas.box.centre, Ink.SHADOW, on=ink)
    return canvas.sprite()


def repaint_empty_place(image: Image.Image, tray: Box, place: Box) -> None:
    """Show an empty place again, after something was painted over it."""
    inside = shapes.rounded(place.size, RADIUS).convert("1", dither=Image.Dither.NONE)
    image.paste(empty_table(tray).crop(place), place, inside)


def paint_pad_rows(image: Image.Image, tray: Box) -> None:
    """Join the numbers of the columns whose buttons share a row of the pad."""
    image.paste(_pad_rows(tray), (0, label_centre(0, tray)[1] - _NUMBER_LABEL.height // 2))


@cache
def _pad_rows(tray: Box) -> Image.Image:
    canvas = Canvas((TABLE_SIZE.width, _NUMBER_LABEL.height), Ink.BACKGROUND)
    middle = _NUMBER_LABEL.height // 2
    for row in _PAD_ROWS:
        centres = [label_centre(place, tray)[0] for place in row]
        bar = Box(centres[0] - _ROW_OVERHANG, 0, centres[-1] + _ROW_OVERHANG, _NUMBER_LABEL.height)
        canvas.panel(bar, middle, Ink.TRAY, on=Ink.BACKGROUND)
        for place, x in zip(row, centres, strict=True):
            canvas.paint_centred(_number(place), (x, middle), Ink.MUTED, on=Ink.TRAY)
    return canvas.pixels


@cache
def empty_column(size: Size = CARD) -> Sprite:
    canvas = Canvas(size)
    _paint_empty_place(canvas, canvas.box, on=Ink.BACKGROUND)
    return canvas.sprite()


@cache
def game_name() -> Image.Image:
    """The game's name in faint letters, between two stars and two lines."""
    canvas = Canvas(NAME.size, Ink.BACKGROUND)
    x, y = canvas.box.centre
    name = text_mask(" ".join("FORTY THIEVES"), _NAME_HEIGHT)
    canvas.paint_centred(name, (x, y), Ink.FAINT, on=Ink.BACKGROUND)
    star = shapes.filled([shapes.emblem()], _NAME_STAR)
    for side in (-1, 1):
        star_x = x + side * (name.width // 2 + _NAME_GAP)
        canvas.paint_centred(star, (star_x, y), Ink.FAINT, on=Ink.BACKGROUND)
        left, right = sorted((star_x + side * _NAME_GAP, x + side * x))
        canvas.fill(Box(left, y - _LINE // 2, right, y + _LINE // 2), Ink.FAINT)
    return canvas.pixels


def _number(column: Place) -> shapes.Mask:
    return text_mask(str(column + 1), _NUMBER_HEIGHT)


def _name(place: Place, language: English) -> shapes.Mask:
    # Translators: This and the next have room for about 6 letters, and more are squeezed.
    stock = Phrase.in_context("picture", "STOCK")
    name = stock if place == STOCK else Phrase.in_context("picture", "WASTE")
    return text_mask(words(name, language), _CAPTION_HEIGHT, within=_NAME_ROOM)


@cache
def _plain_label(place: Place, language: English) -> Sprite:
    name = _name(place, language)
    canvas = Canvas(name.size)
    canvas.paint(name, (0, 0), Ink.MUTED, on=_behind(place))
    return canvas.sprite()


def _behind(place: Place) -> Ink:
    return Ink.TRAY if place == WASTE else Ink.BACKGROUND


def _paint_empty_place(canvas: Canvas, box: Box, *, on: Ink) -> None:
    canvas.panel(box, RADIUS, Ink.FAINT, on=on)
    canvas.panel(box.grown(-_LINE), RADIUS - _LINE, Ink.TRAY, on=Ink.FAINT)


@cache
def _buried_caption(language: English) -> Sprite:
    """Write NEXT over the first buried card, and an arrow that leads on to the deeper ones."""
    # Translators: Over the waste's buried cards: NEXT → DEEPER.
    names = Phrase.in_context("picture", "NEXT"), Phrase.in_context("picture", "DEEPER")
    first, then = (
        text_mask(words(name, language), _CAPTION_HEIGHT, within=_CAPTION_ROOM) for name in names
    )
    width = first.width + _ARROW_GAP + _ARROW_LENGTH + _ARROW_HEAD + then.width
    canvas, x, y = Canvas((width, 2 * _CAPTION_HEIGHT)), 0, _CAPTION_HEIGHT
    canvas.paint(first, (x, y - _CAPTION_HEIGHT), Ink.WHITE, on=Ink.TRAY)
    tail = x + first.width + _ARROW_GAP
    end = tail + _ARROW_LENGTH
    canvas.paint_centred(
        shapes.filled([shapes.arrowhead()], _ARROW_HEAD), (end, y), Ink.MUTED, on=Ink.TRAY
    )
    canvas.fill(Box(tail, y - _LINE // 2, end, y + _LINE // 2), Ink.MUTED)
    canvas.paint(then, (end + _ARROW_HEAD, y - _CAPTION_HEIGHT), Ink.MUTED, on=Ink.TRAY)
    return canvas.sprite()
