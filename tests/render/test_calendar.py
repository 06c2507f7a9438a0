from calendar import SUNDAY, monthrange
from dataclasses import fields, replace
from datetime import date

import pytest

from render import CalendarWords, Day, DayPuzzle, Medal, Month, draw_calendar
from render.calendar import day_boxes
from tests.support.scenes import opened

WORDS = CalendarWords("March 2026")


def month(*days, year=2026, number=3, **more):
    rest = [Day()] * (monthrange(year, number)[1] - len(days))
    return Month(year, number, (*days, *rest), **{"words": WORDS, **more})


def seen(month):
    return opened(draw_calendar(month)).convert("RGB")


def outline(picture, box):
    """What is left of a day without its colours: which pixels are not its paper."""
    day = picture.crop(box.grown(-6)).convert("L")
    paper = day.getpixel((0, day.height // 3))
    return day.point(lambda grey: 255 * (abs(grey - paper) > 45), "1").tobytes()


def test_every_kind_of_day_differs_in_shape_and_not_only_in_colour():
    days = [
        *(Day(it) for it in (DayPuzzle.UNPLAYED, DayPuzzle.TRIED, DayPuzzle.SOLVED_LATE)),
        *(Day(DayPuzzle.SOLVED, stars) for stars in (1, 2, 3)),
        *(Day(DayPuzzle.SOLVED, 1, cards_up) for cards_up in (0, 40, 103, 104)),
    ]
    first = day_boxes(month())[0]
    assert len({outline(seen(month(day)), first) for day in days}) == len(days)


def test_the_picture_shows_each_fact_and_each_word():
    plain = month(streak=1)
    labels = [it.name for it in fields(WORDS) if it.name != "weekdays"]
    months = [
        plain,
        month(Day(DayPuzzle.UNPLAYED), streak=1),
        *(replace(plain, **it) for it in ({"today": 5}, {"streak": 2}, {"next_medal_at": 10})),
        *(replace(plain, **{name: it}) for name in ("medal", "next_medal") for it in Medal),
        *(replace(plain, words=replace(WORDS, **{name: "Слово"})) for name in labels),
        replace(plain, words=replace(WORDS, weekdays=tuple("LMXJVSD"))),
    ]
    assert len(set(map(draw_calendar, months))) == len(months)


@pytest.mark.parametrize(
    ("year", "number", "first_weekday", "weeks"),
    [(2027, 2, 0, 4), (2028, 2, 0, 5), (2026, 3, 0, 6), (2026, 3, SUNDAY, 5)],
)
def test_each_day_lies_under_its_weekday(year, number, first_weekday, weeks):
    shown = month(year=year, number=number, first_weekday=first_weekday)
    boxes = day_boxes(shown)
    lefts = sorted({box.left for box in boxes})
    for day, box in enumerate(boxes, start=1):
        assert (first_weekday + lefts.index(box.left)) % 7 == date(year, number, day).weekday()
    assert len({box.top for box in boxes}) == weeks
    assert seen(shown).height > boxes[-1].bottom


def test_long_words_stay_inside_the_picture():
    long = "W" * 60
    picture = seen(month(words=CalendarWords(long, (long,) * 7, *[long] * 6), streak=10_000))
    for left in (0, picture.width - 16):
        assert len(picture.crop((left, 0, left + 16, picture.height)).getcolors()) == 1


def test_a_late_solve_counts_for_the_medal_and_earns_no_star():
    shown = month(Day(DayPuzzle.SOLVED, 2), Day(DayPuzzle.SOLVED_LATE), Day(DayPuzzle.TRIED))
    assert (shown.solved, shown.stars) == (2, 2)
    with pytest.raises(ValueError, match="can't have 1 stars"):
        Day(DayPuzzle.SOLVED_LATE, 1)


def test_a_month_must_have_all_its_days():
    with pytest.raises(ValueError, match="2026-03 has 31 days, not 30"):
        Month(2026, 3, (Day(),) * 30, WORDS)
