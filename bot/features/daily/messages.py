"""Questions about which day is meant, and the line about the habit under a day's result."""

from collections.abc import Sequence
from datetime import date

from discord.app_commands import Choice

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Button, Message, Style
from bot.chat.text import moment, short_date
from bot.features.daily.service import Habit, Overlap
from bot.kinds import Kind

TODAYS_DAILY = Id[()]("daily-today")
PAST_DAILY = Id[int]("daily-of")
PAST_PUZZLE = Id[int]("puzzle-of")
"""Both take a day, as its ordinal."""

_UNFINISHED = {
    Kind.DAILY: "There's a new game today, but you haven't finished yesterday's. "
    "You have **{points:,}** points in it, and it closes {closing}.",
    Kind.PUZZLE: "There's a new puzzle today, but you haven't finished yesterday's. "
    "It closes {closing}.",
}


def either_day(overlap: Overlap, todays_id: str) -> Message:
    """Offer yesterday's unfinished game or puzzle beside today's."""
    old = overlap.unfinished
    assert old.closes_at
    buttons = [
        Button(f"Finish {short_date(old.day)}", ids.OPEN_GAME(old.ref.game_id), Style.primary),
        Button(f"Play {short_date(overlap.today)}", todays_id),
    ]
    text = _UNFINISHED[old.kind].format(points=old.layout.points, closing=moment(old.closes_at))
    return Message(text, [buttons])


def which_day(days: Sequence[date], opening: Id[int]) -> Message:
    buttons = [Button(f"{short_date(day)} {day.year}", opening(day.toordinal())) for day in days]
    return Message("That date can be read in two ways. Which day do you mean?", [buttons])


def day_choices(days: Sequence[date]) -> list[Choice[str]]:
    """Discord may submit a suggestion's name in place of its value, so both read as the day."""
    return [Choice(name=f"{it:%a} {short_date(it)} {it.year}", value=str(it)) for it in days]


def habit_line(habit: Habit) -> str:
    if not habit.streak:
        return f"⭐ {habit.stars} this week"
    return f"🔥 {habit.streak:,}-day streak · ⭐ {habit.stars} this week"
