"""The picture of a table, put together from sprites."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import attrgetter

from PIL import Image

from render import cards, felt, geometry, pad
from render.arrow import paint_arrow, paint_legend, paint_played
from render.box import Box
from render.endings import paint_ending
from render.geometry import CANVAS, NAME, STOCK_BOX, Cut, Placed, Plan
from render.marks import ends, marked_runs, marks
from render.palette import Ink, palette
from render.png import Scanlines
from render.scene import Scene
from render.scoreboard import paint_scoreboard
from solitaire.cards import Suit
from solitaire.moves import COLUMNS, WASTE
from solitaire.plays import Play

_RING_DIP = 3
"""How much lower a ring starts on a slim card, which has no margin to spare."""


def draw_table(scene: Scene) -> bytes:
    """The table as a PNG. Any number of threads may call this at once."""
    lines = Scanlines("L", CANVAS)
    _paint_table(lines.image, scene)
    return lines.png(palette(scene.deck, scene.ending))


def compose_table(scene: Scene) -> Image.Image:
    """The table as a palette-mode image."""
    canvas = Image.new("L", CANVAS)
    _paint_table(canvas, scene)
    canvas.putpalette(palette(scene.deck, scene.ending))
    return canvas


def _paint_table(canvas: Image.Image, scene: Scene) -> None:
    layout = scene.layout
    taps = pad.taps(scene)
    plan = table_plan(scene, taps)
    tags, rings, arrow = marks(scene, plan)
    canvas.paste(felt.felt(plan.tray))
    paint_scoreboard(canvas, scene.title, layout, caption=scene.caption, puzzle=scene.puzzle)
    if scene.pad and not scene.ending:
        felt.paint_pad_rows(canvas, plan.tray)
    if plan.lowest < NAME.top and not scene.ending:
        canvas.paste(felt.name(), NAME.corner)
    for place, ink in tags.items():
        felt.tag(place, ink).put_centred(canvas, geometry.label_centre(place, plan.tray))
    _paint_upper_cards(canvas, plan, 0 if scene.puzzle else layout.stock, rings)
    for place in COLUMNS:
        _paint_column(canvas, plan.piles[place], plan.base(place), rings)
    for play in taps:
        pad.paint_tap(canvas, play, layout, plan)
    if scene.played:
        paint_played(canvas, *ends(scene.played, layout, plan), paired=bool(arrow))
    if arrow:
        paint_arrow(canvas, *arrow, paired=bool(scene.played))
    if scene.played:
        paint_legend(canvas, better=bool(arrow))
    if scene.ending:
        paint_ending(canvas, scene.ending, scene.puzzle)


def table_plan(scene: Scene, taps: Sequence[Play]) -> Plan:
    """Where a scene's cards lie, given the plays that its pad marks."""
    return geometry.plan(
        scene.layout,
        ended=scene.ending is not None,
        puzzle=scene.puzzle is not None,
        marked=marked_runs(scene, taps),
    )


def _paint_upper_cards(
    canvas: Image.Image, plan: Plan, stock: int, rings: Mapping[Box, Ink]
) -> None:
    # These cards lie side by side, so their rings go underneath, where they cover no neighbour.
    for box, ink in rings.items():
        if box.top < plan.tray.bottom:
            cards.paint_ring(canvas, box, ink)
    for box in rings.keys() & _empty_places(plan):
        felt.uncover(canvas, plan.tray, box)
    if stock:
        cards.paint_stock(canvas, STOCK_BOX, stock)
    for placed in (*plan.foundations, *plan.piles[WASTE]):
        cards.paint_card(canvas, placed)


def _empty_places(plan: Plan) -> set[Box]:
    """The foundations and the waste, if they have no card to turn a ring's slab into a ring."""
    places = {plan.base(WASTE), *map(geometry.foundation_box, range(2 * len(Suit)))}
    return places - {placed.box for placed in (*plan.foundations, *plan.piles[WASTE][-1:])}


def _paint_column(
    canvas: Image.Image, pile: Sequence[Placed], base: Box, rings: Mapping[Box, Ink]
) -> None:
    if not pile:
        if base in rings:
            cards.paint_ring(canvas, base, rings[base])
        felt.empty_column(base.size).put(canvas, base.corner)
    ringed_in, dip = None, 0
    for _, (placed, *banded) in groupby(pile, attrgetter("box")):
        # Cards that arrived together share one ring, which runs to the end of the column.
        if (ink := rings.get(placed.box)) and ink != ringed_in:
            together = Box(base.left, placed.box.top + dip, base.right, pile[-1].box.bottom)
            cards.paint_ring(canvas, together, ink)
            ringed_in = ink
        if banded:
            cards.paint_band(canvas, placed, banded[-1])
        else:
            cards.paint_card(canvas, placed)
        dip = _RING_DIP if placed.cut is Cut.SLIM else 0
