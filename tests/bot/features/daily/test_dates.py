"""Dates as people type them, on Tuesday 10 March 2026."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.daily.dates import begins, readings, with_year
from bot.features.daily.messages import day_choices
from bot.languages import LANGUAGES, Language, say, speaking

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


@pytest.mark.parametrize(
    ("code", "ways"),
    [
        ("de", ["9. März", "9 marz 2026", "Montag", "Montag, 9.3."]),
        ("es", ["9 de marzo", "9 mar", "lunes 9 de marzo de 2026"]),
        ("fr", ["9 mars", "lundi", "lun. 9 mars"]),
        ("ja", ["3月9日", "３月９日", "月曜", "月曜日"]),
        ("pt_BR", ["9 de março", "segunda-feira", "seg"]),
        ("ru", ["9 марта", "9 март", "9 марта 2026 г.", "Понедельник"]),
    ],
)
def test_a_day_is_read_in_the_players_language_and_in_english(code, ways):
    with speaking(LANGUAGES[code]):
        for typed in (*ways, "yesterday", "Monday 9 March"):
            assert readings(typed, TODAY) == [date(2026, 3, 9)], typed


@pytest.mark.parametrize(
    ("code", "day", "ways"),
    [
        ("pt_BR", 9, ["2ª feira", "2ª-feira", "2.ª feira", "2a", "na 2ª", "2ª feira, 9 de março"]),
        ("pt_BR", 6, ["6ª feira", "6 feira", "sexta", "6/3/26 6ª", "6 de março"]),
        ("pt_BR", 2, ["2", "dia 2", "2º", "2 de março"]),
        ("ru", 6, ["в пятницу", "в прошлую пятницу", "пт", "Пт, 6 марта"]),
        ("ru", 5, ["чт", "в четверг"]),
        ("ru", 4, ["в среду", "ср."]),
        ("de", 9, ["Mo", "Mo.", "Mo., 9.3.", "am Mo"]),
        ("de", 7, ["Sa", "Sonnabend"]),
        ("fr", 4, ["me", "mer."]),
        ("es", 5, ["ju", "el jueves"]),
        (
            "ja",
            9,
            ["3月9日(月)", "3月9日（月）", "3/9(月)", "3月9日月曜日", "月", "3 月 9 日", "1日前"],
        ),
        ("ja", 8, ["3月8日(日)", "日", "日曜", "8日", "2026/3/8 日曜日"]),
    ],
)
def test_a_weekday_is_read_as_its_speakers_shorten_and_inflect_it(code, day, ways):
    with speaking(LANGUAGES[code]):
        for typed in ways:
            assert readings(typed, TODAY) == [date(2026, 3, day)], typed


@pytest.mark.parametrize(
    ("code", "typed"), [("ja", "3月9日(火)"), ("pt_BR", "3ª feira, 9 de março")]
)
def test_a_date_with_the_wrong_weekday_is_no_day(code, typed):
    with speaking(LANGUAGES[code]):
        assert readings(typed, TODAY) == []


class Translated(Language):
    def template(self, wording, count):
        own = {"yesterday": "hier", "{count} day ago": "il y a {count} jours"}
        return own.get(wording.text, wording.text)


def test_days_ago_are_read_as_the_catalogue_words_them():
    with speaking(Translated("made-up")):
        assert readings("Hier", TODAY) == readings("il y a 1 jours", TODAY) == [date(2026, 3, 9)]
        assert begins("hi", date(2026, 3, 9), TODAY)


@pytest.mark.parametrize("code", LANGUAGES)
@given(day=st.dates(date(2000, 1, 1), TODAY))
def test_a_suggestion_reads_as_its_day_and_is_offered_all_the_while_it_is_typed(code, day):
    with speaking(LANGUAGES[code]):
        (choice,) = day_choices([day])
        for text in (choice.name, choice.value):
            assert readings(text, TODAY) == [day]
            assert all(begins(text[:length], day, TODAY) for length in range(len(text) + 1))
        assert day in readings(say(with_year(day)), TODAY)


@given(st.lists(st.integers(0, 10**9).map(str) | st.sampled_from(["mar", "days ago", "月", "²"])))
def test_no_mixture_of_numbers_and_names_has_more_than_four_readings(parts):
    assert len(readings(" ".join(parts), TODAY)) <= 4
