"""What a game earns on the boards, and for a streak."""

from datetime import date

from bot.clock import ALL_TIME, Calendar, day_span, spans_holding
from bot.games import streaks
from bot.games.view import counted_moves_of, stars
from bot.kinds import Closing, Scoring
from bot.store import games, scores
from bot.store.engines import Connection
from bot.store.records.games import Board, Game, Outcome
from bot.store.scores import HINTED, Credit
from solitaire.layout import POINTS_PER_CARD

FORM_GAMES = 20


async def credit(db: Connection, before: Game | None, game: Game, calendar: Calendar) -> None:
    """Add what a game has earned since it was `before`, in the transaction that saves it."""
    scoring = game.kind.rules.scoring
    first_action = game.history.acted and not (before and before.history.acted)
    ended = game.outcome is not None and not (before and before.outcome)
    if Scoring.POINTS in scoring:
        cards = await _new_cards(db, before, game)
        if cards or first_action:
            await scores.add(db, game.player_id, _credits(game, cards, day_earned(game, calendar)))
    if Scoring.FORM in scoring and ended and game.difficulty is None:
        await _update_form(db, game)
    if ended and stars(game):
        moves = counted_moves_of(game) + (HINTED if game.hinted else 0)
        await scores.add(db, game.player_id, _on(Board.PUZZLE, game.day, stars(game), moves))
    if first_action and scoring & (Scoring.DAILY | Scoring.STARS):
        await streaks.note_played(db, game.player_id, game.day, calendar)


def day_earned(game: Game, calendar: Calendar) -> date:
    """Return the day on which a game's latest move counts."""
    if game.kind.rules.closing is Closing.AFTER_ITS_DAY:
        return game.day
    return calendar.day_of(game.touched_at)


def _credits(game: Game, cards: int, day: date) -> list[Credit]:
    """Return what a game's latest `cards` earn, if they count on this day."""
    points = cards * POINTS_PER_CARD
    earned = _on(Board.POINTS, day, points)
    if Scoring.DAILY in game.kind.rules.scoring:
        earned += _on(Board.DAILY, day, points, game.history.moves_to_last_card_up)
    if game.outcome is Outcome.WON:
        earned += _on(Board.WINS, day, 1)
    return earned


async def _new_cards(db: Connection, before: Game | None, game: Game) -> int:
    """Count the cards up that have earned nothing yet. None earns before the player acts."""
    if not game.history.acted:
        return 0
    if before is None or not before.cards_up:
        return game.cards_up
    credited = before.history.acted or await scores.opening_credited(db, game.id)
    return game.cards_up - (before.cards_up if credited else 0)


async def _update_form(db: Connection, game: Game) -> None:
    """Store a player's form. A game given up unplayed can lower it, but lists nobody new."""
    points = await games.latest_ranked_cards(db, game.player_id, FORM_GAMES) * POINTS_PER_CARD
    store = scores.put if game.history.acted else scores.change
    await store(db, game.player_id, Credit(Board.FORM, ALL_TIME, points))


def _on(board: Board, day: date, score: int, moves: int = 0) -> list[Credit]:
    """Credit a score to every span that holds a day. Only the day's own board uses `moves`."""
    return [
        Credit(board, span, score, moves if span == day_span(day) else 0)
        for span in spans_holding(day)
    ]
