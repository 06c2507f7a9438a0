"""The screens of `/stats`: the calendar with the main figures, the chart of games, and records."""

from datetime import date

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import MENU_OPTIONS, Button, Menu, Message, Option, Row, Style
from bot.chat.start_buttons import DAILY, PUZZLE, RANKED
from bot.features.daily.messages import DIFFICULTIES, OF_DAY, day_label
from bot.features.stats.messages.calendar import DAYS_READ_OUT
from bot.features.stats.messages.history import HISTORY
from bot.features.stats.months import MonthPlayed
from bot.features.stats.service import Records, Stats
from bot.games.scoring import FORM_GAMES
from bot.kinds import Kind
from bot.languages import _, button_label, current, plural, say
from solitaire.layout import POINTS_PER_CARD
from solitaire.solver import Difficulty

CALENDAR = Id[int, int]("calendar")
"""It takes a player's id, and any day of the month as its ordinal."""
CHART = Id[int, int]("chart")
RECORDS = Id[int, int]("records")
"""Both take the same, for the way back."""
READ_WEEK = Id[int, int]("calendar-week")
"""It takes a player's id, and the first of seven days."""


def calendar_message(
    found: Stats, month: MonthPlayed, name: str, player_id: int, *, own: bool
) -> Message:
    """Return the figures and the controls. The calendar is added as a picture or as text."""
    steps = [
        _step("◀", month.earlier, player_id, "earlier"),
        _step("▶", month.later, player_id, "later"),
    ]
    shown = player_id, month.days[0].toordinal()
    # Translators: "Chart", "Records" and "History" share a row: 22 letters for the three.
    chart, records = button_label("Chart"), button_label("Records")
    screens = [Button(chart, CHART(*shown)), Button(records, RECORDS(*shown))]
    if not found.totals.games:
        screens = []
    rows: list[Row] = [steps] if month.earlier or month.later else []
    if current().spoken:
        rows.append(_weeks(month, player_id))
    if own:
        rows += [[*screens, Button(button_label("History"), HISTORY())], *_ways_to_play(month)]
    elif screens:
        rows.append(screens)
    return Message("\n".join([_heading(name), *_figures(found)]), rows)


def chart_message(found: Stats, name: str, back: str) -> Message:
    games, finished, wins, best = found.totals
    counts = _games_and_wins(games, wins)
    lines = [
        _heading(name),
        f"{counts} {_win_rate(wins, finished)}" if finished else counts,
        _(
            "Points: **{points}** · Best: **{best}** ({up} up)",
            points=found.points,
            best=best * POINTS_PER_CARD,
            up=best,
        ),
        plural(
            "Form: **{form}** from the last {count} random deal",
            "Form: **{form}** from the last {count} random deals",
            count=FORM_GAMES,
            form=found.form,
        ),
    ]
    return Message("\n".join(lines), [[Button(button_label("Calendar"), back)]])


def chart_in_words(found: Stats) -> str:
    """Return the chart's text form. Read aloud, it has only as many games as form does."""
    cards_up = [up for up, _kind in found.recent][-FORM_GAMES if current().spoken else 0 :]
    return plural(
        "Cards up in the last {count} game, oldest first: {cards}.",
        "Cards up in the last {count} games, oldest first: {cards}.",
        count=len(cards_up),
        cards=", ".join(map(str, cards_up)),
    )


def records_message(
    found: dict[Difficulty | None, Records], name: str, back: str, *, own: bool
) -> Message:
    lines = [_("**Records** · {name}", name=name)]
    for difficulty, title in DIFFICULTIES.items():
        if records := found.get(difficulty):
            lines += [f"**{say(title)}** · {_wins(records)}", *_bests(records)]
    rows = [[Button(button_label("Calendar"), back)]]
    if not found:
        lines.append(_("Ranked games set records, for each difficulty."))
        rows += [[RANKED]] * own
    return Message("\n".join(lines), rows)


def percent(part: int, whole: int) -> str | int:
    """Return a share in whole percent, which is 0 or 100 only if that is exact."""
    exact = 100 * part / whole
    return "<1" if 0 < exact < 1 else ">99" if 99 < exact < 100 else round(exact)


def _heading(name: str) -> str:
    return _("**Stats** · {name}", name=name)


def _games_and_wins(games: int, wins: int) -> str:
    return _("Games: **{games}** · Wins: **{wins}**", games=games, wins=wins)


def _win_rate(wins: int, finished: int) -> str:
    # Translators: It follows the number of wins. {count} games are finished.
    return plural(
        "({percent}% of {count} finished)",
        "({percent}% of {count} finished)",
        count=finished,
        percent=percent(wins, finished),
    )


def _figures(found: Stats) -> list[str]:
    """Write the lines above the calendar, leaving out each that would hold only zeros."""
    lines = []
    if solved := found.puzzles_solved:
        lines.append(
            _("Puzzles solved: **{solved}** · Stars: **{stars}**", solved=solved, stars=found.stars)
        )
    if found.best_streak:
        streak, best = (
            plural("{count} day", "{count} days", count=days)
            for days in (found.streak, found.best_streak)
        )
        # Translators: Each place is a number of days, such as "3 days".
        lines.append(_("Streak: **{streak}** · Longest: **{best}**", streak=streak, best=best))
    if found.totals.games:
        lines.append(_games_and_wins(found.totals.games, found.totals.wins))
    if any(found.challenges):
        won, lost, tied = found.challenges
        lines.append(
            _(
                "Challenges: **{won}** won, **{lost}** lost, **{tied}** tied",
                won=won,
                lost=lost,
                tied=tied,
            )
        )
    if found.against_reader and any(found.against_reader):
        won, lost, tied = found.against_reader
        lines.append(
            _(
                "⚔️ Head to head: you **{won}**, them **{lost}**, tied **{tied}**",
                won=won,
                lost=lost,
                tied=tied,
            )
        )
    return lines or [_("Each day's puzzle and game will fill this calendar.")]


def _step(arrow: str, month: date | None, player_id: int, direction: str) -> Button:
    if month is None:
        return Button(arrow, ids.BLANK(direction), enabled=False)
    return Button(arrow, CALENDAR(player_id, month.toordinal()))


def _weeks(month: MonthPlayed, player_id: int) -> Menu:
    """Offer to read out the days, of which the spoken calendar gives only counts."""
    options = [
        Option(_("From {day} on", day=day), READ_WEEK(player_id, day.toordinal()))
        for day in month.days[::DAYS_READ_OUT]
        if day <= month.today
    ]
    return Menu(_("Read out the days"), ids.MENU("weeks"), options)


def _ways_to_play(month: MonthPlayed) -> list[Row]:
    """Offer the missed days, and today's games if they are open and neither is begun."""
    rows: list[Row] = []
    if month.missed:
        options = [
            Option(day_label(day), OF_DAY[Kind.PUZZLE](day.toordinal()))
            for day in month.missed[:MENU_OPTIONS]
        ]
        rows.append(Menu(_("Catch up on a missed puzzle"), ids.MENU("missed"), options))
    if month.today in month.with_puzzle and month.today not in month.stars | month.cards_up:
        rows.append([PUZZLE, DAILY._replace(style=Style.secondary)])
    return rows


def _wins(records: Records) -> str:
    if current().spoken:
        return _("{won} of {played} won", won=records.won, played=records.played)
    # Translators: {won} of {played} games were won.
    return _(
        "{won}/{played} won ({percent}%)",
        won=records.won,
        played=records.played,
        percent=percent(records.won, records.played),
    )


def _bests(records: Records) -> list[str]:
    if records.fewest_moves is None:
        return []
    moves = plural("{count} move", "{count} moves", count=records.fewest_moves)
    # Translators: The most wins in a row, and the shortest win, such as "212 moves".
    return ["-# " + _("Best: {wins} straight, {moves}", wins=records.longest_run, moves=moves)]
