from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given, settings

from render import Ending, PuzzleScore, Scene, draw_table
from render.badges import badge
from render.geometry import TABLE_SIZE
from render.palette import Ink
from render.table import compose_table
from solitaire.moves import COLUMNS, FOUNDATION, SOURCES, WASTE
from solitaire.pad import Destination, destination, tapped
from tests.support.positions import position, roomy_layouts
from tests.support.scenes import amount, arranged, changed, crowded, least_shown, seen, with_pile

INKS = {
    Destination.UP: Ink.GREEN_BUTTON,
    Destination.ONTO_CARD: Ink.BLUE_BUTTON,
}
ONE_OF_EACH = position("2D AS", "2D 7H", "2D 8H", "").layout


def foot(card):
    return card._replace(top=card.bottom - 10, bottom=card.bottom + 10)


@settings(max_examples=25)
@given(roomy_layouts)
def test_a_pile_that_goes_up_or_onto_a_card_has_its_buttons_colour_and_hides_no_card(layout):
    for puzzle in (None, PuzzleScore()):
        scene = Scene(layout, pad=True, puzzle=puzzle)
        picture, table = seen(scene), arranged(scene)
        for source in SOURCES:
            marked = {it for it in INKS if amount(picture, INKS[it], foot(table.exposed(source)))}
            goes = {destination(layout, play) for play in tapped(layout, source)}
            assert marked == goes - {Destination.EMPTY_COLUMN}
        assert least_shown(scene) > 0.95


@pytest.mark.parametrize(
    ("columns", "goes", "targets"),
    [
        (("2D AS",), Destination.UP, [FOUNDATION]),
        (("2D 7H", "KD", "2D 8H"), Destination.ONTO_CARD, [2]),
        (("2D 7H", "3C 8H", "KD", "2D 8H"), Destination.ONTO_CARD, [1, 3]),
        (("KD QS JS", "KS", ""), Destination.ONTO_CARD, [1]),
    ],
)
def test_a_badge_names_where_the_card_would_go(columns, goes, targets):
    scene = Scene(position(*columns).layout, pad=True)
    picture, card = compose_table(scene), arranged(scene).exposed(0)
    expected = picture.copy()
    badge(goes, *targets).put_centred(expected, (card.centre[0], card.bottom + 10))
    assert picture.tobytes() == expected.tobytes()


def test_a_card_that_fits_only_an_empty_column_has_no_badge():
    layout = position("2D 8H 7H", "KD", "KD", "", "").layout
    columns = (
        arranged(Scene(layout)).base(0)._replace(right=TABLE_SIZE.width, bottom=TABLE_SIZE.height)
    )
    with_pad, without = (seen(Scene(layout, pad=pad)).crop(columns) for pad in (True, False))
    assert tapped(layout, 0)
    assert not changed(with_pad, without)


def test_all_badges_differ_and_none_reaches_its_neighbour():
    targets = [*combinations(COLUMNS, 1), *combinations(COLUMNS, 2)]
    badges = [badge(Destination.ONTO_CARD, *it).pixels for it in targets]
    assert len({it.tobytes() for it in badges}) == len(targets)
    table = arranged(Scene(ONE_OF_EACH))
    assert max(it.width for it in badges) < table.base(1).left - table.base(0).left


@pytest.mark.parametrize(("empty", "carried"), [(1, 2), (2, 4), (3, 8)])
def test_a_bracket_spans_the_cards_that_a_tap_would_carry(empty, carried):
    layout = crowded(60, 15)._replace(foundations=(0,) * 8)
    for place in (0, *range(2, 10)):
        layout = with_pile(layout, place, () if place >= 10 - empty else layout.columns[1][:1])
    layout = with_pile(layout, 0, layout.columns[1][-carried - 1 : -carried])
    scene = Scene(layout, pad=True)
    picture, pile = seen(scene), arranged(scene).piles[1]
    spanned = [card for card, _, box in pile if amount(picture, Ink.BLUE_BUTTON, box)]
    assert spanned == list(layout.columns[1][-carried:])


def test_the_wastes_mark_keeps_off_the_numbers_of_the_columns():
    scene = Scene(with_pile(ONE_OF_EACH, WASTE, ONE_OF_EACH.columns[0]), pad=True)
    table = arranged(scene)
    numbers = table.base(1)._replace(top=table.tray.bottom + 6, bottom=table.base(1).top)
    assert not amount(seen(scene), Ink.GREEN_BUTTON, numbers)


def test_a_finished_table_has_no_pad_to_teach():
    scene = Scene(ONE_OF_EACH, ending=Ending.GAVE_UP)
    assert draw_table(replace(scene, pad=True)) == draw_table(scene)
