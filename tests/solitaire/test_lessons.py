from functools import cache

import pytest

from bench.taps import count_taps
from solitaire.cards import ALL_CARDS, Card
from solitaire.errors import InvalidDeal
from solitaire.lessons import LESSONS, lesson, mistake
from solitaire.moves import SOURCES, WASTE
from solitaire.pad import Destination, destination, tapped
from solitaire.plays import Play, after_play, plays
from solitaire.position import Position
from solitaire.shortcuts import safe_moves, settled
from solitaire.solver import Verdict, solve_puzzle
from solitaire.steps import PlayStep
from tests.support.positions import choices

NUMBERS = range(1, len(LESSONS) + 1)


def after(step):
    return settled(Position(step.after, ())).layout


def single_steps(layout):
    return [PlayStep(layout, Play(*move)) for move in choices(layout)]


def pad_steps(layout):
    return [PlayStep(layout, play) for source in SOURCES for play in tapped(layout, source)]


def reachable(start, steps=single_steps):
    found, seen = [start], {start.shape}
    for layout in found:
        yield layout
        for following in map(after, steps(layout)):
            if following.shape not in seen:
                seen.add(following.shape)
                found.append(following)


@cache
def can_win(start, steps=single_steps):
    return any(layout.won for layout in reachable(start, steps))


def losing_steps(number):
    layouts = filter(can_win, reachable(lesson(number).layout))
    return [step for it in layouts for step in single_steps(it) if not can_win(after(step))]


def can_win_without(number, idea):
    return can_win(lesson(number).layout, lambda it: [s for s in single_steps(it) if not idea(s)])


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lesson_is_a_real_position_with_no_stock_and_no_safe_card_waiting(number):
    layout, stock = lesson(number)
    assert (len(layout.columns), stock, layout.unseen()) == (10, (), ())
    assert layout.cards_up + sum(len(layout.pile(place)) for place in SOURCES) == ALL_CARDS
    assert not list(safe_moves(layout))


@pytest.mark.parametrize("number", NUMBERS)
def test_a_lesson_is_won_in_a_few_taps_and_also_with_autoplay_off(number):
    solution = solve_puzzle(lesson(number))
    assert solution.verdict == Verdict.WON
    assert 2 <= count_taps(lesson(number), solution.moves) <= 4
    assert count_taps(lesson(number), solution.moves, autoplay=False) <= 7


@pytest.mark.parametrize("number", NUMBERS)
def test_a_mistake_is_named_exactly_when_the_win_is_gone(number):
    for layout in reachable(lesson(number).layout):
        assert (mistake(number, layout) is None) == can_win(layout)


def test_the_first_lesson_opens_with_one_green_and_one_blue_and_cannot_be_lost():
    layout = lesson(1).layout
    colours = [destination(layout, step.play) for step in pad_steps(layout)]
    assert colours == [Destination.UP, Destination.ONTO_CARD]
    assert all(can_win(each, pad_steps) for each in reachable(layout))
    assert not can_win_without(1, lambda step: step.onto)


def test_the_second_lesson_needs_an_empty_column_and_cannot_be_lost():
    assert all(can_win(each, pad_steps) for each in reachable(lesson(2).layout))
    assert not can_win_without(2, lambda step: step.fills_column)


def test_the_third_lesson_needs_the_whole_run_carried_which_one_tap_does():
    layout = lesson(3).layout
    assert tapped(layout, 0) == [Play(0, 1, cards=2)]
    assert can_win(after_play(layout, Play(0, 1, cards=2)), pad_steps)
    for part in ("9♥ onto 10♥", "8♥ onto 9♥"):
        assert not can_win_without(3, lambda step, part=part: str(step) == part)
    assert set(map(str, losing_steps(3))) == {"6♥ into an empty column"}


def test_the_fourth_lesson_is_won_by_one_twin_and_lost_by_the_other():
    layout = lesson(4).layout
    wrong, right = pad_steps(layout)
    assert str(wrong) == str(right) == "J♠ up"
    assert can_win(after(right), pad_steps)
    assert losing_steps(4) == [wrong]
    assert wrong.uncovered == Card.from_code("KS")


def test_the_fifth_lesson_is_lost_by_its_green_tap_and_won_from_the_menu():
    layout = lesson(5).layout
    assert set(map(str, losing_steps(5))) == {"10♥ up"}
    assert not can_win(layout, pad_steps)
    assert Play(WASTE, 1) in plays(layout)
    assert can_win(after_play(layout, Play(WASTE, 1)), pad_steps)


@pytest.mark.parametrize("number", [0, -1, len(LESSONS) + 1])
def test_a_number_that_is_no_lesson_is_refused(number):
    with pytest.raises(InvalidDeal, match="Lessons are numbered from 1 to 5"):
        lesson(number)
