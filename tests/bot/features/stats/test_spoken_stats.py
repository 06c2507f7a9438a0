"""`/stats` and the boards, for a screen reader."""

import re
from datetime import date

import pytest

from bot.chat.text import word_count
from bot.features.stats.messages.calendar import calendar_in_words, calendar_of, week_in_words
from bot.features.stats.months import MonthPlayed
from bot.languages import Language, speaking
from tests.support.habit import begin_day, draw, solve
from tests.support.puzzles import hard_puzzle


@pytest.fixture(autouse=True)
async def listening(room, ann):
    await room.set_puzzle()
    await ann.slash("settings", display="spoken")


async def test_the_calendar_counts_days_and_a_menu_reads_them_out(room, ann):
    await solve(ann)
    await begin_day(room, "03-11")
    await solve(ann)
    await draw(ann)
    stats = await ann.slash("stats")
    assert stats.text.endswith("Three stars: 2 days.\nGame played: 1 day.")
    week = await stats.tap("From 8 Mar on")
    assert week.text == "Three stars: 10 Mar, 11 Mar.\nGame played: 11 Mar (0 up)."
    assert (await week.tap("From 1 Mar on")).text == "Nothing was played on those days."


async def test_no_screen_has_a_picture_or_a_sign_that_reads_badly(ann):
    result = await solve(ann)
    assert "1-day streak, 3 stars this week" in result.text
    await (await ann.slash("play")).type("d")
    board = await ann.slash("leaderboard", board="puzzle")
    assert f"**3 stars** in {hard_puzzle().chosen.par} moves, par or better" in board.text
    texts = [result.text, board.text]
    for label in ("Chart", "Records", "History"):
        stats = await ann.slash("stats")
        texts += [stats.text, *stats.controls]
        screen = await stats.tap(label)
        assert screen.message.attachments == []
        texts.append(screen.text)
    assert re.findall(r"[^\w\s*`.,:!'()%<>#-]", " ".join(texts)) == []


def test_the_fullest_month_leaves_40_words_for_the_figures_and_a_week_has_at_most_80():
    days = [date(2026, 3, day) for day in range(1, 32)]
    stars, cards_up = {day: day.day % 4 for day in days}, {day: 104 - day.day % 9 for day in days}
    played = MonthPlayed(days, days[-1], set(days), stars, {days[3]}, cards_up, [], None, None)
    with speaking(Language(spoken=True)):
        month = calendar_of(played, 31)
        assert word_count(calendar_in_words(month)) <= 40
        assert word_count(week_in_words(month, 1)) <= 80
