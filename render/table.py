"""The picture of a table, put together from sprites."""

from functools import cache

from PIL import Image

from render import cards, felt, geometry, marks
from render.box import Box, Size
from render.geometry import STOCK_BOX, Placed
from render.palette import Ink, palette
from render.png import encode_png
from render.scene import Ending, Scene
from render.scoreboard import paint_scoreboard
from render.sprite import Sprite

_HALO = 5


def draw_table(scene: Scene) -> bytes:
    """The table as a PNG. Any number of threads may call this at once."""
    return encode_png(compose_table(scene))


def compose_table(scene: Scene) -> Image.Image:
    """The table as a palette-mode image."""
    layout = scene.layout
    plan = geometry.plan(layout, ribbon=scene.ending not in (None, Ending.WON))
    canvas = felt.felt(plan.tray).copy()
    paint_scoreboard(canvas, scene.title, layout.cards_up)
    halos = dict.fromkeys(marks.arrivals(scene, plan), Ink.GOLD)
    if scene.hint:
        halos |= dict.fromkeys(marks.ends(scene.hint, layout, plan), Ink.HINT)
    for place, pile in plan.piles.items():
        if not pile:
            felt.empty_column().put(canvas, plan.base(place).corner)
        _paint_cards(canvas, pile, halos)
    _paint_cards(canvas, plan.foundations, halos)
    if layout.stock:
        cards.back(layout.stock).put(canvas, STOCK_BOX.corner)
    canvas.putpalette(palette(scene.deck, scene.ending))
    return canvas


def _paint_cards(canvas: Image.Image, pile: list[Placed], halos: dict[Box, Ink]) -> None:
    for card, cut, box in pile:
        if box in halos:
            _halo(box.size, halos[box]).put(canvas, box.grown(_HALO).corner)
        cards.face(card, cut).put(canvas, box.corner)


@cache
def _halo(size: Size, ink: Ink) -> Sprite:
    return cards.blank(size.at(0, 0).grown(_HALO).size, ink, cards.RADIUS + _HALO).sprite()
