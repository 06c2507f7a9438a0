import pickle
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest

from render import Deck, Ending, Scene, draw_table
from render.cards import face
from render.geometry import SCOREBOARD, STRIP, TABLE_SIZE, Form, arrange
from render.palette import SUIT_INKS, Ink
from render.table import compose_table
from solitaire.cards import DECK, Card, Suit
from solitaire.moves import COLUMNS, DRAW, WASTE, Move, read_moves
from tests.reference import reference
from tests.support.scenes import (
    OPENING,
    amount,
    changed,
    crowded,
    game,
    least_shown,
    opened,
    seen,
    with_pile,
)
from tests.support.winning import WINNING_MOVES, WON_DEAL

WIN = game(WON_DEAL, WINNING_MOVES)
LOSSES = [ending for ending in Ending if ending != Ending.WON]


def test_the_reference_games_have_small_pictures_of_one_size():
    files = [
        draw_table(scene)
        for record in reference("walks") + reference("wins")
        for scene in game(
            int(record["deal"]), read_moves(" ".join(step["move"] for step in record["steps"]))
        )[::25]
    ]
    assert statistics.median(map(len, files)) <= 80 * 1024
    assert {opened(file).size for file in files} == {TABLE_SIZE}


@pytest.mark.parametrize("ending", [None, *Ending])
def test_the_fullest_table_is_small_and_of_the_usual_size(ending):
    file = draw_table(Scene(crowded(), "Ranked", ending=ending))
    assert len(file) <= 80 * 1024
    assert opened(file).size == seen(Scene(OPENING)).size


@pytest.mark.parametrize("place", [WASTE, 1])
def test_the_rank_and_suit_of_every_card_show_even_in_two_colours(place):
    scene = Scene(crowded(), deck=Deck.CLASSIC)
    before, pile = seen(scene), scene.layout.pile(place)
    for index, (rank, suit) in enumerate(pile):
        for other in (Card(rank % 13 + 1, suit), Card(rank, Suit((suit + 2) % 4))):
            layout = with_pile(scene.layout, place, (*pile[:index], other, *pile[index + 1 :]))
            assert changed(before, seen(replace(scene, layout=layout))), (index, other)


@pytest.mark.parametrize("ending", [None, Ending.GAVE_UP])
@pytest.mark.parametrize("waste", [1, 43, 44, 64])
def test_no_card_is_hidden_or_off_the_table_however_long_its_column(waste, ending):
    for column in range(17):
        assert least_shown(Scene(crowded(waste, column), ending=ending)) > 0.97, column


@pytest.mark.parametrize("ended", [False, True])
def test_a_long_run_is_banded_between_its_ends_and_no_card_is_squeezed(ended):
    for length in range(1, 17):
        pile = arrange(crowded(60, length), ended=ended).piles[1]
        assert all(box.size.height >= STRIP for _, _, box in pile)
        assert Form.BAND not in {form for _, form, _ in (*pile[:4], pile[-1])}


def test_a_run_has_no_band_while_the_table_has_room():
    assert Form.BAND not in {form for _, form, _ in arrange(crowded(30, 9)).piles[1]}


def test_bands_of_different_spans_look_different():
    layouts = [crowded(60, length) for length in range(8, 17)]
    bands = {seen(Scene(it)).crop(arrange(it).piles[1][4].box).tobytes() for it in layouts}
    assert len(bands) == len(layouts)


def test_a_caption_shows_beside_a_title_of_any_length_and_within_the_scoreboard():
    for title in ("Ranked", "W" * 60):
        first, *others = (
            seen(Scene(OPENING, title, caption=caption))
            for caption in ("Move 137", "Move 138", "W" * 60)
        )
        for other in others:
            _, _, right, bottom = changed(first, other)
            assert right <= SCOREBOARD.right
            assert bottom < SCOREBOARD.centre[1]


def test_marks_and_hints_hide_no_card_in_a_whole_game():
    for scene, move in zip(WIN[:-1:2], WINNING_MOVES[::2], strict=True):
        assert least_shown(replace(scene, hint=move)) > 0.9, move


@pytest.mark.parametrize("arrived", [1, 2, 12])
def test_marks_and_hints_hide_no_card_of_a_squeezed_column(arrived):
    layout = with_pile(crowded(column=15), 9, (Card.from_code("AC"),))
    assert least_shown(Scene(layout, last=(Move(0, 1),) * arrived, hint=Move(9, 1))) > 0.9


def test_buried_cards_read_like_text_from_the_one_that_comes_next():
    layout = crowded()
    before, spots = seen(Scene(layout)), []
    for index in reversed(range(len(layout.waste) - 1)):
        waste = list(layout.waste)
        waste[index] = Card(waste[index].rank, Suit((waste[index].suit + 1) % 4))
        left, top, _, _ = changed(before, seen(Scene(layout._replace(waste=tuple(waste)))))
        spots.append((top // 20, left))
    assert spots == sorted(set(spots))


def test_no_two_cards_look_alike_in_the_classic_deck():
    scenes = (Scene(with_pile(OPENING, WASTE, (card,)), deck=Deck.CLASSIC) for card in DECK)
    assert len(set(map(draw_table, scenes))) == len(DECK)


def test_the_classic_deck_has_no_green_or_blue_suit():
    four, classic = (seen(Scene(OPENING, deck=deck)) for deck in Deck)
    assert all(amount(four, ink) for ink in SUIT_INKS)
    assert amount(classic, Ink.CLUB) == amount(classic, Ink.DIAMOND) == 0
    assert amount(classic, Ink.SPADE) == amount(four, Ink.SPADE) + amount(four, Ink.CLUB)


def test_the_stock_shows_how_many_cards_it_has():
    assert len({draw_table(Scene(OPENING._replace(stock=count))) for count in range(64)}) == 64


def test_each_foundation_shows_its_top_card():
    layouts = (
        OPENING._replace(foundations=tuple(rank * (index == pile) for index in range(8)))
        for pile in range(8)
        for rank in (1, 13)
    )
    assert len({draw_table(Scene(layout)) for layout in layouts}) == 16


def test_the_longest_title_shows_to_its_last_digit():
    first, second = (Scene(OPENING, f"Practice · deal {10**20 + extra}") for extra in (0, 1))
    assert changed(seen(first), seen(second))


def test_a_title_of_any_length_or_script_keeps_off_the_foundations():
    _, _, right, _ = changed(seen(Scene(OPENING)), seen(Scene(OPENING, "W盗🂡\n" * 30)))
    assert right < arrange(WIN[-1].layout).foundations[0].box.left


def test_each_ending_looks_different_from_the_others_and_from_play():
    layout = WIN[-1].layout
    pictures = [seen(Scene(layout, ending=ending)) for ending in (None, *Ending)]
    assert all(changed(*pair) for pair in combinations(pictures, 2))
    assert [bool(amount(picture, Ink.BACKGROUND)) for picture in pictures] == [True] + [False] * 4


@pytest.mark.parametrize("ending", LOSSES)
def test_a_lost_table_keeps_its_cards_in_colour(ending):
    playing, lost = seen(Scene(OPENING)), seen(Scene(OPENING, ending=ending))
    assert all(amount(lost, ink) == amount(playing, ink) for ink in SUIT_INKS)


def test_a_column_is_numbered_whether_or_not_it_holds_cards():
    layout = OPENING._replace(columns=((),) * 10)
    picture, table = seen(Scene(layout)), arrange(layout)
    above = (table.base(place) for place in COLUMNS)
    numbers = [picture.crop((box.left, table.tray.bottom, box.right, box.top)) for box in above]
    assert all(changed(*pair) for pair in combinations(numbers, 2))


def test_the_file_holds_the_very_pixels_of_a_replays_frame():
    scenes = game(WON_DEAL, WINNING_MOVES)
    for scene in (*scenes[:-1:40], scenes[-1], replace(scenes[0], hint=DRAW, pad=True)):
        assert not changed(seen(scene), compose_table(scene).convert("RGB"))


def test_threads_draw_the_same_pictures_as_one_alone():
    scenes = [replace(scene, deck=deck) for scene in WIN[::-12] for deck in Deck]
    face.cache_clear()
    with ThreadPoolExecutor(8) as threads:
        together = list(threads.map(draw_table, scenes))
    assert together == list(map(draw_table, scenes))


def test_a_scene_can_be_sent_to_another_process():
    assert draw_table(pickle.loads(pickle.dumps(WIN[-1]))) == draw_table(WIN[-1])
