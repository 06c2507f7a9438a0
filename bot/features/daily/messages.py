"""Questions about which day is meant, the line under a day's result, and difficulties' names."""

from collections.abc import Sequence
from datetime import date

from discord.app_commands import Choice

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Button, Message, Style
from bot.chat.text import moment
from bot.clock import DAY
from bot.features.daily.dates import with_year
from bot.features.daily.service import Habit
from bot.games.view import GameView
from bot.kinds import Kind
from bot.languages import _, button_label, current, plural
from solitaire.phrases import Phrase
from solitaire.solver import Difficulty

OF_TODAY = {Kind.DAILY: Id[()]("daily-today"), Kind.PUZZLE: Id[()]("puzzle-today")}
OF_DAY = {Kind.DAILY: Id[int]("daily-of"), Kind.PUZZLE: Id[int]("puzzle-of")}
"""Each takes a day, as its ordinal."""

DIFFICULTIES = {
    Difficulty.GENTLE: Phrase.in_context("difficulty", "Gentle"),
    Difficulty.EASY: Phrase.in_context("difficulty", "Easy"),
    Difficulty.HARD: Phrase.in_context("difficulty", "Hard"),
    None: Phrase.in_context("difficulty", "Random"),
}


def either_day(old: GameView) -> Message:
    """Offer yesterday's unfinished game or puzzle beside today's."""
    assert old.closes_at
    finish = Button(
        button_label("Finish {day}", day=old.day), ids.OPEN_GAME(old.ref.game_id), Style.primary
    )
    play = Button(button_label("Play {day}", day=old.day + DAY), OF_TODAY[old.kind]())
    if old.kind.rules.puzzle:
        text = _(
            # Translators: {when} is a countdown and a time, such as "in 20 minutes (01:00)".
            "There's a new puzzle today, but you haven't finished yesterday's. It closes {when}.",
            when=moment(old.closes_at),
        )
    else:
        text = plural(
            "There's a new game today, but you haven't finished yesterday's. "
            "You have **{count}** point in it, and it closes {when}.",
            "There's a new game today, but you haven't finished yesterday's. "
            "You have **{count}** points in it, and it closes {when}.",
            count=old.layout.points if old.acted else 0,
            when=moment(old.closes_at),
        )
    return Message(text, [[finish], [play]])


def which_day(days: Sequence[date], kind: Kind) -> Message:
    rows = [[Button(with_year(day), OF_DAY[kind](day.toordinal()))] for day in days]
    return Message(_("That date can be read in two ways. Which day do you mean?"), rows)


def day_choices(days: Sequence[date]) -> list[Choice[str]]:
    """Suggest days. Discord may submit a name in place of its value, so both read as the day."""
    return [Choice(name=day_label(day), value=str(day)) for day in days]


def day_label(day: date) -> str:
    return f"{current().long_date(day)} ({current().weekday_name(day)})"


def habit_line(habit: Habit) -> str:
    stars = _("⭐ {stars} this week", stars=habit.stars)
    if current().spoken:
        stars = plural("{count} star this week", "{count} stars this week", count=habit.stars)
    return f"{streak_line(habit.streak)} · {stars}" if habit.streak else stars


def streak_line(days: int) -> str:
    return plural("🔥 {count}-day streak", "🔥 {count}-day streak", count=days)
