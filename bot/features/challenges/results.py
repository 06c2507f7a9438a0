"""Stores a game's result as the game is saved, and closes its challenge once all have finished."""

from dataclasses import replace
from datetime import datetime

from bot.features.challenges import queries
from bot.games.view import counted_moves_of
from bot.store.engines import Connection
from bot.store.records.challenges import Challenge, Ending, Result
from bot.store.records.games import Game, Outcome
from bot.store.records.jobs import Work


async def lock_if_finishing(db: Connection, game: Game) -> Challenge | None:
    """Lock a finishing game's challenge, so that of two who finish at once one sees both."""
    if game.challenge_id is None or game.outcome in (None, Outcome.CLOSED):
        return None
    return await queries.lock(db, game.challenge_id)


async def record(db: Connection, before: Game, game: Game, now: datetime) -> Game:
    """Note a game that has just been saved, and return it with its closing time as it now is."""
    if game.challenge_id and (result := result_of(game)) != result_of(before):
        await queries.set_result(db, game.id, result)
    if (finished_in := await lock_if_finishing(db, game)) is None:
        return game
    closed = await close_if_done(db, finished_in, now)
    await queries.schedule(db, Work.CARD_EDIT, [finished_in], now)
    return replace(game, closes_at=now) if closed else game


async def close_if_done(
    db: Connection, challenge: Challenge, now: datetime, leaving: int | None = None
) -> bool:
    """Close a locked challenge if it waits for nobody. `leaving` is a player being deleted."""
    waits_for_anyone = not (challenge.named or challenge.ending or challenge.rematch_of)
    if waits_for_anyone or challenge.closes_at <= now:
        return False
    entrants = await queries.entrants(db, challenge.id)
    entrants.pop(leaving or 0, None)
    awaited = {*await queries.expected(db, challenge)} - {*entrants, leaving}
    enough = len(entrants) > 1 or challenge.ending is Ending.NOTICE
    if not all(entrants.values()) or not (challenge.abandoned or (enough and not awaited)):
        return False
    await close_early(db, challenge.id, now)
    return True


async def close_early(db: Connection, challenge_id: str, now: datetime) -> None:
    """Close a challenge because of what a player just did. That needs no announcement."""
    await queries.close(db, challenge_id, now)
    await queries.change(db, challenge_id, to_announce=False)


def result_of(game: Game) -> Result:
    """Score a game. As on the daily's board, moves after the last card up cost nothing."""
    if game.kind.rules.puzzle:
        solved = game.outcome is Outcome.WON
        return Result(1, game.tries, counted_moves_of(game)) if solved else Result()
    if not game.history.acted:
        return Result()
    return Result(game.cards_up, moves=game.history.moves_to_last_card_up)
