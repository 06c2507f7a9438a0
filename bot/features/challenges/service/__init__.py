"""Challenges: one secret game, for two players or for all who see its card."""

import secrets
from collections.abc import Collection
from dataclasses import replace
from datetime import date, timedelta
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from bot.clock import DAY
from bot.errors import Busy, NoGame
from bot.features.challenges import queries
from bot.features.challenges.queries import spares
from bot.features.challenges.service.results import close_if_done
from bot.games.loading import LoadedGame
from bot.games.new_games import begin
from bot.games.secrets import keyed_hash
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.games.view import GameView
from bot.kinds import Kind
from bot.store import days
from bot.store.engines import Connection
from bot.store.records.challenges import Challenge, Spare
from solitaire.errors import Refusal
from solitaire.solver import Difficulty

OPEN_FOR = timedelta(hours=48)
MOST_OPEN = 10
"""Of one player's making."""
POSTING_TAKES = timedelta(seconds=10)
"""A card that isn't known to be in the chat by then may be lost, as when the bot was killed."""

_NOT_ADMITTED = "That challenge is between two other players. You can make one with /challenge."


class Rematch(NamedTuple):
    id: str
    to_post: bool
    """Whether the asker is the one to post its card."""
    new: bool


class Verdict(StrEnum):
    """How a challenge ended for one player. Equal results tie, even if neither scored."""

    WON = "won"
    LOST = "lost"
    TIED = "tied"


class HeadToHead(NamedTuple):
    wins: int
    losses: int
    ties: int


async def make(services: Services, user: User, kind: Kind, rival_id: int | None) -> str:
    """Make a challenge, and return its id. It takes no spare cards until someone accepts."""
    if rival_id == user.id:
        raise Refusal(
            "You can't challenge yourself. Name a friend, or nobody to let anyone accept."
        )
    async with services.database.writing() as db:
        await ensure_player(services, db, user)
        challenge = await _new(services, db, user, kind, rival_id)
        await queries.add(db, challenge)
    return challenge.id


async def rematch(services: Services, user: User, challenge_id: str) -> Rematch:
    """The same kind of game for the same players. A challenge has only one, whoever asks."""
    async with services.database.writing() as db:
        await ensure_player(services, db, user)
        await queries.lock_with_rematch(db, challenge_id)
        old = found(await queries.find(db, challenge_id))
        _check_rematch(services, user, old)
        (rival_id,) = set(old.parties) - {user.id} if old.named else [None]
        afresh = partial(_new, services, db, user, old.kind, rival_id, old.id)
        made = await queries.rematch_of(db, old.id)
        if made is None:
            made = await afresh()
            await queries.add(db, made)
            return Rematch(made.id, to_post=True, new=True)
        now = services.calendar.now()
        if made.posting_since is None or made.posting_since > now - POSTING_TAKES:
            return Rematch(made.id, to_post=False, new=False)
        # Its card may be lost. The id stays, so that the first card works too if it did appear.
        if made.number is None:  # Nobody has accepted it, so it starts afresh as this asker's.
            await queries.overwrite(db, replace(await afresh(), id=made.id))
        else:
            await queries.set_posting(db, made.id, now)
        return Rematch(made.id, to_post=True, new=False)


async def withdraw(services: Services, challenge_id: str) -> None:
    """Forget a challenge whose card didn't appear. That someone has accepted shows that it did."""
    async with services.database.writing() as db:
        challenge = await queries.lock(db, challenge_id)
        if challenge and not await queries.entrants(db, challenge):
            await queries.delete(db, challenge_id)


async def accept(services: Services, user: User, challenge_id: str) -> GameView:
    """Start the player's one attempt, or show it again."""
    async with services.database.writing() as db:
        player = await ensure_player(services, db, user)
        challenge = found(await queries.lock(db, challenge_id))
        if (game := await queries.attempt(db, challenge.id, player.id)) is None:
            await _check_entry(services, db, player.id, challenge)
            cards = await _cards_of(db, challenge)
            game = await begin(
                services,
                db,
                player,
                challenge.kind,
                cards.number,
                difficulty=Difficulty.EASY,
                par=cards.par,
                challenge_id=challenge.id,
                closes_at=challenge.closes_at,
            )
            await queries.outdate_card(db, challenge.id, services.calendar.now())
    return (await LoadedGame(services, player, game).closed_if_due()).table()


async def head_to_head(services: Services, player_id: int, other_id: int) -> HeadToHead:
    """Compare two players in the closed challenges that both accepted."""
    return _counted(await _verdicts(services, player_id, other_id=other_id))


async def record(services: Services, player_id: int) -> HeadToHead:
    """Count all of a player's verdicts."""
    return _counted(await _verdicts(services, player_id))


async def verdicts(
    services: Services, player_id: int, challenge_ids: Collection[str]
) -> dict[str, Verdict]:
    """Judge those of these challenges that have closed, and that someone else played too."""
    return await _verdicts(services, player_id, challenge_ids)


async def _verdicts(
    services: Services,
    player_id: int,
    challenge_ids: Collection[str] | None = None,
    other_id: int | None = None,
) -> dict[str, Verdict]:
    now = services.calendar.now()
    async with services.database.reading() as db:
        leads = await queries.leads(db, player_id, now, challenge_ids, other_id)
    by_lead = {1: Verdict.WON, 0: Verdict.TIED, -1: Verdict.LOST}
    return {challenge_id: by_lead[lead] for challenge_id, lead in leads.items()}


def _counted(judged: dict[str, Verdict]) -> HeadToHead:
    count = list(judged.values()).count
    return HeadToHead(count(Verdict.WON), count(Verdict.LOST), count(Verdict.TIED))


async def involving(services: Services, player_id: int) -> list[Challenge]:
    """Those that a player made, was named in or accepted."""
    async with services.database.reading() as db:
        return await queries.involving(db, player_id)


async def opponents(services: Services, player_id: int, challenge_ids: list[str]) -> dict[str, str]:
    """The other player's name, in those of these challenges that are between two."""
    async with services.database.reading() as db:
        return await queries.opponents(db, player_id, challenge_ids)


async def forget_player(services: Services, db: Connection, player_id: int) -> None:
    """Before a locked player is deleted, take them off every card and mark open attempts."""
    involved = await queries.involving(db, player_id, locked=True)
    await queries.forget_player(db, player_id)
    now = services.calendar.now()
    for challenge in involved:
        await queries.outdate_card(db, challenge.id, now)
        if challenge.closes_at > now and await queries.attempt(db, challenge.id, player_id):
            await days.mark_spent(db, *spent_mark(services, challenge, player_id))
        await close_if_done(db, _without(challenge, player_id), now)


def found(challenge: Challenge | None) -> Challenge:
    if challenge is None:
        raise NoGame("That challenge no longer exists. You can make one with /challenge.")
    return challenge


async def _new(
    services: Services,
    db: Connection,
    maker: User,
    kind: Kind,
    rival_id: int | None,
    rematch_of: str | None = None,
) -> Challenge:
    now = services.calendar.now()
    if await queries.count_open(db, maker.id, now, now - POSTING_TAKES) >= MOST_OPEN:
        raise Refusal(
            f"You have {MOST_OPEN} challenges open, which is the limit. "
            "Each closes after two days, or when both of its two players have finished."
        )
    return Challenge(
        id=secrets.token_urlsafe(9),
        kind=kind,
        maker_id=maker.id,
        rival_id=rival_id,
        named=rival_id is not None,
        closes_at=now + OPEN_FOR,
        server_id=maker.server_id,
        channel_id=maker.channel_id,
        rematch_of=rematch_of,
        posting_since=now,
    )


def _check_rematch(services: Services, user: User, old: Challenge) -> None:
    if not old.admits(user.id):
        raise NoGame(_NOT_ADMITTED)
    if old.closes_at > services.calendar.now():
        raise Refusal("That challenge is still open. There can be a rematch once it has closed.")
    if old.named and len(old.parties) < 2:
        raise Refusal("The other player has left that challenge. You can make one with /challenge.")
    if old.channel_id != user.channel_id:  # The other players may not be able to see this one.
        raise Refusal("That challenge was made in another chat. Tap Rematch on its card there.")


async def _check_entry(
    services: Services, db: Connection, player_id: int, challenge: Challenge
) -> None:
    if await days.is_spent(db, *spent_mark(services, challenge, player_id)):
        raise NoGame("You had your attempt at that challenge before you deleted your data.")
    if not challenge.admits(player_id):
        raise NoGame(_NOT_ADMITTED)
    if challenge.closes_at <= services.calendar.now():
        raise NoGame("That challenge has closed, and you have no game in it.")


async def _cards_of(db: Connection, challenge: Challenge) -> Spare:
    """Return a locked challenge's cards. They are taken from the spares for its first player."""
    if challenge.number is not None:
        return Spare(challenge.number, challenge.par)
    if (spare := await spares.take(db, challenge.kind, Difficulty.EASY)) is None:
        raise Busy("I have no cards of that kind ready just now. Tap Accept again in a minute.")
    await queries.settle_number(db, challenge.id, spare.number, spare.par)
    return spare


def _without(challenge: Challenge, player_id: int) -> Challenge:
    if challenge.maker_id == player_id:
        return replace(challenge, maker_id=None)
    return replace(challenge, rival_id=None) if challenge.rival_id == player_id else challenge


def spent_mark(services: Services, challenge: Challenge, player_id: int) -> tuple[date, str]:
    """A mark is forgotten when its day closes. The spare day allows for a change of zone."""
    mark = keyed_hash(services.own_secret, f"spent challenge {challenge.id} {player_id}")
    return services.calendar.day_of(challenge.closes_at) + DAY, mark
