"""What a move does to its challenge, in the transaction that saves it."""

from dataclasses import replace
from datetime import datetime

from bot.features.challenges import queries
from bot.games.view import counted_moves_of
from bot.store.engines import Connection
from bot.store.records import Game, Outcome
from bot.store.records.challenges import Challenge, Result


async def lock_if_finishing(db: Connection, game: Game) -> Challenge | None:
    """Of two who finish at once, the second then sees that the first has."""
    if game.challenge_id is None or game.outcome in (None, Outcome.CLOSED):
        return None
    return await queries.lock(db, game.challenge_id)


async def record(db: Connection, before: Game, game: Game, now: datetime) -> Game:
    """Note a game that has just been saved, and return it with its closing time as it now is."""
    if game.challenge_id and (result := result_of(game)) != result_of(before):
        await queries.set_result(db, game.id, result)
    if (finished_in := await lock_if_finishing(db, game)) is None:
        return game
    await queries.outdate_card(db, finished_in.id, now)
    return replace(game, closes_at=now) if await close_if_done(db, finished_in, now) else game


async def close_if_done(db: Connection, challenge: Challenge, now: datetime) -> bool:
    """Close a locked challenge between two, if neither can play on."""
    if not challenge.named or challenge.closes_at <= now:
        return False
    finished = {it.player_id for it in await queries.entrants(db, challenge) if it.finished}
    if done := finished >= set(challenge.parties):
        await queries.close(db, challenge.id, now)
    return done


def result_of(game: Game) -> Result:
    """As on the daily's board, moves after the last card up cost nothing."""
    if game.kind.rules.puzzle:
        solved = game.outcome is Outcome.WON
        return Result(1, game.tries, counted_moves_of(game)) if solved else Result()
    if not game.history.acted:
        return Result()
    return Result(game.cards_up, moves=game.history.moves_to_last_card_up)
