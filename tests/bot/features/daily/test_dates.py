"""Dates as people type them, on Tuesday 10 March 2026."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.daily.messages import day_choices
from bot.features.daily.service.dates import begins, readings

TODAY = date(2026, 3, 10)


@pytest.mark.parametrize(
    "typed",
    [
        *("yesterday", " Yesterday! ", "1 day ago", "monday", "last Mon", "9", "the 9th"),
        *("2026-03-09", "2026/3/9", "20260309", "２０２６－０３－０９", "2026年3月9日", "3月9日"),
        *("9 Mar", "9mar", "March 9th", "9th of March", "Mar. 9, 2026", "9-Mar-26", "2026 Mar 9"),
        *("Mon 9 Mar 2026", "Monday, 9/3", "9\u00a0MARCH", "٩ mar"),
    ],
)
def test_each_way_to_write_a_day_gives_that_day(typed):
    assert readings(typed, TODAY) == [date(2026, 3, 9)]


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("2/3", ["2026-03-02", "2026-02-03"]),
        ("02.03.26", ["2026-03-02", "2026-02-03"]),
        ("3/3", ["2026-03-03"]),
        ("13/2", ["2026-02-13"]),
        ("2/13/2026", ["2026-02-13"]),
        ("31 Dec", ["2025-12-31", "2026-12-31"]),
        ("11 March", ["2026-03-11", "2025-03-11"]),
        ("tues", ["2026-03-03"]),
        ("27", ["2026-02-27"]),
        ("the day before yesterday", ["2026-03-08"]),
        *((it, []) for it in ("", "soon", "march", "30 Feb", "13/13", "Friday 9 Mar 2026", "0")),
        *((it, []) for it in ("9" * 50, "99999999 days ago", "9 ma", "9 Mar April")),
    ],
)
def test_a_date_has_every_reading_that_fits_the_nearest_first(typed, days):
    assert list(map(str, readings(typed, TODAY))) == days


@given(st.dates(date(2000, 1, 1), TODAY))
def test_a_suggestion_reads_as_its_day_and_is_offered_all_the_while_it_is_typed(day):
    (choice,) = day_choices([day])
    assert readings(choice.name, TODAY) == readings(choice.value, TODAY) == [day]
    for text in (choice.name, choice.value):
        assert all(begins(text[:length], day, TODAY) for length in range(len(text) + 1))


@given(st.lists(st.integers(0, 10**9).map(str) | st.sampled_from(["mar", "days ago", "月", "²"])))
def test_no_mixture_of_numbers_and_names_has_more_than_four_readings(parts):
    assert len(readings(" ".join(parts), TODAY)) <= 4
