"""The picture of a table, put together from sprites."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from PIL import Image

from render import background, badges, cards, geometry
from render.arrow import paint_hint, paint_played
from render.endings import paint_ending
from render.geometry import STOCK_BOX, Arrangement, Placed
from render.marks import marked_runs, marks
from render.palette import Ink, palette
from render.png import encode_png
from render.scene import Scene
from render.scoreboard import paint_scoreboard
from solitaire.moves import COLUMNS, WASTE
from solitaire.plays import Play


def draw_table(scene: Scene) -> bytes:
    """The table as a PNG. Any number of threads may call this at once."""
    return encode_png(compose_table(scene))


def compose_table(scene: Scene) -> Image.Image:
    """The table as a palette-mode image."""
    layout = scene.layout
    taps = badges.taps(scene)
    arrangement = arrange_scene(scene, taps)
    labels, rings, arrows = marks(scene, arrangement)
    image = background.empty_table(arrangement.tray, pad=scene.pad and not scene.ending)
    background.paint_names(image, arrangement.tray, scene.language)
    paint_scoreboard(image, scene)
    for place, ink in labels.items():
        background.highlighted_label(place, ink, scene.language).put_centred(
            image, geometry.label_centre(place, arrangement.tray)
        )
    if layout.stock and not scene.puzzle:
        cards.paint_stock(image, STOCK_BOX, layout.stock)
    for card, form, box in arrangement.foundations:
        image.paste(cards.face(card, form), box)
    _paint_waste(image, arrangement.piles[WASTE], scene)
    _paint_columns(image, arrangement)
    for box, ink in rings:
        cards.paint_ring(image, box, ink)
    for plays in taps:
        badges.paint_badge(image, plays, layout, arrangement)
    for ink, ends in arrows.items():
        (paint_hint if ink is Ink.HINT else paint_played)(image, *ends, paired=len(arrows) > 1)
    if scene.ending:
        paint_ending(image, scene.ending, scene.puzzle, scene.language)
    image.putpalette(palette(scene.deck, scene.ending))
    return image


def arrange_scene(scene: Scene, taps: Sequence[list[Play]]) -> Arrangement:
    """Where a scene's cards lie, given the plays that its pad marks."""
    return geometry.arrange(
        scene.layout,
        ended=scene.ending is not None,
        puzzle=scene.puzzle is not None,
        marked=marked_runs(scene, (plays[0] for plays in taps)),
    )


def _paint_waste(image: Image.Image, waste: Sequence[Placed], scene: Scene) -> None:
    filled = set(scene.layout.wanted()) if scene.mark_wanted else set()
    for card, form, box in waste[:-1]:
        image.paste((cards.wanted_face if card in filled else cards.face)(card, form), box)
    # An arrow to a foundation would end on the key.
    if filled.intersection(scene.layout.waste[:-1]) and not (scene.hint or scene.played):
        background.paint_wanted_key(image, scene.language)
    for card, form, box in waste[-1:]:
        cards.paint_loose(image, card, form, box.centre)


def _paint_columns(image: Image.Image, arrangement: Arrangement) -> None:
    for place in COLUMNS:
        pile = arrangement.piles[place]
        if not pile:
            base = arrangement.base(place)
            image.paste(background.empty_column(base.size), base)
        for box, together in groupby(pile, attrgetter("box")):
            (card, form, _), *banded = together
            if banded:
                image.paste(cards.band(card, banded[-1].card, form), box)
            else:
                image.paste(cards.face(card, form), box)
    cards.paint_top_corners(image, arrangement.base(0).top)
