from dataclasses import replace
from itertools import cycle, islice

import pytest
from PIL import ImageSequence

from render import Deck, Ending, Scene, draw_replay, draw_table, replay
from solitaire.moves import DRAW, Move
from tests.support.scenes import OPENING, changed, crowded, game, opened, seen
from tests.support.winning import WINNING_MOVES, WON_DEAL

MIB = 2**20
WIN = game(WON_DEAL, WINNING_MOVES)


def frames(file):
    return [frame.convert("RGB") for frame in ImageSequence.Iterator(opened(file))]


def shows(file, scenes):
    pairs = zip(frames(file), scenes, strict=True)
    return not any(changed(frame, seen(scene)) for frame, scene in pairs)


def shuttled(moves):
    """The pinned win, with a card moved to and fro so many times in the middle."""
    there_and_back = islice(cycle([Move(7, 3), Move(3, 7)]), moves)
    empty = next(n for n, scene in enumerate(WIN) if not scene.layout.columns[3])
    return game(WON_DEAL, [*WINNING_MOVES[:empty], *there_and_back, *WINNING_MOVES[empty:]])


@pytest.mark.parametrize(
    "scenes",
    [
        WIN[:8],
        WIN[-8:],
        [replace(scene, deck=Deck.CLASSIC) for scene in WIN[100:104]],
        [WIN[9], WIN[9], replace(WIN[9], ending=Ending.GAVE_UP)],
        [Scene(crowded(waste), last=(DRAW,)) for waste in (43, 44, 43)],
        [replace(WIN[9], ending=Ending.DEAD), WIN[8], WIN[9]],
        WIN[:1],
    ],
    ids=["opening", "win", "classic", "no change", "taller waste", "back to play", "no move"],
)
def test_each_frame_decodes_to_the_picture_of_its_scene(scenes):
    assert shows(draw_replay(scenes), scenes)


def test_a_whole_win_has_a_frame_for_each_move_and_stores_only_changes():
    file = draw_replay(WIN)
    assert opened(file).n_frames == len(WIN)
    assert len(file) < len(WIN) * len(draw_table(WIN[0])) / 4


def test_a_replay_loops_at_a_watchable_pace_and_holds_its_last_frame():
    animation = opened(draw_replay(WIN[:20]))
    assert animation.info["loop"] == 0
    opening, *moves, last = (frame.info["duration"] for frame in ImageSequence.Iterator(animation))
    assert 100 <= min(moves) <= max(moves) <= 500 < opening < last


@pytest.mark.slow
def test_300_moves_fit_3_mib_even_if_each_shifts_the_whole_table():
    layouts = [crowded(43), crowded(44)] * 150
    scenes = [Scene(it, last=(DRAW,), caption=f"Move {n}") for n, it in enumerate(layouts, 1)]
    assert len(draw_replay([Scene(OPENING), *scenes])) <= 3 * MIB


@pytest.mark.slow
def test_the_longest_game_fits_half_of_the_upload_limit():
    assert len(draw_replay(shuttled(2000))) <= 5 * MIB


def test_a_long_game_loses_moves_between_columns_before_any_other(monkeypatch):
    monkeypatch.setattr(replay, "MOST_FRAMES", 4)
    shuffles = [replace(scene, last=(Move(0, 1),)) for scene in WIN[20:40]]
    file = draw_replay([WIN[0], *shuffles, WIN[3], *shuffles, WIN[4], WIN[-1]])
    assert shows(file, [WIN[0], WIN[3], WIN[4], WIN[-1]])


def test_a_tight_limit_drops_frames_but_keeps_the_first_and_the_last():
    scenes = [WIN[0], *WIN[-60:]]
    file = draw_replay(scenes, max_bytes=250_000)
    first, *_, last = frames(file)
    assert len(file) <= 250_000
    assert not changed(first, seen(scenes[0]))
    assert not changed(last, seen(scenes[-1]))


@pytest.mark.parametrize(("scenes", "max_bytes"), [([], MIB), (WIN[:5], 1000)])
def test_a_replay_that_cannot_be_made_is_an_error(scenes, max_bytes):
    with pytest.raises(ValueError, match="No replay"):
        draw_replay(scenes, max_bytes)
