"""The badges under the piles that have a move. Each has the colour of its pile's button."""

from functools import cache

from PIL import Image

from render import shapes
from render.box import Box, Size
from render.canvas import Canvas, Sprite
from render.geometry import CARD, TABLE_SIZE, Arrangement
from render.palette import Ink
from render.scene import Scene
from render.text import text_mask
from solitaire.layout import Layout
from solitaire.moves import SOURCES, WASTE
from solitaire.pad import Destination, destination, tapped
from solitaire.plays import Play

_INKS = {
    Destination.UP: Ink.GREEN_BUTTON,
    Destination.ONTO_CARD: Ink.BLUE_BUTTON,
    Destination.EMPTY_COLUMN: Ink.GREY_BUTTON,
}
_SIGNS = {
    Destination.UP: (shapes.up_arrow, Size(28, 28)),
    Destination.ONTO_CARD: (shapes.double_arrow, Size(38, 24)),
    Destination.EMPTY_COLUMN: (shapes.slot, Size(28, 20)),
}
"""Each colour has its own sign, for those who can't tell the colours apart."""
_BADGE = Size(68, 40)
_RUN_BADGE = Size(CARD.width, _BADGE.height)
_RADIUS = 11
_RIM = 2
_DROP = 9
"""From a card's bottom edge down to the middle of its badge, where there is room."""
_PAST_TRAY = 4
_RUN_SIGN_X = 27
_COUNT_X = 70
_COUNT_HEIGHT = 23
_COUNT_WIDTH = 44
_BRACKET_WIDTH = 9
_BRACKET_HOOK = Size(50, 6)
_BRACKET_OUTSET = 3


def taps(scene: Scene) -> list[Play]:
    """A play for each pile that has one. Where twins give two, they are marked alike."""
    if not scene.pad or scene.ending:
        return []
    return [play for source in SOURCES for play in tapped(scene.layout, source)[:1]]


def paint_badge(image: Image.Image, play: Play, layout: Layout, arrangement: Arrangement) -> None:
    goes, card = destination(layout, play), arrangement.exposed(play.source)
    floor = arrangement.tray.bottom + _PAST_TRAY if play.source == WASTE else TABLE_SIZE.height
    y = min(card.bottom + _DROP, floor - _BADGE.height // 2)
    if play.cards > 1:
        top = arrangement.piles[play.source][-play.cards].box.top
        right = card.right + _BRACKET_OUTSET
        image.paste(_INKS[goes], Box(right - _BRACKET_WIDTH, top, right, y))
        image.paste(_INKS[goes], _BRACKET_HOOK.at(right - _BRACKET_HOOK.width, top))
    _badge(goes, play.cards).put_centred(image, (card.centre[0], y))


@cache
def _badge(goes: Destination, cards: int) -> Sprite:
    ink, canvas = _INKS[goes], Canvas(_RUN_BADGE if cards > 1 else _BADGE)
    canvas.panel(canvas.box, _RADIUS, Ink.WHITE, on=Ink.CLEAR)
    canvas.panel(canvas.box.grown(-_RIM), _RADIUS - _RIM, ink, on=Ink.WHITE)
    x, y = canvas.box.centre
    if cards > 1:
        count = text_mask(f"×{cards}", _COUNT_HEIGHT, within=_COUNT_WIDTH)
        canvas.paint_centred(count, (_COUNT_X, y), Ink.WHITE, on=ink)
        x = _RUN_SIGN_X
    outline, size = _SIGNS[goes]
    canvas.paint_centred(shapes.filled([outline()], *size), (x, y), Ink.WHITE, on=ink)
    return canvas.sprite()
