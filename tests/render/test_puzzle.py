from dataclasses import replace

import pytest

from render import Ending, PuzzleScore, Scene, draw_replay, draw_table
from render.geometry import LARGE_STRIP, RIBBON, SCOREBOARD, STRIP, TABLE_SIZE
from render.palette import Ink
from solitaire.moves import COLUMNS, WASTE
from tests.support.positions import cards
from tests.support.scenes import (
    LONGEST_COLUMN,
    OPENING,
    amount,
    arranged,
    changed,
    crowded,
    least_shown,
    opened,
    seen,
    with_pile,
)

LONGEST = cards("2H") + LONGEST_COLUMN
PUZZLE = Scene(crowded(12, 5)._replace(stock=0), "Puzzle", puzzle=PuzzleScore(2, 18, 7))
SOLVED = replace(
    PUZZLE,
    layout=OPENING._replace(columns=((),) * 10, waste=(), foundations=(13,) * 8, stock=0),
    ending=Ending.WON,
)


def scored(scene, **changes):
    return replace(scene, puzzle=replace(scene.puzzle, **changes))


def test_a_puzzle_has_the_usual_canvas_and_its_waste_in_place_of_the_stock():
    assert opened(draw_table(PUZZLE)).size == TABLE_SIZE
    assert arranged(PUZZLE).exposed(WASTE).left == arranged(PUZZLE).base(0).left
    assert not amount(seen(replace(PUZZLE, layout=crowded(12, 5))), Ink.DARK_RED)


def test_every_card_of_a_puzzles_opening_is_larger_than_in_a_game():
    large, usual = arranged(PUZZLE), arranged(replace(PUZZLE, puzzle=None))
    for place in (*COLUMNS, WASTE):
        for one, other in zip(large.piles[place], usual.piles[place], strict=True):
            assert one.box.size.height > other.box.size.height


@pytest.mark.parametrize(
    ("waste", "ending", "least"),
    [(12, None, LARGE_STRIP), (13, Ending.DEAD, STRIP), (14, None, STRIP), (64, None, STRIP)],
)
def test_a_puzzle_of_any_size_shows_every_card(waste, ending, least):
    for length in (0, 6, 7, 8, 17):
        layout = with_pile(crowded(waste), 1, LONGEST[:length])
        scene = replace(PUZZLE, layout=layout, ending=ending, pad=True)
        assert least_shown(scene) > 0.95, length
        assert all(box.size.height >= least for _, _, box in arranged(scene).piles[1])


def test_a_column_that_no_game_could_have_still_fits():
    scene = replace(PUZZLE, layout=with_pile(PUZZLE.layout, 1, LONGEST[::-1]))
    assert arranged(scene).exposed(1).bottom <= TABLE_SIZE.height


def test_the_scoreboard_shows_the_cards_left_the_try_the_moves_and_par():
    scenes = [
        PUZZLE,
        replace(PUZZLE, layout=with_pile(PUZZLE.layout, 0, ())),
        *(scored(PUZZLE, attempt=attempt) for attempt in (None, 3)),
        *(scored(PUZZLE, moves=moves) for moves in (1, 113)),
        *(scored(PUZZLE, par=par) for par in (None, 19)),
    ]
    assert len({seen(scene).crop(SCOREBOARD).tobytes() for scene in scenes}) == len(scenes)


def test_a_solved_puzzle_has_more_gold_for_each_star():
    one, two, three = (amount(seen(scored(SOLVED, stars=stars)), Ink.GOLD) for stars in (1, 2, 3))
    assert one < two < three


def test_a_solved_lesson_shows_its_moves_and_is_not_a_games_victory():
    lesson = replace(SOLVED, puzzle=PuzzleScore(moves=3))
    for other in (scored(lesson, moves=4), replace(lesson, puzzle=None)):
        assert changed(seen(lesson), seen(other))[3] > TABLE_SIZE.height // 2


def test_a_stuck_try_has_words_of_its_own():
    stuck = replace(PUZZLE, ending=Ending.DEAD)
    assert changed(seen(stuck).crop(RIBBON), seen(replace(stuck, puzzle=None)).crop(RIBBON))


def test_a_puzzles_replay_ends_on_its_stars():
    last = scored(SOLVED, stars=3)
    film = opened(draw_replay([replace(PUZZLE, caption="Move 1"), last]))
    film.seek(1)
    assert not changed(film.convert("RGB"), seen(last))
