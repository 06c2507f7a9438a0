"""What lies under the cards: the waste's tray, empty places, and the labels on them."""

from functools import cache

from PIL import Image

from render import shapes
from render.box import Box, Size
from render.canvas import Canvas, Sprite, to_sprite
from render.cards import RADIUS, paint_reversed_blank
from render.geometry import (
    CAPTION_END,
    STOCK_BOX,
    TABLE_SIZE,
    buried_caption,
    column_middle,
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
_NAME_LABEL = Size(108, 27)
_PAD_ROWS = (COLUMNS[:4], COLUMNS[4:8], COLUMNS[8:])
_ROW_OVERHANG = 38
_NAME_ROOM = 96
_CAPTION_HEIGHT = 17
_CAPTION_ROOM = 200
_ARROW_GAP = 12
_ARROW_LENGTH = 56
_ARROW_HEAD = 18
_KEY_CARD = Size(24, 28)
_KEY_ARROW = 14


def empty_table(tray: Box, *, pad: bool) -> Image.Image:
    """A new picture of the table, with no card or word on it."""
    image = Image.new("L", TABLE_SIZE, Ink.BACKGROUND)
    image.paste(_upper_table(tray))
    image.paste(_numbers(pad), (0, label_centre(0, tray)[1] - _NUMBER_LABEL.height // 2))
    return image


def paint_names(image: Image.Image, tray: Box, language: English) -> None:
    """Name the stock and the waste. All languages share `empty_table`, so it has no words."""
    for place in (WASTE, STOCK) if has_stock(tray) else (WASTE,):
        _plain_label(place, language).put_centred(image, label_centre(place, tray))
    x, y = buried_caption(tray)
    _buried_caption(language).put(image, (x, y - _CAPTION_HEIGHT))


def paint_wanted_key(image: Image.Image, language: English) -> None:
    """Say what the waste's filled cards mean."""
    key, (right, y) = _wanted_key(language), CAPTION_END
    image.paste(key, (right - key.width, y - key.height // 2))


@cache
def highlighted_label(place: Place, ink: Ink, language: English) -> Sprite:
    """A pile's label, highlighted. It is painted over the plain one."""
    label = _number(place) if place in COLUMNS else _name(place, language)
    size = _NUMBER_LABEL if place in COLUMNS else _NAME_LABEL
    canvas = Canvas(size)
    canvas.panel(canvas.box, size.height // 2, ink, on=_behind(place))
    canvas.paint_centred(label, canvas.box.centre, Ink.SHADOW, on=ink)
    return canvas.sprite()


@cache
def empty_column(size: Size) -> Image.Image:
    canvas = Canvas(size, Ink.BACKGROUND)
    _paint_empty_place(canvas, canvas.box, on=Ink.BACKGROUND)
    return canvas.pixels


@cache
def _upper_table(tray: Box) -> Image.Image:
    """The places of the foundations, the stock and the waste. The tray comes in a few sizes."""
    canvas = Canvas((TABLE_SIZE.width, tray.bottom), Ink.BACKGROUND)
    for index in range(2 * len(Suit)):
        box = foundation_box(index)
        _paint_empty_place(canvas, box, on=Ink.BACKGROUND)
        pip = shapes.PIPS[foundation_suit(index)]
        canvas.stamp(pip, _FOUNDATION_PIP, box.centre, Ink.FAINT, on=Ink.TRAY)
    canvas.panel(tray, _TRAY_RADIUS, Ink.TRAY, on=Ink.BACKGROUND)
    _paint_empty_place(canvas, waste_box(tray), on=Ink.TRAY)
    if has_stock(tray):
        _paint_empty_place(canvas, STOCK_BOX, on=Ink.BACKGROUND)
    return canvas.pixels


@cache
def _numbers(pad: bool) -> Image.Image:
    """The columns' numbers. Over a pad, a bar joins those whose buttons share a row."""
    canvas = Canvas((TABLE_SIZE.width, _NUMBER_LABEL.height), Ink.BACKGROUND)
    middle, behind = canvas.box.centre[1], Ink.TRAY if pad else Ink.BACKGROUND
    for row in _PAD_ROWS if pad else ():
        left, right = column_middle(row[0]) - _ROW_OVERHANG, column_middle(row[-1]) + _ROW_OVERHANG
        canvas.panel(Box(left, 0, right, canvas.box.bottom), middle, Ink.TRAY, on=Ink.BACKGROUND)
    for place in COLUMNS:
        canvas.paint_centred(_number(place), (column_middle(place), middle), Ink.MUTED, on=behind)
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
    return to_sprite(_name(place, language), Ink.MUTED, on=_behind(place))


def _behind(place: Place) -> Ink:
    return Ink.TRAY if place == WASTE else Ink.BACKGROUND


def _paint_empty_place(canvas: Canvas, box: Box, *, on: Ink) -> None:
    canvas.framed(box, RADIUS, Ink.TRAY, _LINE, Ink.FAINT, on=on)


@cache
def _wanted_key(language: English) -> Image.Image:
    # Translators: Marks the waste's buried cards that a foundation needs next.
    name = words(Phrase.in_context("picture", "WANTED"), language)
    word = text_mask(name, _CAPTION_HEIGHT, within=_CAPTION_ROOM)
    canvas = Canvas((_KEY_CARD.width + _ARROW_GAP + word.width, _KEY_CARD.height), Ink.TRAY)
    card = _KEY_CARD.at(0, 0)
    paint_reversed_blank(canvas, card, Ink.SPADE)
    canvas.stamp(shapes.UP_ARROW, _KEY_ARROW, card.centre, Ink.REVERSED, on=Ink.SPADE)
    canvas.paint_from(word, (card.right + _ARROW_GAP, card.centre[1]), Ink.MUTED, on=Ink.TRAY)
    return canvas.pixels


@cache
def _buried_caption(language: English) -> Sprite:
    """Write NEXT over the first buried card, and an arrow that leads on to the deeper ones."""
    # Translators: Over the waste's buried cards: NEXT → DEEPER.
    names = Phrase.in_context("picture", "NEXT"), Phrase.in_context("picture", "DEEPER")
    first, then = (
        text_mask(words(name, language), _CAPTION_HEIGHT, within=_CAPTION_ROOM) for name in names
    )
    width = first.width + _ARROW_GAP + _ARROW_LENGTH + _ARROW_HEAD + then.width
    canvas, y = Canvas((width, 2 * _CAPTION_HEIGHT)), _CAPTION_HEIGHT
    canvas.paint_from(first, (0, y), Ink.WHITE, on=Ink.TRAY)
    tail = first.width + _ARROW_GAP
    end = tail + _ARROW_LENGTH
    canvas.stamp(shapes.ARROWHEAD, _ARROW_HEAD, (end, y), Ink.MUTED, on=Ink.TRAY)
    canvas.fill(Box(tail, y - _LINE // 2, end, y + _LINE // 2), Ink.MUTED)
    canvas.paint_from(then, (end + _ARROW_HEAD, y), Ink.MUTED, on=Ink.TRAY)
    return canvas.sprite()
