import io

import pytest
from PIL import Image

from render.chances import Fall, draw_chances
from render.geometry import TABLE_SIZE
from render.palette import Ink, rgb
from tests.support.eyes import EYES, contrast


def picture(*chart):
    return Image.open(io.BytesIO(draw_chances(*chart)))


def pixels_of(image, ink):
    return image.histogram()[ink]


@pytest.mark.parametrize("chances", [[0.2], [0, 1], [1.0] * 2001])
def test_a_chart_of_any_game_is_the_size_of_a_table(chances):
    assert picture(chances).size == TABLE_SIZE


def test_a_higher_chance_is_drawn_higher():
    def height(chance):
        column = picture([chance, chance]).crop((600, 150, 601, 700)).tobytes()
        return -column.index(Ink.WHITE)

    assert height(0.6) < height(0.7) < height(1)


@pytest.mark.parametrize("moves", [0, 50, 97])
def test_moments_in_a_row_each_keep_their_whole_number(moves):
    def digits(gap):
        start = moves if gap == 1 else 10
        falls = [Fall(start + gap * index, 1, 0.9) for index in range(3)]
        return pixels_of(picture([0.9] * 101, falls), Ink.SHADOW)

    assert digits(gap=1) == digits(gap=30) > 0


@pytest.mark.parametrize("eye", EYES)
def test_the_curve_and_its_marks_stand_out_to_every_eye(eye):
    pairs = [(ink, on) for ink in (Ink.WHITE, Ink.GOLD) for on in (Ink.TRAY, Ink.BACKGROUND)]
    pairs += [(Ink.SHADOW, Ink.GOLD), (Ink.MUTED, Ink.TRAY)]
    assert min(contrast(rgb(ink), rgb(on), eye) for ink, on in pairs) >= 4
