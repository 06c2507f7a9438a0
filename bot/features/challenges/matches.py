"""What players do to a challenge besides playing it: end it early, or ask for another round."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.errors import NoGame
from bot.features.challenges import queries
from bot.features.challenges.results import close_early, close_if_done
from bot.features.challenges.service import check_admitted, found, new_challenge
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.languages import Language
from bot.store import games
from bot.store.engines import Connection
from bot.store.records.challenges import CALLED_OFF, Challenge, Ending
from bot.store.records.jobs import Work
from solitaire.errors import Refusal

NOTICE = timedelta(minutes=2)
"""How long those who are playing or awaited have left, once someone has tapped `End now`."""
SECOND_TAP = timedelta(seconds=5)
"""For so long a rematch can't be called off, since its card appears under the finger."""
_POSTING_TAKES = timedelta(seconds=10)


class Rematch(NamedTuple):
    id: str
    to_post: bool
    """Whether the asker is the one to post its card."""
    new: bool


async def cancel(services: Services, user: User, challenge_id: str) -> None:
    async with services.database.writing() as db:
        challenge = found(await queries.lock(db, challenge_id))
        if user.id != challenge.maker_id:
            raise Refusal("Only the player who made this challenge can cancel it.")
        if await queries.entrants(db, challenge.id):
            raise Refusal("Someone has accepted this challenge, so it can't be cancelled.")
        await _call_off(services, db, challenge, Ending.CANCELLED)


async def decline(services: Services, user: User, challenge_id: str) -> None:
    async with services.database.writing() as db:
        challenge = found(await queries.lock(db, challenge_id))
        if user.id != challenge.rival_id:
            raise Refusal("Only the player who was challenged can decline.")
        if await games.in_challenge(db, challenge.id, user.id):
            raise Refusal("You have accepted this challenge. You can give up at your table.")
        await _call_off(services, db, challenge, Ending.DECLINED)


def who_can_end(challenge: Challenge, finished: Mapping[int, bool]) -> Collection[int]:
    """Return who may use `End now`, given whether each player who has accepted has finished."""
    if challenge.named:
        return ()
    if challenge.rematch_of is None:
        return challenge.parties
    return {*finished, *challenge.parties} if sum(finished.values()) > 1 else ()


async def end_now(services: Services, user: User, challenge_id: str) -> None:
    """Close a challenge for everyone: at once, or after notice if anyone is playing or awaited."""
    async with services.database.writing() as db:
        challenge = found(await queries.lock(db, challenge_id))
        if challenge.closes_at <= (now := services.calendar.now()):
            return
        if user.id not in who_can_end(challenge, await queries.entrants(db, challenge.id)):
            if challenge.rematch_of and not challenge.named:
                raise Refusal(
                    "Only this round's players can end it, once two of them have finished."
                )
            raise Refusal("Only the player who made a challenge for everyone can end it.")
        await queries.change(db, challenge.id, ending=Ending.NOTICE)
        if not await close_if_done(db, replace(challenge, ending=Ending.NOTICE), now):
            closes_at = min(challenge.closes_at, now + NOTICE)
            await queries.close(db, challenge.id, closes_at)
            await queries.schedule(db, Work.WINNER, [challenge], closes_at)
        await queries.schedule(db, Work.CARD_EDIT, [challenge], now)


async def rematch(services: Services, user: User, challenge_id: str, language: Language) -> Rematch:
    """Make the next round, with the same options. If there is one already, return the newest."""
    async with services.database.writing() as db:
        await ensure_player(services, db, user)
        await queries.lock_with_rematch(db, challenge_id)
        old = found(await queries.find(db, challenge_id))
        _check_rematch(services, user, old)
        made, now = await queries.newest_after(db, old.id), services.calendar.now()
        if made and not (made.rematch_of == old.id and _seems_lost(made, now)):
            return Rematch(made.id, to_post=False, new=False)
        if user.id not in (*old.parties, *await queries.entrants(db, old.id)):
            raise NoGame("Only that round's players can start the next. You can use /challenge.")
        if made and made.number:  # Someone has accepted it, so it stays as it was made.
            await queries.change(db, made.id, posting_since=now)
            return Rematch(made.id, to_post=True, new=False)
        (rival_id,) = set(old.parties) - {user.id} if old.named else [None]
        new = await new_challenge(services, db, user, old.terms, rival_id, language, old.id)
        if made:  # The id stays, so that the first card works too if it did appear.
            await queries.change(db, made.id, **vars(replace(new, id=made.id)))
        else:
            await queries.add(db, new)
        return Rematch((made or new).id, to_post=True, new=not made)


async def void_open(db: Connection, now: datetime) -> int:
    """Close every open challenge with no winner, as a restored backup must, and count them.

    Their games keep their own closing times, so the cards stay secret until then.
    """
    still_open = await queries.lock_open(db, now)
    for challenge in still_open:
        await queries.change(db, challenge.id, ending=Ending.VOID, closes_at=now)
    await queries.schedule(db, Work.CARD_EDIT, still_open, now)
    return len(still_open)


async def _call_off(
    services: Services, db: Connection, challenge: Challenge, ending: Ending
) -> None:
    """Close an open challenge. It leaves its series, so the last round can have another rematch."""
    if challenge.closes_at <= (now := services.calendar.now()):
        return
    made_at = challenge.closes_at - timedelta(minutes=challenge.minutes)
    if challenge.rematch_of and not challenge.ending and now < made_at + SECOND_TAP:
        raise Refusal("That round is brand new. To call it off, tap again in a moment.")
    await queries.change(db, challenge.id, ending=ending, rematch_of=None)
    await close_early(db, challenge.id, now)
    await queries.schedule(db, Work.CARD_EDIT, [challenge], now)


def _seems_lost(challenge: Challenge, now: datetime) -> bool:
    """Say whether its card may never have been posted, as when the bot was killed."""
    return challenge.posting_since is not None and challenge.posting_since <= now - _POSTING_TAKES


def _check_rematch(services: Services, user: User, old: Challenge) -> None:
    check_admitted(old, user.id)
    if old.closes_at > services.calendar.now():
        raise Refusal("That challenge is still open. There can be a rematch once it has closed.")
    if old.ending in CALLED_OFF:
        raise NoGame("That challenge was called off. You can make one with /challenge.")
    if old.channel_id != user.channel_id:  # The other players may not be able to see this one.
        raise Refusal("That challenge was made in another chat. Tap Rematch on its card there.")
