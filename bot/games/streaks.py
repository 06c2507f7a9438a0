"""Counts a player's streak: the days that they have played, with a missed day forgiven."""

from collections.abc import Sequence
from datetime import date

from bot.clock import DAY, Calendar
from bot.games.view import opening_of
from bot.kinds import Scoring
from bot.store import games, players
from bot.store.engines import Connection
from bot.store.records.games import Game, Outcome, Player, Streak
from solitaire.endings import is_dead

_BETWEEN_MISSES = 7 * DAY
"""A streak survives a missed day if its previous one was at least this much earlier."""


async def record(db: Connection, before: Game | None, game: Game) -> None:
    """Count the streak again if this save makes the game's day count. The player is locked."""
    scoring = game.kind.rules.scoring
    if Scoring.DAILY in scoring and game.history.acted and not (before and before.history.acted):
        await recount(db, game.player_id)
    elif Scoring.STARS in scoring and not game.try_finished and _ends_a_try(game):
        await games.change(db, game.id, try_finished=True)
        await recount(db, game.player_id)


def alive_since(calendar: Calendar) -> date:
    """Return the earliest `Streak.last_day` of a streak that is still running."""
    return calendar.last_closed_day()


async def running(db: Connection, player: Player, calendar: Calendar) -> int:
    """Return the length of a player's streak now, which is 0 if it is broken."""
    today, closed = calendar.today(), calendar.last_closed_day()
    if player.streak.length == 1 and closed < today - DAY:
        # Today's play may have begun a new streak while yesterday can still save the old one.
        return await running_on(db, player.id, today, calendar)
    return _length(player.streak, closed)


async def running_on(db: Connection, player_id: int, day: date, calendar: Calendar) -> int:
    """Return the length of a player's streak as it stood on a day."""
    played = await games.days_played(db, player_id)
    closed = min(day - DAY, calendar.last_closed_day())
    return max(
        _length(streak_of([it for it in played if it <= last]), closed)
        for last in {closed + DAY, day}
    )


def streak_of(played: Sequence[date]) -> Streak:
    """Return the streak that these days make. They must be in order, with none repeated."""
    length = best = 0
    previous = covered = forgiven = date.min
    for day in played:
        if day > covered + DAY:
            length, forgiven = 0, date.min
        elif day > previous + DAY:
            forgiven = day - DAY
        length += 1
        best, previous = max(best, length), day
        covered = day + DAY if day + DAY - forgiven >= _BETWEEN_MISSES else day
    return Streak(length, covered, best) if played else Streak()


def _length(streak: Streak, last_closed_day: date) -> int:
    return streak.length if streak.last_day and streak.last_day >= last_closed_day else 0


def _ends_a_try(game: Game) -> bool:
    """A try begins with a move. It ends by solving, giving up, starting over or getting stuck."""
    if not game.tries:
        return False
    if game.outcome in (Outcome.WON, Outcome.GAVE_UP) or not game.history.acted:
        return True
    return is_dead(opening_of(game).after_all(game.history.moves).layout)


async def recount(db: Connection, player_id: int) -> None:
    # All days are counted again, because after midnight today may be played before yesterday.
    await players.set_streak(db, player_id, streak_of(await games.days_played(db, player_id)))
