"""The picture of a table, put together from sprites."""

from collections.abc import Mapping, Sequence

from PIL import Image

from render import cards, felt, geometry
from render.arrow import paint_arrow
from render.box import Box
from render.endings import paint_ending
from render.geometry import NAME, STOCK_BOX, Cut, Placed, Plan
from render.marks import marks
from render.palette import Ink, palette
from render.png import encode_png
from render.scene import Scene
from render.scoreboard import paint_scoreboard
from solitaire.moves import COLUMNS, WASTE

_RING_DIP = 3
"""How much lower a ring starts on a slim card, which has no margin to spare."""


def draw_table(scene: Scene) -> bytes:
    """The table as a PNG. Any number of threads may call this at once."""
    return encode_png(compose_table(scene))


def compose_table(scene: Scene) -> Image.Image:
    """The table as a palette-mode image."""
    layout = scene.layout
    plan = geometry.plan(layout, ended=scene.ending is not None)
    tags, rings, arrow = marks(scene, plan)
    canvas = felt.felt(plan.tray).copy()
    paint_scoreboard(canvas, scene.title, layout)
    if plan.lowest < NAME.top and not scene.ending:
        canvas.paste(felt.name(), NAME.corner)
    for place, ink in tags.items():
        felt.tag(place, ink).put_centred(canvas, geometry.label_centre(place, plan.tray))
    _paint_upper_cards(canvas, plan, layout.stock, rings)
    for place in COLUMNS:
        _paint_column(canvas, plan.piles[place], plan.base(place), rings)
    if arrow:
        paint_arrow(canvas, *arrow)
    if scene.ending:
        paint_ending(canvas, scene.ending)
    canvas.putpalette(palette(scene.deck, scene.ending))
    return canvas


def _paint_upper_cards(
    canvas: Image.Image, plan: Plan, stock: int, rings: Mapping[Box, Ink]
) -> None:
    # These cards lie side by side, so their rings go underneath, where they cover no neighbour.
    for box, ink in rings.items():
        if box.top < plan.tray.bottom:
            cards.paint_ring(canvas, box, ink)
    if stock:
        cards.paint_stock(canvas, STOCK_BOX, stock)
    for placed in (*plan.foundations, *plan.piles[WASTE]):
        cards.paint_card(canvas, placed)


def _paint_column(
    canvas: Image.Image, pile: Sequence[Placed], base: Box, rings: Mapping[Box, Ink]
) -> None:
    if not pile:
        if base in rings:
            cards.paint_ring(canvas, base, rings[base])
        felt.empty_column().put(canvas, base.corner)
    ringed_in, dip = None, 0
    for placed in pile:
        # Cards that arrived together share one ring, which runs to the end of the column.
        if (ink := rings.get(placed.box)) and ink != ringed_in:
            together = Box(base.left, placed.box.top + dip, base.right, pile[-1].box.bottom)
            cards.paint_ring(canvas, together, ink)
            ringed_in = ink
        cards.paint_card(canvas, placed)
        dip = _RING_DIP if placed.cut is Cut.SLIM else 0
