"""Scenes for tests of pictures, and ways to look at the results."""

from io import BytesIO
from itertools import groupby

from PIL import Image, ImageChops

from render import Ending, Scene, draw_table
from render.badges import taps
from render.cards import band, face, wanted_face
from render.geometry import BANDS, BURIED_SIZES, LARGE_STRIP, STRIP, Form
from render.palette import SUIT_INKS, Ink, rgb
from render.table import arrange_scene, compose_table
from solitaire.deals import deal
from solitaire.moves import DRAW, FOUNDATION, WASTE
from tests.support.positions import cards

OPENING = deal(5).layout
LONGEST_COLUMN = cards("4D 9S QH KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC")


def crowded(waste=64, column=16):
    """A layout with a waste of so many cards, and so many in its second column."""
    layout = deal(5).after_all([DRAW] * (waste - 1)).layout
    return with_pile(layout, 1, LONGEST_COLUMN[:column])


def with_pile(layout, place, pile):
    if place == WASTE:
        return layout._replace(waste=pile)
    return layout._replace(columns=(*layout.columns[:place], pile, *layout.columns[place + 1 :]))


def game(number, moves):
    """The opening of a deal, and a scene for each move."""
    position = deal(number)
    scenes = [Scene(position.layout, "Ranked")]
    for move in moves:
        sent_up = position.layout.pile(move.source)[-1:] if move.target == FOUNDATION else ()
        position = position.after(move)
        ending = Ending.WON if position.layout.won else None
        scenes.append(Scene(position.layout, "Ranked", (move,), ending=ending, sent_up=sent_up))
    return scenes


def opened(file):
    return Image.open(BytesIO(file))


def seen(scene):
    """A table as a player gets it: decoded from its file."""
    return opened(draw_table(scene)).convert("RGB")


def changed(first, second):
    """The rectangle in which two pictures differ, if they do."""
    return ImageChops.difference(first, second).getbbox()


def arranged(scene):
    return arrange_scene(scene, taps(scene))


def least_shown(scene):
    """Of the card that shows worst, the share of its rank and suit that is in the picture."""
    picture, table = compose_table(scene), arranged(scene)
    shares = []
    for pile in (*table.piles.values(), table.foundations):
        for _, together in groupby(pile, lambda placed: placed.box):
            (card, form, box), *banded = together
            whole = band(card, banded[-1].card, form) if form in BANDS else face(card, form)
            ink = SUIT_INKS[card.suit]
            if form in BURIED_SIZES and card in scene.layout.wanted():
                whole, ink = wanted_face(card, form), Ink.REVERSED
            if strip := {Form.WHOLE: STRIP, Form.LARGE_WHOLE: LARGE_STRIP}.get(form):
                box = box._replace(bottom=box.top + strip)
                whole = whole.crop((0, 0, whole.width, strip))
            shares.append(picture.crop(box).histogram()[ink] / whole.histogram()[ink])
    return min(shares)


def amount(picture, ink, box=None):
    """How many pixels have the usual colour of an ink."""
    colour = tuple(rgb(ink))
    return sum(count for count, found in picture.crop(box).getcolors() if found == colour)
