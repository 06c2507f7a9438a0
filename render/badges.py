"""The badge under each pile whose card a tap would send up or onto a card.

It has the colour of the pile's button, and shows an arrow up, or an arrow to a column's number.
That any card fits an empty column goes without saying.
"""

from functools import cache

from PIL import Image

from render import shapes
from render.box import Box, Size
from render.canvas import Canvas, Sprite
from render.geometry import TABLE_SIZE, Arrangement
from render.palette import Ink
from render.scene import Scene
from render.text import text_mask
from solitaire.layout import Layout
from solitaire.moves import WASTE, Place, place_code
from solitaire.pad import Destination, all_taps, destination
from solitaire.plays import Play

_INKS = {
    Destination.UP: Ink.GREEN_BUTTON,
    Destination.ONTO_CARD: Ink.BLUE_BUTTON,
}
_HEIGHT = 42
_LEAST_WIDTH = 68
_RADIUS = 11
_RIM = 2
_PADDING = 8
_DROP = 10
"""From a card's bottom edge down to the middle of its badge, where there is room."""
_PAST_TRAY = 4
_UP_ARROW = 30
_ARROW = Size(28, 24)
_ARROW_GAP = 3
_TWINS_ARROW = Size(19, 20)
_NUMBER_HEIGHT = 27
_NUMBERS_WIDTH = 66
_BRACKET_WIDTH = 9
_BRACKET_HOOK = Size(50, 6)
_BRACKET_OUTSET = 3


def taps(scene: Scene) -> list[list[Play]]:
    """For each pile that has a move, what a tap plays: one play, or two where twins both fit."""
    if not scene.pad or scene.ending:
        return []
    return [plays for plays in all_taps(scene.layout).values() if plays]


def paint_badge(
    image: Image.Image, plays: list[Play], layout: Layout, arrangement: Arrangement
) -> None:
    """Paint one pile's badge, if it has one. If the tap carries a run, a bracket spans it."""
    play = plays[0]
    goes, card = destination(layout, play), arrangement.exposed(play.source)
    if goes is Destination.EMPTY_COLUMN:
        return
    floor = arrangement.tray.bottom + _PAST_TRAY if play.source == WASTE else TABLE_SIZE.height
    y = min(card.bottom + _DROP, floor - _HEIGHT // 2)
    if play.cards > 1:
        top = arrangement.piles[play.source][-play.cards].box.top
        right = card.right + _BRACKET_OUTSET
        image.paste(_INKS[goes], Box(right - _BRACKET_WIDTH, top, right, y))
        for hook_top in (top, y - _BRACKET_HOOK.height):
            image.paste(_INKS[goes], _BRACKET_HOOK.at(right - _BRACKET_HOOK.width, hook_top))
    badge(goes, *sorted(it.target for it in plays)).put_centred(image, (card.centre[0], y))


@cache
def badge(goes: Destination, *targets: Place) -> Sprite:
    """An arrow up, or an arrow and the number of the column that it leads to. Twins read "3/7"."""
    if goes is Destination.UP:
        parts = [shapes.filled(shapes.UP_ARROW, _UP_ARROW)]
    else:
        arrow = shapes.filled(shapes.RIGHT_ARROW, *(_TWINS_ARROW if targets[1:] else _ARROW))
        numbers = "/".join(map(place_code, targets))
        parts = [arrow, text_mask(numbers, _NUMBER_HEIGHT, within=_NUMBERS_WIDTH)]
    width = sum(part.width + _ARROW_GAP for part in parts) - _ARROW_GAP
    ink, canvas = _INKS[goes], Canvas((max(_LEAST_WIDTH, width + 2 * _PADDING), _HEIGHT))
    canvas.framed(canvas.box, _RADIUS, ink, _RIM, Ink.WHITE, on=Ink.CLEAR)
    left = (canvas.box.right - width) // 2
    for part in parts:
        canvas.paint(part, (left, (_HEIGHT - part.height) // 2), Ink.WHITE, on=ink)
        left += part.width + _ARROW_GAP
    return canvas.sprite()
