from itertools import combinations

import pytest

from render import Deck, Ending
from render.palette import PAPERS, SUIT_INKS, Ink, rgb
from tests.support.eyes import EYES, contrast, difference

each_eye = pytest.mark.parametrize("eye", EYES)


def test_the_simulation_makes_red_and_green_alike_only_to_the_colour_blind():
    red, green = bytes.fromhex("cf1730"), bytes.fromhex("0b7d38")
    assert [round(difference(red, green, eye)) for eye in EYES] == [112, 20, 18]


@each_eye
@pytest.mark.parametrize(
    "inks",
    [
        SUIT_INKS,
        (Ink.HINT, Ink.PLAYED, Ink.BACKGROUND, Ink.WHITE),
        (Ink.HINT, Ink.GOLD, Ink.BACKGROUND, Ink.WHITE),
        (Ink.GREEN_BUTTON, Ink.BLUE_BUTTON, Ink.WHITE),
        (Ink.GOLD, Ink.LIGHT_BLUE, Ink.LIGHT_GREEN),
    ],
    ids=["suits", "a review's arrows", "a hint and the last move", "badges", "the chart's bars"],
)
def test_colours_that_mean_different_things_are_far_apart(inks, eye):
    for first, second in combinations(inks, 2):
        assert difference(rgb(first), rgb(second), eye) >= 40, (first, second)


@each_eye
@pytest.mark.parametrize("deck", Deck)
def test_each_suit_stands_out_on_its_card_and_in_reverse(deck, eye):
    for ink, paper in zip(SUIT_INKS, PAPERS, strict=True):
        for other in (paper, Ink.REVERSED):
            assert contrast(rgb(ink, deck), rgb(other, deck), eye) >= 4.5, (ink, other)


@each_eye
@pytest.mark.parametrize("ending", [None, Ending.WON, Ending.DEAD])
def test_labels_badges_and_bars_stand_out_on_their_ground(ending, eye):
    for ink, grounds in {
        Ink.WHITE: (Ink.BACKGROUND, Ink.GREEN_BUTTON, Ink.BLUE_BUTTON, Ink.DARK_RED),
        Ink.MUTED: (Ink.BACKGROUND, Ink.TRAY),
        Ink.SHADOW: (Ink.GOLD, Ink.HINT, Ink.PLAYED),
        Ink.TRAY: (Ink.GOLD, Ink.LIGHT_BLUE, Ink.LIGHT_GREEN),
    }.items():
        for ground in grounds:
            both = (rgb(it, ending=ending) for it in (ink, ground))
            assert contrast(*both, eye) >= 3, (ink, ground)
