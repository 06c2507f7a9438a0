import pytest

from render import Scene
from render.geometry import STOCK_BOX, WASTE_BOX, foundation_box, label_centre, plan
from render.palette import Ink
from solitaire.moves import COLUMNS, DRAW, STOCK, WASTE, Move, read_moves
from tests.positions import cards, position
from tests.render.scenes import amount, seen

START = position("9S 7H", "8H", "2D 6H", "", "AS", waste="4C 2H", stock="JD 3S QS", up="AH AS")
RING_MIDDLE = 3
TAG_END = 28


def after(line, sent_up=""):
    moves = read_moves(line)
    return Scene(START.after_all(moves).layout, last=moves, sent_up=cards(sent_up))


def has(picture, ink, x, y):
    return bool(amount(picture, ink, (x, y, x + 1, y + 1)))


def ringed(scene, ink):
    """The cards of the columns that have a ring on both sides."""
    picture, table = seen(scene), plan(scene.layout)
    return [
        card.code
        for place in COLUMNS
        for card, _, box in table.piles[place]
        if has(picture, ink, box.left - RING_MIDDLE, box.centre[1])
        and has(picture, ink, box.right + RING_MIDDLE, box.centre[1])
    ]


def ringed_above(scene, ink, boxes):
    picture = seen(scene)
    return [box for box in boxes if has(picture, ink, box.centre[0], box.top - RING_MIDDLE)]


def ringed_foundations(scene, ink):
    boxes = [foundation_box(index) for index in range(8)]
    return [boxes.index(box) for box in ringed_above(scene, ink, boxes)]


def tagged(scene, ink):
    picture, tray = seen(scene), plan(scene.layout).tray
    centres = {place: label_centre(place, tray) for place in (*COLUMNS, WASTE, STOCK)}
    return {
        place
        for place, (x, y) in centres.items()
        if amount(picture, ink, (x - TAG_END, y - TAG_END // 4, x, y)) > TAG_END
    }


def test_a_moved_card_is_ringed_and_the_column_it_left_is_lit():
    scene = after("1-2")
    assert ringed(scene, Ink.GOLD) == ["7H"]
    assert tagged(scene, Ink.GOLD) == {0}
    assert not amount(seen(scene), Ink.HINT)


def test_every_card_that_a_line_moved_is_ringed():
    assert ringed(after("1-2 3-2 w-4"), Ink.GOLD) == ["7H", "6H", "2H"]


def test_a_card_that_moved_twice_is_ringed_only_where_it_stayed():
    assert ringed(after("1-2 2-4"), Ink.GOLD) == ["7H"]


def test_the_cards_just_drawn_are_ringed_and_the_older_waste_is_not():
    scene = after("d d")
    waste = [placed.box for placed in plan(scene.layout).piles[WASTE]]
    assert ringed_above(scene, Ink.GOLD, waste) == waste[-2:]
    assert tagged(scene, Ink.GOLD) == {STOCK}


def test_a_card_that_was_drawn_and_played_leaves_no_ring_on_the_waste():
    assert not ringed_above(after("d w-4"), Ink.GOLD, [WASTE_BOX])


def test_a_card_sent_up_is_ringed_on_its_own_foundation_and_not_its_twins():
    assert ringed_foundations(after("5-f w-f", sent_up="AS 2H"), Ink.GOLD) == [1, 2]


def test_a_hint_rings_both_ends_in_its_own_colour():
    scene = Scene(START.layout, hint=Move(0, 1))
    assert ringed(scene, Ink.HINT) == ["7H", "8H"]
    assert tagged(scene, Ink.HINT) == {0, 1}
    assert not ringed(scene, Ink.GOLD)


def test_a_hint_and_the_last_move_show_together():
    scene = Scene(START.after(Move(0, 1)).layout, last=(Move(0, 1),), hint=Move(4, 3))
    assert ringed(scene, Ink.GOLD) == ["7H"]
    assert ringed(scene, Ink.HINT) == ["AS"]


@pytest.mark.parametrize(("move", "foundation"), [("5-f", 1), ("w-f", 2)])
def test_a_hint_to_go_up_points_at_the_foundation_that_takes_the_card(move, foundation):
    scene = Scene(START.layout, hint=Move.from_code(move))
    assert ringed_foundations(scene, Ink.HINT) == [foundation]


def test_a_hint_to_draw_points_from_the_stock():
    scene = Scene(START.layout, hint=DRAW)
    assert ringed_above(scene, Ink.HINT, [STOCK_BOX])
    assert tagged(scene, Ink.HINT) == {STOCK, WASTE}


def test_a_hints_arrow_crosses_the_table_and_has_its_head_at_the_target():
    layout = position("7H", *[""] * 8, "8H").layout
    picture, table = seen(Scene(layout, hint=Move(0, 9))), plan(layout)
    lanes = [table.base(place)._replace(bottom=picture.height) for place in range(1, 9)]
    assert all(amount(picture, Ink.HINT, lane) for lane in lanes)
    tail, head = (amount(picture, Ink.HINT, table.base(place)) for place in (0, 9))
    assert head > tail
