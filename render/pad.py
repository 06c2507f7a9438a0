"""The marks that tie the picture to the pad: a small button under each pile that has a move."""

from functools import cache

from PIL import Image

from render import shapes
from render.box import Box, Size
from render.geometry import CANVAS, CARD, Plan
from render.lettering import lettering
from render.palette import Ink
from render.scene import Scene
from render.sprite import Easel, Sprite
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
_BUTTON = Size(68, 40)
_RUN_BUTTON = Size(CARD.width, _BUTTON.height)
_RADIUS = 11
_RIM = 2
_DROP = 9
"""From a card's bottom edge down to the middle of its button, where there is room."""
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


def paint_tap(canvas: Image.Image, play: Play, layout: Layout, plan: Plan) -> None:
    goes, card = destination(layout, play), plan.exposed(play.source)
    floor = plan.tray.bottom + _PAST_TRAY if play.source == WASTE else CANVAS.height
    y = min(card.bottom + _DROP, floor - _BUTTON.height // 2)
    if play.cards > 1:
        top = plan.piles[play.source][-play.cards].box.top
        right = card.right + _BRACKET_OUTSET
        canvas.paste(_INKS[goes], Box(right - _BRACKET_WIDTH, top, right, y))
        canvas.paste(_INKS[goes], _BRACKET_HOOK.at(right - _BRACKET_HOOK.width, top))
    _button(goes, play.cards).put_centred(canvas, (card.centre[0], y))


@cache
def _button(goes: Destination, cards: int) -> Sprite:
    ink, easel = _INKS[goes], Easel(_RUN_BUTTON if cards > 1 else _BUTTON)
    easel.panel(easel.box, _RADIUS, Ink.CHALK, on=Ink.CLEAR)
    easel.panel(easel.box.grown(-_RIM), _RADIUS - _RIM, ink, on=Ink.CHALK)
    x, y = easel.box.centre
    if cards > 1:
        count = lettering(f"×{cards}", _COUNT_HEIGHT, within=_COUNT_WIDTH)
        easel.paint_centred(count, (_COUNT_X, y), Ink.CHALK, on=ink)
        x = _RUN_SIGN_X
    outline, size = _SIGNS[goes]
    easel.paint_centred(shapes.filled([outline()], *size), (x, y), Ink.CHALK, on=ink)
    return easel.sprite()
