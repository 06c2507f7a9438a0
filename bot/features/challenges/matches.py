"""What players do to a challenge besides playing it: end it early, or ask for another round."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from bot.errors import NoGame
from bot.features.challenges import queries
from bot.features.challenges.results import close_early, close_if_done
from bot.features.challenges.service import POSTING_TAKES, check_admitted, found, new_challenge
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.languages import ENGLISH, Language
from bot.store.engines import Connection
from bot.store.records.challenges import CALLED_OFF, Challenge, Ending
from bot.store.records.jobs import Work
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

NOTICE = timedelta(minutes=2)
"""How long those who are still playing have left, once the maker has tapped `End now`."""


class Rematch(NamedTuple):
    id: str
    to_post: bool
    """Whether the asker is the one to post its card."""
    new: bool


async def cancel(services: Services, user: User, challenge_id: str) -> None:
    async with services.database.writing() as db:
        challenge = found(await queries.lock(db, challenge_id))
        if user.id != challenge.maker_id:
            raise Refusal(Phrase("Only the player who made this challenge can cancel it."))
        if any(it != user.id for it in await queries.entrants(db, challenge.id)):
            raise Refusal(Phrase("Someone has accepted this challenge, so it can't be cancelled."))
        await _call_off(services, db, challenge, Ending.CANCELLED)


async def decline(services: Services, user: User, challenge_id: str) -> None:
    async with services.database.writing() as db:
        challenge = found(await queries.lock(db, challenge_id))
        if user.id != challenge.rival_id:
            raise Refusal(Phrase("Only the player who was challenged can decline."))
        if await queries.attempt(db, challenge.id, user.id):
            raise Refusal(
                Phrase("You have accepted this challenge. You can give up at your table.")
            )
        await _call_off(services, db, challenge, Ending.DECLINED)


async def end_now(services: Services, user: User, challenge_id: str) -> None:
    """Close a challenge for everyone: at once, or after notice if someone is still playing."""
    async with services.database.writing() as db:
        challenge = found(await queries.lock(db, challenge_id))
        if challenge.named or user.id != challenge.maker_id:
            raise Refusal(Phrase("Only the player who made a challenge for everyone can end it."))
        if challenge.closes_at <= (now := services.calendar.now()):
            return
        await queries.change(db, challenge.id, ending=Ending.NOTICE)
        if not await close_if_done(db, replace(challenge, ending=Ending.NOTICE), now):
            closes_at = min(challenge.closes_at, now + NOTICE)
            await queries.close(db, challenge.id, closes_at)
            await queries.schedule(db, Work.WINNER, [challenge], closes_at)
        await queries.schedule(db, Work.CARD_EDIT, [challenge], now)


async def rematch(
    services: Services, user: User, challenge_id: str, language: Language = ENGLISH
) -> Rematch:
    """Make the next round, with the same options. If there is one already, return the newest."""
    async with services.database.writing() as db:
        await ensure_player(services, db, user)
        await queries.lock_with_rematch(db, challenge_id)
        old = found(await queries.find(db, challenge_id))
        _check_rematch(services, user, old)
        (rival_id,) = set(old.parties) - {user.id} if old.named else [None]
        afresh = partial(
            new_challenge, services, db, user, rival_id, old.terms, old.id, language=language
        )
        made = await queries.newest_after(db, old.id)
        if made is None:
            made = await afresh()
            await queries.add(db, made)
            return Rematch(made.id, to_post=True, new=True)
        now = services.calendar.now()
        lost = made.posting_since is not None and made.posting_since <= now - POSTING_TAKES
        if not lost or made.rematch_of != old.id:
            return Rematch(made.id, to_post=False, new=False)
        # The id stays, so that the first card works too if it did appear.
        if made.number is None:  # Nobody has accepted it, so it starts afresh as this asker's.
            await queries.change(db, made.id, **vars(replace(await afresh(), id=made.id)))
        else:
            await queries.change(db, made.id, posting_since=now)
        return Rematch(made.id, to_post=True, new=False)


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
    if challenge.closes_at > (now := services.calendar.now()):
        await queries.change(db, challenge.id, ending=ending, rematch_of=None)
        await close_early(db, challenge.id, now)
        await queries.schedule(db, Work.CARD_EDIT, [challenge], now)


def _check_rematch(services: Services, user: User, old: Challenge) -> None:
    check_admitted(old, user.id)
    if old.closes_at > services.calendar.now():
        raise Refusal(
            Phrase("That challenge is still open. There can be a rematch once it has closed.")
        )
    if old.ending in CALLED_OFF:
        raise NoGame(Phrase("That challenge was called off. You can make one with /challenge."))
    if old.channel_id != user.channel_id:  # The other players may not be able to see this one.
        raise Refusal(
            Phrase("That challenge was made in another chat. Tap Rematch on its card there.")
        )
