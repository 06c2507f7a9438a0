"""What a game earns on the boards, and for a streak."""

from collections.abc import Sequence
from datetime import date

from bot.kinds import Scoring
from bot.play.calendar import DAY, day_span, spans_holding
from bot.store import games, players, scores
from bot.store.engines import Connection
from bot.store.records import Board, Game, Outcome, Streak
from bot.store.scores import Credit
from solitaire.layout import POINTS_PER_CARD


async def credit(db: Connection, before: Game | None, game: Game) -> None:
    """Add what a game has earned since it was `before`, in the transaction that saves it."""
    if Scoring.POINTS not in game.kind.rules.scoring:
        return
    cards = game.cards_up - (before.cards_up if before else 0)
    if cards or before is None:
        await scores.add(db, game.player_id, credits(game, cards))
    if (
        Scoring.DAILY in game.kind.rules.scoring
        and game.history.acted
        and not (before and before.history.acted)
    ):
        # Counted afresh, because after midnight today's first move may come before yesterday's.
        days = await games.days_played(db, game.player_id)
        await players.set_streak(db, game.player_id, streak_of(days))


def credits(game: Game, cards: int) -> list[Credit]:
    """For the latest `cards` sent up. A game belongs to the day on which it began."""
    spans, points = spans_holding(game.day), cards * POINTS_PER_CARD
    earned = [Credit(Board.POINTS, span, points) for span in spans]
    if Scoring.DAILY in game.kind.rules.scoring:
        moves = {day_span(game.day): game.history.moves_to_last_card_up}
        earned += [Credit(Board.DAILY, span, points, moves.get(span, 0)) for span in spans]
    if game.outcome is Outcome.WON:
        earned += [Credit(Board.WINS, span, 1) for span in spans]
    return earned


def streak_of(days: Sequence[date]) -> Streak:
    streak = Streak()
    for day in days:
        length = streak.length + 1 if streak.last_day == day - DAY else 1
        streak = Streak(length, day, max(streak.best, length))
    return streak


def running_length(streak: Streak, today: date) -> int:
    """A streak lives on until a whole day has been missed."""
    return streak.length if streak.last_day and streak.last_day >= today - DAY else 0
