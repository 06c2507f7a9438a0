"""How a table shows that its game is over: a ribbon for a loss, a plaque for a win."""

import math
from functools import cache, lru_cache

from PIL import Image

from render import cards, shapes
from render.box import Box
from render.geometry import MARGIN, PLAQUE, RIBBON, Cut
from render.lettering import lettering
from render.palette import Ink
from render.scene import Ending, PuzzleScore
from render.sprite import Easel
from render.type_case import Type
from solitaire.cards import ALL_CARDS, KING, Card, Suit

_VERDICTS = {
    Ending.DEAD: "No useful moves left",
    Ending.GAVE_UP: "Given up",
    Ending.CLOSED: "Time ran out",
}
_PUZZLE_VERDICTS = _VERDICTS | {Ending.DEAD: "This try is stuck"}
_VERDICT_HEIGHT = 30
_RIBBON_TRIM = 3
_RIBBON_STAR = 26
_RIBBON_GAP = 40

_PLAQUES_KEPT = 5
_FRAME = 4
_FRAME_RADIUS = 18
_RAYS = 20
_RAY_SHARE = 0.5
_MIDDLE = PLAQUE.size.width // 2
_MEDAL_CENTRE = (_MIDDLE, 176)
_MEDAL_RINGS = ((290, Ink.GOLD, Ink.FELT), (274, Ink.WINE, Ink.GOLD))
_MEDAL_CROWN = 140
_STARS = (((_MIDDLE - 225, 205), 190), ((_MIDDLE, 170), 250), ((_MIDDLE + 225, 205), 190))
"""The centre and size of each star that a puzzle can earn."""
_STAR_WAIST = 0.5
_CHEER_CENTRE = (_MIDDLE, 392)
_CHEER_HEIGHT = 88
_CHEER_SHADOW = 6
_TALLY_CENTRE = (_MIDDLE, 486)
_TALLY = Type(27, Ink.CHALK, Ink.FELT)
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


def paint_ending(canvas: Image.Image, ending: Ending, puzzle: PuzzleScore | None = None) -> None:
    if ending != Ending.WON:
        canvas.paste(_ribbon((_PUZZLE_VERDICTS if puzzle else _VERDICTS)[ending]), RIBBON.corner)
        return
    if puzzle:
        plaque, tally = _plaque("SOLVED", puzzle.stars), _moves_and_par(puzzle)
    else:
        plaque, tally = _plaque("VICTORY", stars=0), f"All {ALL_CARDS} cards up"
    canvas.paste(plaque, PLAQUE.corner)
    x, y = _TALLY_CENTRE
    _TALLY.write(canvas, tally, x - _TALLY.width(tally) // 2, PLAQUE.top + y + _TALLY.height // 2)


def _moves_and_par(puzzle: PuzzleScore) -> str:
    if not puzzle.moves:
        return "Every card is up"
    moves = f"In {puzzle.moves} move{'s' * (puzzle.moves > 1)}"
    return moves if puzzle.par is None else f"{moves} · par {puzzle.par}"


@cache
def _ribbon(words: str) -> Image.Image:
    easel = Easel(RIBBON.size, Ink.WINE)
    easel.fill(Box(0, 0, RIBBON.size.width, _RIBBON_TRIM), Ink.GOLD)
    x, y = easel.box.centre
    verdict = lettering(words.upper(), _VERDICT_HEIGHT)
    easel.paint_centred(verdict, (x, y), Ink.CHALK, on=Ink.WINE)
    star = shapes.filled([shapes.seal()], _RIBBON_STAR)
    reach = verdict.width // 2 + _RIBBON_GAP
    for star_x in (x - reach, x + reach):
        easel.paint_centred(star, (star_x, y), Ink.GOLD, on=Ink.WINE)
    return easel.pixels


@lru_cache(maxsize=_PLAQUES_KEPT)
def _plaque(cheer: str, stars: int) -> Image.Image:
    easel = Easel(PLAQUE.size, Ink.FELT)
    _paint_sunburst(easel)
    if stars:
        _paint_stars(easel, stars)
    else:
        _paint_medal(easel)
    _paint_cheer(easel, cheer)
    _paint_kings(easel)
    return easel.pixels


def _paint_medal(easel: Easel) -> None:
    for size, ink, ground in _MEDAL_RINGS:
        easel.paint_centred(shapes.filled([shapes.seal()], size), _MEDAL_CENTRE, ink, on=ground)
    crown = shapes.filled(shapes.crown(), _MEDAL_CROWN)
    easel.paint_centred(crown, _MEDAL_CENTRE, Ink.GOLD, on=Ink.WINE)
    for reach, y, size in _SPARKS:
        spark = shapes.filled([shapes.spark()], size)
        for x in (_MIDDLE - reach, _MIDDLE + reach):
            easel.paint_centred(spark, (x, y), Ink.GOLD, on=Ink.FELT)


def _paint_stars(easel: Easel, earned: int) -> None:
    for number, (centre, size) in enumerate(_STARS):
        star = shapes.filled([shapes.star(5, _STAR_WAIST)], size)
        easel.paint_centred(star, centre, Ink.GOLD if number < earned else Ink.FAINT, on=Ink.FELT)


def _paint_sunburst(easel: Easel) -> None:
    """A gold frame, filled with rays that spread from the medal."""
    frame = Box(MARGIN, 0, easel.box.right - MARGIN, easel.box.bottom - MARGIN)
    easel.panel(frame, _FRAME_RADIUS, Ink.GOLD, on=Ink.FELT)
    easel.panel(frame.grown(-_FRAME), _FRAME_RADIUS - _FRAME, Ink.TRAY, on=Ink.GOLD)
    field = frame.grown(-_FRAME_RADIUS // 2)
    (width, height), (x, y) = field.size, _MEDAL_CENTRE
    half = math.pi / _RAYS * _RAY_SHARE
    ray = [(0.0, 0.0), *(shapes.turned([(0, width)], side * half)[0] for side in (-1, 1))]
    rays = (
        [
            (2 * (x - field.left + dx) / width - 1, 2 * (y - field.top + dy) / height - 1)
            for dx, dy in shapes.turned(ray, number * math.tau / _RAYS)
        ]
        for number in range(_RAYS)
    )
    easel.paint(shapes.filled(rays, width, height), field.corner, Ink.FELT, on=Ink.TRAY)


def _paint_cheer(easel: Easel, word: str) -> None:
    x, y = _CHEER_CENTRE
    cheer = lettering(word, _CHEER_HEIGHT)
    easel.paint_centred(cheer, (x, y + _CHEER_SHADOW), Ink.SHADOW, on=Ink.CLEAR)
    easel.paint_centred(cheer, (x, y), Ink.GOLD, on=Ink.FELT)


def _paint_kings(easel: Easel) -> None:
    """The eight kings, hung like a garland."""
    suits = sorted((*Suit, *Suit))
    for number, suit in enumerate(suits):
        along = number - (len(suits) - 1) / 2
        centre = _MIDDLE + round(along * _KING_PITCH), _KINGS_Y - round(_KINGS_RISE * along**2)
        cards.face(Card(KING, suit), Cut.WHOLE).put_centred(easel.pixels, centre)
