"""How a table shows that its game is over: a ribbon for a loss, a large banner for a win."""

import math
from functools import lru_cache

from PIL import Image

from render import cards, shapes
from render.box import Box
from render.canvas import Canvas
from render.geometry import BANNER, MARGIN, RIBBON, Form
from render.palette import Ink
from render.scene import Ending, PuzzleScore
from render.text import TextStyle, text_mask
from render.words import words
from solitaire.cards import ALL_CARDS, KING, Card, Suit
from solitaire.phrases import English, Phrase

_MESSAGES = {
    Ending.DEAD: Phrase.in_context("picture", "No useful moves left"),
    Ending.GAVE_UP: Phrase.in_context("picture", "Given up"),
    Ending.CLOSED: Phrase.in_context("picture", "Time ran out"),
}
_PUZZLE_MESSAGES = _MESSAGES | {Ending.DEAD: Phrase.in_context("picture", "This try is stuck")}
_MESSAGE_HEIGHT = 30
_RIBBON_TRIM = 3
_RIBBON_STAR = 26
_RIBBON_GAP = 40
_RIBBONS_KEPT = 8

_BANNERS_KEPT = 5
_FRAME = 4
_FRAME_RADIUS = 18
_RAYS = 20
_RAY_SHARE = 0.5
_MIDDLE = BANNER.size.width // 2
_MEDAL_CENTRE = (_MIDDLE, 176)
_MEDAL_RINGS = ((290, Ink.GOLD, Ink.BACKGROUND), (274, Ink.DARK_RED, Ink.GOLD))
_MEDAL_CROWN = 140
_STARS = (((_MIDDLE - 225, 205), 190), ((_MIDDLE, 170), 250), ((_MIDDLE + 225, 205), 190))
"""The centre and size of each star that a puzzle can earn."""
_HEADLINE_CENTRE = (_MIDDLE, 392)
_HEADLINE_HEIGHT = 88
_HEADLINE_ROOM = 820
_HEADLINE_SHADOW = 6
_SUMMARY_CENTRE = (_MIDDLE, 486)
_SUMMARY = TextStyle(27, Ink.WHITE, Ink.BACKGROUND)
_KING_PITCH = 122
_KINGS_Y = 630
_KINGS_RISE = 6
"""A king hangs higher by this times the square of its distance from the middle, in cards."""
_SPARKS = (
    (215, 70, 34),
    (240, 215, 56),
    (320, 130, 20),
    (345, 290, 28),
    (400, 62, 46),
    (430, 200, 30),
    (455, 370, 50),
    (490, 120, 18),
    (495, 285, 22),
)
"""Distance from the middle, distance from the top, and size. Each is drawn on both sides."""


def paint_ending(
    image: Image.Image, ending: Ending, puzzle: PuzzleScore | None, language: English
) -> None:
    if ending != Ending.WON:
        message = (_PUZZLE_MESSAGES if puzzle else _MESSAGES)[ending]
        image.paste(_ribbon(words(message, language)), RIBBON.corner)
        return
    if puzzle:
        headline, result = Phrase.in_context("picture", "SOLVED"), _moves_and_par(puzzle)
    else:
        headline = Phrase.in_context("picture", "VICTORY")
        result = Phrase.in_context("picture", "All {cards} cards up", cards=ALL_CARDS)
    banner = _banner(words(headline, language), puzzle.stars if puzzle else 0)
    summary = words(result, language)
    image.paste(banner, BANNER.corner)
    x, y = _SUMMARY_CENTRE
    _SUMMARY.write(
        image, summary, x - _SUMMARY.width(summary) // 2, BANNER.top + y + _SUMMARY.height // 2
    )


def _moves_and_par(puzzle: PuzzleScore) -> Phrase:
    if not puzzle.moves:
        return Phrase.in_context("picture", "Every card is up")
    if puzzle.par is None:
        return Phrase.plural("In {count} move", "In {count} moves", count=puzzle.moves)
    return Phrase.plural(
        "In {count} move · par {par}",
        "In {count} moves · par {par}",
        count=puzzle.moves,
        par=puzzle.par,
    )


@lru_cache(maxsize=_RIBBONS_KEPT)
def _ribbon(text: str) -> Image.Image:
    canvas = Canvas(RIBBON.size, Ink.DARK_RED)
    canvas.fill(Box(0, 0, RIBBON.size.width, _RIBBON_TRIM), Ink.GOLD)
    x, y = canvas.box.centre
    message = text_mask(text.upper(), _MESSAGE_HEIGHT, within=RIBBON.size.width - 4 * _RIBBON_GAP)
    canvas.paint_centred(message, (x, y), Ink.WHITE, on=Ink.DARK_RED)
    reach = message.width // 2 + _RIBBON_GAP
    for star_x in (x - reach, x + reach):
        canvas.stamp(shapes.EMBLEM, _RIBBON_STAR, (star_x, y), Ink.GOLD, on=Ink.DARK_RED)
    return canvas.pixels


@lru_cache(maxsize=_BANNERS_KEPT)
def _banner(headline: str, stars: int) -> Image.Image:
    canvas = Canvas(BANNER.size, Ink.BACKGROUND)
    _paint_sunburst(canvas)
    if stars:
        _paint_stars(canvas, stars)
    else:
        _paint_medal(canvas)
    _paint_headline(canvas, headline)
    _paint_kings(canvas)
    return canvas.pixels


def _paint_medal(canvas: Canvas) -> None:
    for size, ink, behind in _MEDAL_RINGS:
        canvas.stamp(shapes.EMBLEM, size, _MEDAL_CENTRE, ink, on=behind)
    canvas.stamp(shapes.CROWN, _MEDAL_CROWN, _MEDAL_CENTRE, Ink.GOLD, on=Ink.DARK_RED)
    for reach, y, size in _SPARKS:
        for x in (_MIDDLE - reach, _MIDDLE + reach):
            canvas.stamp(shapes.SPARK, size, (x, y), Ink.GOLD, on=Ink.BACKGROUND)


def _paint_stars(canvas: Canvas, earned: int) -> None:
    for number, (centre, size) in enumerate(_STARS):
        star = shapes.score_star(size, earned=number < earned)
        ink = Ink.GOLD if number < earned else Ink.FAINT
        canvas.paint_centred(star, centre, ink, on=Ink.BACKGROUND)


def _paint_sunburst(canvas: Canvas) -> None:
    """Paint a gold frame, filled with rays that spread from the medal."""
    frame = Box(MARGIN, 0, canvas.box.right - MARGIN, canvas.box.bottom - MARGIN)
    canvas.framed(frame, _FRAME_RADIUS, Ink.TRAY, _FRAME, Ink.GOLD, on=Ink.BACKGROUND)
    field = frame.grown(-_FRAME_RADIUS // 2)
    (width, height), (x, y) = field.size, _MEDAL_CENTRE
    half = math.pi / _RAYS * _RAY_SHARE
    across, down = width * math.sin(half), width * math.cos(half)
    ray = (((0, 0), (across, down), (-across, down)),)
    rays = tuple(
        tuple(
            (2 * (x - field.left + dx) / width - 1, 2 * (y - field.top + dy) / height - 1)
            for dx, dy in shapes.turned(ray, number * math.tau / _RAYS)[0]
        )
        for number in range(_RAYS)
    )
    canvas.paint(shapes.filled(rays, width, height), field.corner, Ink.BACKGROUND, on=Ink.TRAY)


def _paint_headline(canvas: Canvas, word: str) -> None:
    x, y = _HEADLINE_CENTRE
    headline = text_mask(word, _HEADLINE_HEIGHT, within=_HEADLINE_ROOM)
    canvas.paint_centred(headline, (x, y + _HEADLINE_SHADOW), Ink.SHADOW, on=Ink.CLEAR)
    canvas.paint_centred(headline, (x, y), Ink.GOLD, on=Ink.BACKGROUND)


def _paint_kings(canvas: Canvas) -> None:
    """Paint the eight kings along a curve."""
    suits = sorted((*Suit, *Suit))
    for number, suit in enumerate(suits):
        along = number - (len(suits) - 1) / 2
        centre = _MIDDLE + round(along * _KING_PITCH), _KINGS_Y - round(_KINGS_RISE * along**2)
        cards.paint_loose(canvas.pixels, Card(KING, suit), Form.WHOLE, centre)
