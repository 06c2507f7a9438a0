from itertools import groupby

import pytest

from render import Result, draw_chart
from render.palette import Ink
from tests.support.scenes import amount, changed, opened

BELOW_LEGEND = 90
JUST_ABOVE_ZERO = 506
JUST_BELOW_ZERO = 526


def chart(*games):
    picture = opened(draw_chart(games)).convert("RGB")
    return picture.crop((0, BELOW_LEGEND, *picture.size))


def kinds(games):
    """The inks of the bars' feet, from left to right."""
    picture = opened(draw_chart(games))
    row = picture.crop((0, JUST_ABOVE_ZERO, picture.width, JUST_ABOVE_ZERO + 1)).tobytes()
    return [ink for ink, _ in groupby(row) if ink in (Ink.LIGHT_BLUE, Ink.LIGHT_GREEN)]


@pytest.mark.parametrize("count", [1, 2, 7, 24, 25, 59, 60])
def test_every_game_has_a_bar_in_order_that_tells_its_kind(count):
    games = [Result((0, 104, 50, 103)[n % 4], daily=n % 3 == 0) for n in range(count)]
    assert kinds(games) == [Ink.LIGHT_BLUE if game.daily else Ink.LIGHT_GREEN for game in games]


def test_a_days_game_has_a_dot_under_its_bar_that_a_ranked_game_lacks():
    def inks_below(daily):
        picture = opened(draw_chart([Result(50, daily)]))
        return picture.crop((500, JUST_BELOW_ZERO, 700, JUST_BELOW_ZERO + 1)).getcolors()

    assert len(inks_below(daily=False)) == 1 < len(inks_below(daily=True))


def test_a_bar_is_as_tall_as_its_cards():
    areas = [amount(chart(Result(cards, False)), Ink.LIGHT_GREEN) for cards in (25, 50, 100)]
    assert [area / areas[0] for area in areas] == pytest.approx([1, 2, 4], rel=0.03)


def test_only_a_win_is_gold():
    none, nearly, won = (amount(chart(Result(n, daily=False)), Ink.GOLD) for n in (0, 103, 104))
    assert none == nearly < won / 10


def test_one_more_card_shows_even_among_sixty_games():
    others = [Result(40, daily=False)] * 59
    assert changed(chart(*others, Result(40, False)), chart(*others, Result(41, False)))


def test_charts_are_all_one_size():
    assert chart(Result(0, daily=True)).size == chart(*[Result(104, daily=True)] * 60).size


@pytest.mark.parametrize("count", [0, 61])
def test_too_few_or_too_many_games_are_an_error(count):
    with pytest.raises(ValueError, match="1 to 60 games"):
        draw_chart([Result(1, daily=False)] * count)
