"""The picture of a player's month. Each solved puzzle lays a card on its day.

It is drawn seldom and has colours that the table lacks, so it is painted in full colour.
"""

from calendar import Calendar
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from render import shapes
from render.box import Box, Point, Size, centred
from render.month import MOST_STARS, Day, DayPuzzle, Medal, Month
from render.palette import Ink, rgb
from render.png import encode_png
from render.shapes import Mask, filled
from render.text import text_mask
from solitaire.cards import ALL_CARDS


def _colour(ink: Ink) -> str:
    return f"#{rgb(ink).hex()}"


_BACKGROUND, _TRAY, _SHADOW = map(_colour, (Ink.BACKGROUND, Ink.TRAY, Ink.SHADOW))
_FAINT, _MUTED, _WHITE = map(_colour, (Ink.FAINT, Ink.MUTED, Ink.WHITE))
_GOLD, _DARK_RED, _BLACK = map(_colour, (Ink.GOLD, Ink.DARK_RED, Ink.SPADE))
_BLUE, _LIGHT_BLUE, _ORANGE = map(_colour, (Ink.DIAMOND, Ink.LIGHT_BLUE, Ink.PLAYED))
_METALS = {
    None: (_FAINT, _TRAY),
    Medal.BRONZE: ("#e39a5c", "#7a3f17"),
    Medal.SILVER: ("#e4eaf0", "#566575"),
    Medal.GOLD: (_GOLD, _DARK_RED),
}
"""Each medal's metal, and the colour of its middle."""
_SYMBOLS = {Medal.BRONZE: shapes.DAGGERS, Medal.SILVER: shapes.TIARA, Medal.GOLD: shapes.CROWN}


class _DayColours(NamedTuple):
    paper: str
    number: str
    marks: str
    """The stars and the tick."""
    blanks: str
    """The empty part of the game's bar."""
    game: str
    """The game's bar, and its crown."""


_FULL_STARS = _DayColours(_GOLD, _DARK_RED, _DARK_RED, "#e0a526", _BLUE)
_DAYS = {
    DayPuzzle.UNAVAILABLE: _DayColours(_FAINT, "#6fb59e", _GOLD, _FAINT, _LIGHT_BLUE),
    DayPuzzle.UNPLAYED: _DayColours(_TRAY, _MUTED, _GOLD, _FAINT, _LIGHT_BLUE),
    DayPuzzle.TRIED: _DayColours(_FAINT, _WHITE, _MUTED, _TRAY, _LIGHT_BLUE),
    DayPuzzle.SOLVED: _DayColours(_WHITE, _BLACK, "#c97400", "#e3dfd2", _BLUE),
    DayPuzzle.SOLVED_LATE: _DayColours(_MUTED, _TRAY, _TRAY, "#7db5a0", _BLUE),
}

_WIDTH = 1100
_MARGIN = 32
_WEEK = 7
_HEADING_Y = 78
_TITLE_HEIGHT = 52
_FIGURE_HEIGHT = 44
_FIGURE_ICON = 56
_FIGURE_Y = 60
_FIGURE_LABEL_Y = 114
_FIGURE_WIDTH = 184
_LABEL_HEIGHT = 23
_GAP = 12
_WEEKDAYS_Y = 174
_WEEKDAY_HEIGHT = 26

_GRID_TOP = 208
_DAY = Size(136, 128)
_DAY_GAP = 14
_DAY_RADIUS = 14
_DAY_SHADOW = 4
_DAY_OUTLINE = 2
_TODAY_RINGS = ((10, _WHITE), (4, _SHADOW))
_DAY_PADDING = 12
_NUMBER_HEIGHT = 29
_NUMBER_Y = 29
_CROWN = 40
_STAR = 41
_STAR_PITCH = 40
_STARS_Y = 77
_TICK = 48
_GAME_BAR_HEIGHT = 12
_GAME_BAR_Y = 106

_LEGEND_HEIGHT = 56
_LEGEND_ICON = 32
_LEGEND_BAR = Size(56, _GAME_BAR_HEIGHT)
_LEGEND_GAP = 48
_LEGEND_WORD_WIDTH = 250
_FOOTER_HEIGHT = 168
_FOOTER_RADIUS = 22
_FOOTER_FRAME = 4
_FOOTER_PADDING = 30
_MEDAL = 140
_NEXT_MEDAL = 84
_MEDAL_RIM = 0.74
_MEDAL_SYMBOL = 0.44
"""These two are shares of the medal's size."""
_SOLVED_HEIGHT = 30
_SOLVED_Y = 60
_PROGRESS_Y = 106
_PROGRESS_HEIGHT = 24

_SAMPLE_STEP = 4
_MASKS_KEPT = 128
"""This is enough for the words, numbers and panels that most calendars share."""
_text = lru_cache(_MASKS_KEPT)(text_mask)
_rounded = lru_cache(_MASKS_KEPT)(shapes.rounded)


def draw_calendar(month: Month) -> bytes:
    """The month as a PNG, 1,100 pixels wide. Its height depends on how many weeks it spans."""
    boxes = day_boxes(month)
    legend_top = boxes[-1].bottom + _DAY_GAP
    footer = Size(_WIDTH - 2 * _MARGIN, _FOOTER_HEIGHT).at(
        _MARGIN, legend_top + _LEGEND_HEIGHT + _GAP
    )
    image = Image.new("RGB", (_WIDTH, footer.bottom + _MARGIN), _BACKGROUND)
    _paint_heading(image, month)
    _paint_weekdays(image, month)
    for number, (day, box) in enumerate(zip(month.days, boxes, strict=True), start=1):
        _paint_day(image, number, day, box, today=number == month.today)
    _paint_legend(image, month, legend_top + _LEGEND_HEIGHT // 2)
    _paint_progress(image, month, footer)
    return encode_png(_with_palette(image))


def day_boxes(month: Month) -> list[Box]:
    """Where each day of the month lies."""
    days = Calendar(month.first_weekday).itermonthdays(month.year, month.month)
    return [_cell(*divmod(index, _WEEK)) for index, day in enumerate(days) if day]


def _with_palette(image: Image.Image) -> Image.Image:
    """Reduce a picture to 256 colours. Choosing them from a sample is four times as fast."""
    size = image.width // _SAMPLE_STEP, image.height // _SAMPLE_STEP
    sample = image.resize(size, Image.Resampling.NEAREST).quantize(method=Image.Quantize.FASTOCTREE)
    return image.quantize(palette=sample, dither=Image.Dither.NONE)


def _cell(row: int, column: int) -> Box:
    left = _MARGIN + column * (_DAY.width + _DAY_GAP)
    return _DAY.at(left, _GRID_TOP + row * (_DAY.height + _DAY_GAP))


def _paint_heading(image: Image.Image, month: Month) -> None:
    """Write the title, and at the right the month's stars and the streak."""
    figures = [(shapes.score_star(_FIGURE_ICON), _GOLD, month.stars, month.words.stars)]
    if month.streak:
        flame = shapes.hollowed(shapes.FLAME, shapes.FLAMES_HOLLOW, _FIGURE_ICON)
        figures.insert(0, (flame, _ORANGE, month.streak, month.words.streak))
    right = _WIDTH - _MARGIN
    for icon, colour, figure, label in figures:
        x, room = right - _FIGURE_WIDTH // 2, _FIGURE_WIDTH - _GAP
        number = _text(str(figure), _FIGURE_HEIGHT, within=room - icon.width - _GAP)
        left = x - (icon.width + _GAP + number.width) // 2
        left = _paint_from(image, icon, (left, _FIGURE_Y), colour)
        _paint_from(image, number, (left + _GAP, _FIGURE_Y), _WHITE)
        _paint(image, _text(label, _LABEL_HEIGHT, within=room), (x, _FIGURE_LABEL_Y), _MUTED)
        right -= _FIGURE_WIDTH
    title = _text(month.words.title, _TITLE_HEIGHT, within=right - _MARGIN - _GAP)
    _paint_from(image, title, (_MARGIN, _HEADING_Y), _WHITE)


def _paint_weekdays(image: Image.Image, month: Month) -> None:
    for column, weekday in enumerate(Calendar(month.first_weekday).iterweekdays()):
        name = _text(month.words.weekdays[weekday], _WEEKDAY_HEIGHT, within=_DAY.width)
        _paint(image, name, (_cell(0, column).centre[0], _WEEKDAYS_Y), _MUTED)


def _paint_day(image: Image.Image, number: int, day: Day, box: Box, *, today: bool) -> None:
    colours = _FULL_STARS if day.stars == MOST_STARS else _DAYS[day.puzzle]
    if today:
        for width, colour in _TODAY_RINGS:
            _panel(image, box.grown(width), _DAY_RADIUS + width, colour)
    elif day.puzzle in (DayPuzzle.SOLVED, DayPuzzle.SOLVED_LATE):
        _panel(image, _DAY.at(box.left, box.top + _DAY_SHADOW), _DAY_RADIUS, _SHADOW)
    _panel(image, box, _DAY_RADIUS, colours.paper)
    if day.puzzle == DayPuzzle.UNAVAILABLE:
        _panel(image, box.grown(-_DAY_OUTLINE), _DAY_RADIUS - _DAY_OUTLINE, _BACKGROUND)
    inside, x = box.grown(-_DAY_PADDING), box.centre[0]
    digits = _text(str(number), _NUMBER_HEIGHT)
    _paint_from(image, digits, (inside.left, box.top + _NUMBER_Y), colours.number)
    if day.puzzle == DayPuzzle.SOLVED_LATE:
        _paint(image, filled(shapes.TICK, _TICK), (x, box.top + _STARS_Y), colours.marks)
    elif day.puzzle in (DayPuzzle.SOLVED, DayPuzzle.TRIED):
        for star in range(MOST_STARS):
            centre = x + (star - MOST_STARS // 2) * _STAR_PITCH, box.top + _STARS_Y
            _paint(image, shapes.score_star(_STAR, earned=star < day.stars), centre, colours.marks)
    if day.cards_up is not None:
        bar = Size(inside.size.width, _GAME_BAR_HEIGHT).at(inside.left, box.top + _GAME_BAR_Y)
        _paint_bar(image, bar, day.cards_up / ALL_CARDS, colours.game, colours.blanks)
    if day.cards_up == ALL_CARDS:
        centre = inside.right - _CROWN // 2, box.top + _NUMBER_Y
        _paint(image, filled(shapes.CROWN, _CROWN), centre, colours.game)


def _paint_legend(image: Image.Image, month: Month, y: int) -> None:
    entries = [
        (icon, colour, _text(word, _LABEL_HEIGHT, within=_LEGEND_WORD_WIDTH))
        for icon, colour, word in (
            (filled(shapes.TICK, _LEGEND_ICON), _MUTED, month.words.late),
            (_rounded(_LEGEND_BAR, _GAME_BAR_HEIGHT // 2), _LIGHT_BLUE, month.words.game),
            (filled(shapes.CROWN, _LEGEND_ICON), _LIGHT_BLUE, month.words.won),
        )
    ]
    width = sum(icon.width + _GAP + word.width + _LEGEND_GAP for icon, _, word in entries)
    left = (_WIDTH - width + _LEGEND_GAP) // 2
    for icon, colour, word in entries:
        left = _paint_from(image, icon, (left, y), colour) + _GAP
        left = _paint_from(image, word, (left, y), _MUTED) + _LEGEND_GAP


def _paint_progress(image: Image.Image, month: Month, box: Box) -> None:
    """Paint the medal earned, and a bar that leads from it to the next."""
    metal, _ = _METALS[month.medal]
    _panel(image, box, _FOOTER_RADIUS, metal if month.medal else _TRAY)
    _panel(image, box.grown(-_FOOTER_FRAME), _FOOTER_RADIUS - _FOOTER_FRAME, _TRAY)
    left, right, y = box.left + _FOOTER_PADDING, box.right - _FOOTER_PADDING, box.centre[1]
    _paint_medal(image, month.medal, (left + _MEDAL // 2, y), _MEDAL)
    left += _MEDAL + _FOOTER_PADDING
    if month.next_medal:
        _paint_medal(image, month.next_medal, (right - _NEXT_MEDAL // 2, y), _NEXT_MEDAL)
        right -= _NEXT_MEDAL + _FOOTER_PADDING
    goal = month.next_medal_at or month.solved or len(month.days)
    count = _text(f"{month.solved} / {goal}", _FIGURE_HEIGHT)
    _paint_from(image, count, (right - count.width, box.top + _SOLVED_Y), _WHITE)
    label = _text(month.words.solved, _SOLVED_HEIGHT, within=right - left - count.width - _GAP)
    _paint_from(image, label, (left, box.top + _SOLVED_Y), _MUTED)
    bar = Size(right - left, _PROGRESS_HEIGHT).at(left, box.top + _PROGRESS_Y)
    _paint_bar(image, bar, month.solved / goal, _GOLD if month.solved else _FAINT, _SHADOW)


def _paint_medal(image: Image.Image, medal: Medal | None, centre: Point, size: int) -> None:
    """Paint a medal, in its own metal and with a jack's, a queen's or a king's symbol."""
    metal, middle = _METALS[medal]
    _paint(image, filled(shapes.EMBLEM, size), centre, metal)
    _paint(image, filled(shapes.DISC, round(size * _MEDAL_RIM) // 2 * 2), centre, middle)
    if medal:
        _paint(image, filled(_SYMBOLS[medal], round(size * _MEDAL_SYMBOL)), centre, metal)


def _paint_bar(image: Image.Image, box: Box, share: float, colour: str, rest: str) -> None:
    """Paint a bar that is filled to a share of its length. A share of 0 still shows as a dot."""
    width, height = box.size
    _panel(image, box, height // 2, rest)
    length = height + round((width - height) * min(share, 1))
    _panel(image, box._replace(right=box.left + length), height // 2, colour)


def _panel(image: Image.Image, box: Box, radius: int, colour: str) -> None:
    image.paste(colour, box, _rounded(box.size, radius))


def _paint(image: Image.Image, mask: Mask, centre: Point, colour: str) -> None:
    image.paste(colour, centred(mask.size, centre), mask)


def _paint_from(image: Image.Image, mask: Mask, start: Point, colour: str) -> int:
    """Paint a shape with the middle of its left edge at `start`, and return its right edge."""
    left, y = start
    image.paste(colour, (left, y - mask.height // 2), mask)
    return left + mask.width
