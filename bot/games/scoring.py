"""What a game earns on the boards, and for a streak."""

from datetime import date

from bot.clock import ALL_TIME, Calendar, day_span, spans_holding
from bot.games.streaks import count_streak
from bot.games.view import counted_moves_of, stars
from bot.kinds import Closing, Scoring
from bot.store import games, scores
from bot.store.engines import Connection
from bot.store.records import Board, Game, Outcome
from bot.store.scores import Credit
from solitaire.layout import POINTS_PER_CARD

FORM_GAMES = 20


async def credit(db: Connection, before: Game | None, game: Game, calendar: Calendar) -> None:
    """Add what a game has earned since it was `before`, in the transaction that saves it."""
    scoring = game.kind.rules.scoring
    first_action = game.history.acted and not (before and before.history.acted)
    ended = game.outcome is not None and not (before and before.outcome)
    solved = ended and stars(game) > 0
    if Scoring.POINTS in scoring:
        cards = await _new_cards(db, before, game)
        if cards or before is None:
            await scores.add(db, game.player_id, credits(game, cards, day_earned(game, calendar)))
    if Scoring.FORM in scoring and ended:
        points = await games.latest_ranked_cards(db, game.player_id, FORM_GAMES) * POINTS_PER_CARD
        await scores.put(db, game.player_id, Credit(Board.FORM, ALL_TIME, points))
    if solved:
        earned = _on(Board.PUZZLE, game.day, stars(game), counted_moves_of(game))
        await scores.add(db, game.player_id, earned)
    if solved or (Scoring.DAILY in scoring and first_action):
        await count_streak(db, game.player_id)


def credits(game: Game, cards: int, day: date) -> list[Credit]:
    """What a game's latest `cards` earn, if they count on this day."""
    points = cards * POINTS_PER_CARD
    earned = _on(Board.POINTS, day, points)
    if Scoring.DAILY in game.kind.rules.scoring:
        moves = game.history.moves_to_last_card_up if game.history.acted else 0
        earned += _on(Board.DAILY, day, points, moves)
    if game.outcome is Outcome.WON:
        earned += _on(Board.WINS, day, 1)
    return earned


async def _new_cards(db: Connection, before: Game | None, game: Game) -> int:
    """The cards up that have earned nothing so far. The deal's own wait for the first action."""
    if not game.history.acted:
        return 0
    if before is None or not before.cards_up:
        return game.cards_up
    credited = before.history.acted or await scores.opening_credited(db, game.id)
    return game.cards_up - (before.cards_up if credited else 0)


def day_earned(game: Game, calendar: Calendar) -> date:
    if game.kind.rules.closing is Closing.AFTER_ITS_DAY:
        return game.day
    return calendar.day_of(game.touched_at)


def _on(board: Board, day: date, score: int, moves: int = 0) -> list[Credit]:
    """A score in every span that holds a day. `moves` order that one day's board alone."""
    return [
        Credit(board, span, score, moves if span == day_span(day) else 0)
        for span in spans_holding(day)
    ]
