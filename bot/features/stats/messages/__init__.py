"""The two screens of `/stats`: the calendar with the main figures, and the chart of games."""

from datetime import date

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import MENU_OPTIONS, Button, Menu, Message, Option, Row, Style
from bot.chat.start_buttons import DAILY, PUZZLE
from bot.chat.text import counted, short_date
from bot.features.daily.messages import PAST_PUZZLE
from bot.features.stats.messages.history import HISTORY
from bot.features.stats.service import Stats, Trend
from bot.features.stats.service.months import MonthPlayed
from bot.games.scoring import FORM_GAMES
from solitaire.cards import ALL_CARDS
from solitaire.layout import POINTS_PER_CARD

CALENDAR = Id[int, int]("calendar")
"""It takes a player's id, and any day of the month as its ordinal."""
CHART = Id[int, int]("chart")
"""It takes the same, for the way back."""


def calendar_message(
    found: Stats, month: MonthPlayed, name: str, player_id: int, *, own: bool
) -> Message:
    """Return the figures and the controls. The calendar is added as a picture or as text."""
    steps = [
        _step("◀", month.earlier, player_id, "earlier"),
        _step("▶", month.later, player_id, "later"),
    ]
    chart = Button("Chart", CHART(player_id, month.days[0].toordinal()))
    buttons = [*steps, chart] if found.totals.games else steps
    rows = [[*buttons, Button("History", HISTORY())], *_ways_to_play(month)] if own else [buttons]
    return Message("\n".join([f"**Stats** · {name}", *_figures(found)]), rows)


def chart_message(found: Stats, trend: Trend, name: str, back: str) -> Message:
    games, wins, _, best = found.totals
    share = wins / max(trend.finished, 1)
    percent = "under 1%" if 0 < share < 0.01 else f"{share:.0%}"
    rate = f" ({percent} of {trend.finished:,} finished)" if trend.finished else ""
    lines = [
        f"**Stats** · {name}",
        f"Games: **{games:,}** · Wins: **{wins:,}**{rate}",
        f"Points: **{found.points:,}**"
        f" · Best: **{best * POINTS_PER_CARD:,}** ({best}/{ALL_CARDS} up)",
        f"Form: **{found.form:,}** from the last {FORM_GAMES} ranked games",
    ]
    return Message("\n".join(lines), [[Button("Calendar", back)]])


def chart_in_words(trend: Trend) -> str:
    cards = ", ".join(str(cards_up) for cards_up, _ in trend.recent)
    return f"Cards up in the last {counted(len(trend.recent), 'game')}, oldest first: {cards}."


def _figures(found: Stats) -> list[str]:
    """Leave out each line that would hold only zeros."""
    lines = []
    if found.puzzles_solved:
        lines.append(f"Puzzles solved: **{found.puzzles_solved:,}** · Stars: **{found.stars:,}**")
    if found.best_streak:
        streak, best = counted(found.streak, "day"), counted(found.best_streak, "day")
        lines.append(f"Streak: **{streak}** · Longest: **{best}**")
    if found.totals.games:
        games, wins, *_ = found.totals
        lines.append(f"Games: **{games:,}** · Wins: **{wins:,}**")
    if any(found.challenges):
        won, lost, tied = found.challenges
        lines.append(f"Challenges: **{won:,}** won, **{lost:,}** lost, **{tied:,}** tied")
    if found.against_reader and any(found.against_reader):
        won, lost, tied = found.against_reader
        lines.append(f"⚔️ Head to head: you **{won:,}**, them **{lost:,}**, tied **{tied:,}**")
    return lines or ["Each day's puzzle and game will fill this calendar."]


def _step(arrow: str, month: date | None, player_id: int, direction: str) -> Button:
    if month is None:
        return Button(arrow, ids.BLANK(direction), enabled=False)
    return Button(arrow, CALENDAR(player_id, month.toordinal()))


def _ways_to_play(month: MonthPlayed) -> list[Row]:
    """Offer the missed days, and today's games to a player who has begun neither."""
    rows: list[Row] = []
    if month.missed:
        options = [
            Option(f"{day:%a} {short_date(day)}", PAST_PUZZLE(day.toordinal()))
            for day in month.missed[:MENU_OPTIONS]
        ]
        rows.append(Menu("Catch up on a missed puzzle", ids.MENU("missed"), options))
    if month.today in month.days and month.today not in month.stars | month.cards_up:
        rows.append([PUZZLE, DAILY._replace(style=Style.secondary)])
    return rows
