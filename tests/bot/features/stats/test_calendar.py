"""The calendar of `/stats`, its medals, and the figures beside it."""

from calendar import MONDAY, SUNDAY
from datetime import date

import pytest

import render
from bot.features.account import service as account
from bot.features.stats.messages.calendar import calendar_in_words, calendar_of, medals
from bot.features.stats.months import MonthPlayed
from bot.games.users import User
from bot.languages import LANGUAGES, speaking
from tests.support.challenges import puzzle_challenge
from tests.support.habit import begin_day, draw, get_stuck, solve, words
from tests.support.puzzles import hard_puzzle
from tests.support.winning import WINNING_LINE

WEEK = [
    "March 2026: 3 solved. No medal yet. Bronze takes 10.",
    "Three stars: 10.",
    "Two stars: 11.",
    "One star: 15.",
    "Tried: 12.",
    "Game won: 11.",
    "Game played: 14 (0 up).",
]


def alt_text(screen):
    (picture,) = screen.message.attachments
    return picture.description.splitlines()


@pytest.fixture
async def week(room, ann):
    """Ann plays from Tuesday 10 March to Sunday, and misses Friday."""
    await room.set_puzzle()
    await solve(ann)
    await begin_day(room, "03-11")
    await solve(ann, tries=2)
    await ann.slash("settings", autoplay=False)
    await (await ann.slash("daily")).type(WINNING_LINE)
    await ann.slash("settings", autoplay=True)
    await begin_day(room, "03-12")
    await get_stuck(ann)
    await begin_day(room, "03-13")
    await begin_day(room, "03-14")
    await ann.slash("puzzle")
    await draw(ann)
    await begin_day(room, "03-15")
    await solve(ann, tries=3)


async def test_a_week_fills_the_calendar_and_a_late_solve_counts_only_for_the_medal(ann, week):
    stats = await ann.slash("stats")
    assert alt_text(stats) == WEEK
    assert "Puzzles solved: **3** · Stars: **6**\nStreak: **5 days**" in stats.text
    assert list(stats.options) == [
        "14 March 2026 (Saturday)",
        "13 March 2026 (Friday)",
        "12 March 2026 (Thursday)",
    ]

    await (await stats.tap("13 March 2026 (Friday)")).type(hard_puzzle().solution)
    await (await ann.slash("puzzle", day="10 March")).type(hard_puzzle().solution)
    stats = await ann.slash("stats")
    assert alt_text(stats)[0].startswith("March 2026: 4 solved.")
    assert alt_text(stats)[1:] == [*WEEK[1:4], "Solved late: 13.", *WEEK[4:]]
    assert "Puzzles solved: **4** · Stars: **6**\nStreak: **5 days**" in stats.text
    assert list(stats.options) == ["14 March 2026 (Saturday)", "12 March 2026 (Thursday)"]
    assert "the cards of 13 Mar 2026" in (await stats.tap("History")).text


async def test_others_see_the_calendar_in_their_own_display_and_nothing_more(room, ann, bob, week):
    await bob.slash("settings", display="text")
    card = await puzzle_challenge(ann, bob)
    await card.solve(ann)
    await card.solve(bob, tries=2)
    before = len(room.sent())
    stats = await bob.slash("stats", player=ann.actor)
    figures, calendar = stats.text.split("\n\n")
    assert calendar.splitlines() == WEEK
    assert "Head to head: you **0**, them **1**" in figures
    assert words(figures) <= 40
    assert (list(stats.controls), stats.message.attachments) == (["Chart", "Records"], [])
    chart = await stats.tap("Chart")
    assert chart.text.startswith("**Stats** · Ann\n")
    assert words(chart.text.split("\n\n")[0]) <= 40
    assert str(hard_puzzle().chosen.number) not in room.sent()[before:]


async def test_the_steps_reach_from_the_bots_first_month_to_the_present(room, ann):
    await begin_day(room, "02-27")
    await solve(ann)
    await begin_day(room, "04-02")
    april = await ann.slash("stats")
    assert (april.enabled("◀"), april.enabled("▶")) == (True, False)
    assert "Today's puzzle" in april.buttons
    february = await (await april.tap("◀")).tap("◀")
    assert alt_text(february) == ["February 2026: 1 solved. Gold medal.", "Three stars: 27."]
    assert (february.enabled("◀"), february.enabled("▶")) == (False, True)
    assert february.message.id == april.message.id
    for ordinal, month in ((-5, "February"), (10**30, "April")):
        assert alt_text(await ann.tap_id(f"calendar:{ann.id}:{ordinal}"))[0].startswith(month)


async def test_a_month_of_missed_days_fits_the_menu_and_an_open_day_is_not_missed(room, ann):
    for day in range(1, 32):
        await begin_day(room, f"03-{day:02}", "00:20")
    offered = list((await ann.slash("stats")).options)
    assert (offered[0], len(offered)) == ("29 March 2026 (Sunday)", 25)


@pytest.mark.parametrize(
    ("solved", "puzzles", "earned", "following"),
    [
        (9, 31, None, "bronze"),
        (10, 31, "bronze", "silver"),
        (20, 31, "silver", "gold"),
        (30, 31, "silver", "gold"),
        (28, 28, "gold", None),
        (10, 15, "bronze", "gold"),
        (0, 0, None, None),
    ],
)
def test_medals_take_ten_twenty_or_all_of_a_months_puzzles(solved, puzzles, earned, following):
    assert medals(solved, puzzles) == (earned, following)


async def test_a_challenge_joins_the_figures_and_history_gives_its_verdict(ann, bob):
    card = await puzzle_challenge(ann, bob)
    await card.solve(ann)
    await card.solve(bob, tries=2)
    stats = await ann.slash("stats")
    assert stats.text.split("\n\n")[0].splitlines()[1:] == [
        "Challenges: **1** won, **0** lost, **0** tied"
    ]
    assert "🏆 Won · solved" in (await stats.tap("History")).text
    assert "Lost · solved" in (await (await bob.slash("stats")).tap("History")).text


async def test_the_buttons_of_a_deleted_players_stats_show_an_empty_calendar(room, ann, bob):
    await draw(ann)
    stats = await bob.slash("stats", player=ann.actor)
    await account.delete(room.services, User(ann.id, "Ann"))
    after = await stats.tap("Chart")
    assert after.text.startswith("**Stats** · A player\n")
    assert len(alt_text(after)) == 1


@pytest.mark.parametrize(("code", "start"), [("fr", "Février 2026"), ("ru", "Февраль 2026")])
def test_the_calendars_text_starts_with_a_capital(code, start):
    days = [date(2026, 2, day) for day in range(1, 29)]
    played = MonthPlayed(days, days[0], set(days), {}, set(), {}, [], None, None)
    with speaking(LANGUAGES[code]):
        assert calendar_in_words(calendar_of(played, 0)).startswith(start)


async def test_the_week_starts_as_the_readers_language_has_it(ann, monkeypatch):
    drawn, draw = [], render.draw_calendar
    monkeypatch.setattr(render, "draw_calendar", lambda month: drawn.append(month) or draw(month))
    for locale in ("en-GB", "de", "en-US", "pt-BR"):
        ann.set_locale(locale)
        await ann.slash("stats")
    assert [month.first_weekday for month in drawn] == [MONDAY, MONDAY, SUNDAY, SUNDAY]
