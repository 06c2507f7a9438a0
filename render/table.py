"""The picture of a table, put together from sprites."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import attrgetter

from PIL import Image

from render import background, badges, cards, geometry
from render.arrow import paint_arrow, paint_legend, paint_played
from render.box import Box
from render.endings import paint_ending
from render.geometry import NAME, STOCK_BOX, TABLE_SIZE, Arrangement, Form, Placed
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
    lines = Scanlines("L", TABLE_SIZE)
    _paint_table(lines.image, scene)
    return lines.png(palette(scene.deck, scene.ending))


def compose_table(scene: Scene) -> Image.Image:
    """The table as a palette-mode image."""
    image = Image.new("L", TABLE_SIZE)
    _paint_table(image, scene)
    image.putpalette(palette(scene.deck, scene.ending))
    return image


def _paint_table(image: Image.Image, scene: Scene) -> None:
    layout = scene.layout
    taps = badges.taps(scene)
    arrangement = arrange_scene(scene, taps)
    labels, rings, arrow = marks(scene, arrangement)
    image.paste(background.empty_table(arrangement.tray))
    background.paint_names(image, arrangement.tray, scene.language)
    paint_scoreboard(image, scene)
    if scene.pad and not scene.ending:
        background.paint_pad_rows(image, arrangement.tray)
    if arrangement.lowest < NAME.top and not scene.ending:
        image.paste(background.game_name(), NAME.corner)
    for place, ink in labels.items():
        background.highlighted_label(place, ink, scene.language).put_centred(
            image, geometry.label_centre(place, arrangement.tray)
        )
    _paint_upper_cards(image, arrangement, 0 if scene.puzzle else layout.stock, rings)
    for place in COLUMNS:
        _paint_column(image, arrangement.piles[place], arrangement.base(place), rings)
    for plays in taps:
        badges.paint_badge(image, plays, layout, arrangement)
    if scene.played:
        paint_played(image, *ends(scene.played, layout, arrangement), paired=bool(arrow))
    if arrow:
        paint_arrow(image, *arrow, paired=bool(scene.played))
    if scene.played:
        paint_legend(image, scene.language, better=bool(arrow))
    if scene.ending:
        paint_ending(image, scene.ending, scene.puzzle, scene.language)


def arrange_scene(scene: Scene, taps: Sequence[list[Play]]) -> Arrangement:
    """Where a scene's cards lie, given the plays that its pad marks."""
    return geometry.arrange(
        scene.layout,
        ended=scene.ending is not None,
        puzzle=scene.puzzle is not None,
        marked=marked_runs(scene, (plays[0] for plays in taps)),
    )


def _paint_upper_cards(
    image: Image.Image, arrangement: Arrangement, stock: int, rings: Mapping[Box, Ink]
) -> None:
    # These cards lie side by side, so their rings go underneath, where they cover no neighbour.
    for box, ink in rings.items():
        if box.top < arrangement.tray.bottom:
            cards.paint_ring(image, box, ink)
    for box in rings.keys() & _empty_places(arrangement):
        background.repaint_empty_place(image, arrangement.tray, box)
    if stock:
        cards.paint_stock(image, STOCK_BOX, stock)
    for placed in (*arrangement.foundations, *arrangement.piles[WASTE]):
        cards.paint_card(image, placed)


def _empty_places(arrangement: Arrangement) -> set[Box]:
    """The foundations and the waste where they are empty, so no card covers a ring's middle."""
    places = {arrangement.base(WASTE), *map(geometry.foundation_box, range(2 * len(Suit)))}
    return places - {
        placed.box for placed in (*arrangement.foundations, *arrangement.piles[WASTE][-1:])
    }


def _paint_column(
    image: Image.Image, pile: Sequence[Placed], base: Box, rings: Mapping[Box, Ink]
) -> None:
    if not pile:
        if base in rings:
            cards.paint_ring(image, base, rings[base])
        background.empty_column(base.size).put(image, base.corner)
    ringed_in, dip = None, 0
    for _, (placed, *banded) in groupby(pile, attrgetter("box")):
        # Cards that arrived together share one ring, which runs to the end of the column.
        if (ink := rings.get(placed.box)) and ink != ringed_in:
            together = Box(base.left, placed.box.top + dip, base.right, pile[-1].box.bottom)
            cards.paint_ring(image, together, ink)
            ringed_in = ink
        if banded:
            cards.paint_band(image, placed, banded[-1])
        else:
            cards.paint_card(image, placed)
        dip = _RING_DIP if placed.form is Form.SLIM else 0
