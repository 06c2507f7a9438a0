from dataclasses import replace

import pytest

from render import Deck, Scene, draw_table
from render.geometry import CARD, STRIP, TABLE_SIZE, Form, arrange
from solitaire.cards import KING
from solitaire.moves import WASTE, Move
from tests.support.positions import position
from tests.support.scenes import OPENING, arranged, changed, crowded, least_shown, seen

PHONE = 284 / TABLE_SIZE.width


def buried(waste, column):
    """The size of a buried card, beside a column of this length."""
    return arrange(crowded(waste, column)).piles[WASTE][0].box.size


def filled(scene):
    """The buried cards that are mostly dark, to an eye that sees no colour."""
    picture = seen(scene).convert("L")
    return [
        card.code
        for card, _, box in arranged(scene).piles[WASTE][:-1]
        if sum(picture.crop(box).histogram()[:128]) > box.size.width * box.size.height / 2
    ]


@pytest.mark.parametrize(("waste", "column"), [(2, 16), (31, 16), (32, 8), (46, 8), (61, 6)])
def test_a_buried_card_is_14_pixels_wide_on_a_phone(waste, column):
    assert buried(waste, column).width * PHONE >= 14


def test_the_waste_takes_the_room_that_the_columns_leave():
    roomy, usual, tight = (buried(40, column) for column in (6, 8, 9))
    assert roomy.height > usual.height
    assert usual.width > tight.width


def test_the_columns_never_pay_for_a_larger_waste():
    """A waste of up to 43 cards leaves room for a column of nine in full, and any for eight."""
    for waste in range(1, 65):
        for column in range(1, 10 if waste <= 43 else 9):
            *covered, exposed = arrange(crowded(waste, column)).piles[1]
            assert {(it.form, it.box.size.height) for it in covered} <= {(Form.STRIP, STRIP)}
            assert exposed.box.size == CARD


@pytest.mark.parametrize(("waste", "column"), [(16, 4), (46, 4), (46, 8), (61, 4), (64, 4)])
def test_a_waste_in_any_size_shows_whole_and_stays_under_80_kib(waste, column):
    scene = Scene(crowded(waste, column), "Ranked", pad=True)
    assert least_shown(scene) > 0.97
    assert len(draw_table(scene)) < 80 * 1024


@pytest.mark.parametrize("deck", Deck)
def test_just_the_buried_cards_that_a_foundation_wants_are_filled(deck):
    layout = position(waste="3H 2H AH 4H AS 2S AC AD 3H 3H", up="2H AH AS").layout
    assert filled(Scene(layout, deck=deck)) == ["3H", "2H", "AS", "2S", "AC", "AD", "3H"]
    assert filled(Scene(layout, deck=deck, mark_wanted=False)) == []


def test_a_full_foundation_wants_nothing():
    layout = position(waste="AH KH 5D").layout._replace(foundations=(KING,) * 8)
    assert filled(Scene(layout)) == []


def test_a_key_explains_filled_cards_only_while_there_are_some():
    tray = arrange(OPENING).tray
    corner = tray._replace(left=tray.centre[0], bottom=tray.top + 30)
    none, top, some = (position(waste=it).layout for it in ("5H 6H", "5H AH", "AH 6H"))
    plain = seen(Scene(none)).crop(corner)
    assert not changed(plain, seen(Scene(top)).crop(corner))
    assert changed(plain, seen(Scene(some)).crop(corner))


def test_an_arrow_passes_behind_filled_cards():
    scene = Scene(position(waste="AH AS AC AD " * 8).layout)
    assert least_shown(replace(scene, hint=Move.from_code("w-f"))) > 0.9
