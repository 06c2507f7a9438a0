import pytest

from render import Scene
from render.geometry import (
    SCOREBOARD,
    STOCK_BOX,
    STRIP,
    TABLE_SIZE,
    WASTE_BOX,
    arrange,
    foundation_box,
    label_centre,
)
from render.palette import Ink
from solitaire.moves import COLUMNS, DRAW, STOCK, WASTE, Move, read_moves
from solitaire.plays import Play
from tests.support.positions import cards, position
from tests.support.scenes import amount, arranged, changed, crowded, least_shown, seen, with_pile

START = position("9S 7H", "8H", "2D 6H", "", "AS", waste="4C 2H", stock="JD 3S QS", up="AH AS")
IN_RING = 2
INSIDE_RING = 5
TAG_END = 28


def after(line, sent_up=""):
    moves = read_moves(line)
    return Scene(START.after_all(moves).layout, last=moves, sent_up=cards(sent_up))


def has(picture, ink, x, y):
    return bool(amount(picture, ink, (x, y, x + 1, y + 1)))


def ringed(scene, ink):
    """The cards of the columns that have a ring on both sides."""
    picture, table = seen(scene), arranged(scene)
    return [
        card.code
        for place in COLUMNS
        for card, _, box in table.piles[place]
        if has(picture, ink, box.left - IN_RING, box.top + STRIP // 2)
        and has(picture, ink, box.right - 1 + IN_RING, box.top + STRIP // 2)
    ]


def ringed_above(scene, ink, boxes):
    picture = seen(scene)
    return [box for box in boxes if has(picture, ink, box.centre[0], box.top - IN_RING)]


def ringed_foundations(scene, ink):
    boxes = [foundation_box(index) for index in range(8)]
    return [boxes.index(box) for box in ringed_above(scene, ink, boxes)]


def tagged(scene, ink):
    picture, tray = seen(scene), arrange(scene.layout).tray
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
    waste = [placed.box for placed in arrange(scene.layout).piles[WASTE]]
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
    picture, table = seen(Scene(layout, hint=Move(0, 9))), arrange(layout)
    lanes = [table.base(place)._replace(bottom=picture.height) for place in range(1, 9)]
    assert all(amount(picture, Ink.HINT, lane) for lane in lanes)
    tail, head = (amount(picture, Ink.HINT, table.base(place)) for place in (0, 9))
    assert head > tail


def test_an_empty_foundation_is_ringed_and_not_filled():
    layout = position("AD").layout
    picture, box = seen(Scene(layout, hint=Move.from_code("1-f"))), foundation_box(6)
    upper_half = box._replace(bottom=box.centre[1]).grown(-INSIDE_RING)
    assert not changed(picture.crop(upper_half), seen(Scene(layout)).crop(upper_half))


def test_a_hint_to_carry_a_run_rings_all_of_it_and_points_from_its_head():
    layout = position("2D JS TS 9S", "", "", "QS").layout
    scene = Scene(layout, hint=Move(0, 3), hint_cards=3)
    assert ringed(scene, Ink.HINT) == ["JS", "TS", "9S", "QS"]
    _, head, _, exposed = (it.box.grown(-INSIDE_RING) for it in arranged(scene).piles[0])
    assert amount(seen(scene), Ink.HINT, head)
    assert not amount(seen(scene), Ink.HINT, exposed)


@pytest.mark.parametrize("length", range(1, 14))
def test_a_ring_takes_in_just_its_own_cards_however_long_the_run(length):
    layout = with_pile(crowded(60, 16), 9, ())
    run = [card.code for card in layout.columns[1][-length:]]
    assert ringed(Scene(layout, last=(Move(0, 1),) * length), Ink.GOLD) == run
    assert ringed(Scene(layout, hint=Move(1, 9), hint_cards=length), Ink.HINT) == run


def test_the_played_move_is_marked_in_its_own_colour_with_or_without_a_better_one():
    for hint in (None, Move(4, 3)):
        scene = Scene(START.layout, played=Play(0, 1), hint=hint)
        assert ringed(scene, Ink.PLAYED) == ["7H", "8H"]
        assert tagged(scene, Ink.PLAYED) == {0, 1}


def test_a_played_draw_points_from_the_stock():
    assert tagged(Scene(START.layout, played=Play(*DRAW)), Ink.PLAYED) == {STOCK, WASTE}


@pytest.mark.parametrize(("played", "shared"), [(Play(0, 3), 0), (Play(5, 9), 9)])
def test_both_arrows_show_on_a_card_that_they_share(played, shared):
    layout = position("7H", "KC", "KC", "", "KC", "7H", "KC", "KC", "KC", "8H").layout
    scene = Scene(layout, hint=Move(0, 9), played=played)
    card = arranged(scene).exposed(shared).grown(-INSIDE_RING)
    assert min(amount(seen(scene), ink, card) for ink in (Ink.HINT, Ink.PLAYED)) > 200


def test_the_played_arrow_is_unbroken_and_the_better_one_is_not():
    layout = position("7H", *[""] * 8, "8H").layout

    def gaps(ink, **arrow):
        picture, top = seen(Scene(layout, **arrow)), arrange(layout).base(0).top
        return sum(
            not amount(picture, ink, (x, top, x + 1, TABLE_SIZE.height)) for x in range(400, 700)
        )

    assert gaps(Ink.PLAYED, played=Play(0, 9)) == 0 < gaps(Ink.HINT, hint=Move(0, 9))


def test_a_legend_names_the_arrows_of_a_review_and_not_a_plain_hint():
    def keyed(**arrows):
        picture = seen(Scene(START.layout, **arrows))
        return [ink for ink in (Ink.PLAYED, Ink.HINT) if amount(picture, ink, SCOREBOARD)]

    assert keyed(hint=Move(4, 3)) == []
    assert keyed(played=Play(0, 1)) == [Ink.PLAYED]
    assert keyed(played=Play(0, 1), hint=Move(4, 3)) == [Ink.PLAYED, Ink.HINT]


def test_two_arrows_across_a_crowded_table_hide_no_card():
    layout = with_pile(crowded(60, 16), 9, ())
    scene = Scene(layout, hint=Move(1, 9), hint_cards=8, played=Play(WASTE, 9))
    assert least_shown(scene) > 0.9
