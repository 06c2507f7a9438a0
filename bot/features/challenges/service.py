"""Makes and accepts challenges, and takes a deleted player out of them."""

import secrets
from datetime import date, timedelta

from bot.clock import DAY
from bot.errors import NoGame
from bot.features.challenges import queries
from bot.features.challenges.results import close_if_done
from bot.games.loading import LoadedGame
from bot.games.new_games import begin
from bot.games.secrets import keyed_hash
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.games.view import GameView
from bot.languages import Language
from bot.store import days, games
from bot.store.engines import Connection
from bot.store.records.challenges import Challenge, Terms
from bot.store.records.games import Spare
from bot.store.records.jobs import Work
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

MOST_UNDER_WAY = 10
"""How many open challenges of one player's making may have been accepted by others."""


async def make(
    services: Services, user: User, terms: Terms, rival_id: int | None, language: Language
) -> str:
    """Make a challenge, and return its id. It takes no spare cards until someone accepts."""
    if rival_id == user.id:
        raise Refusal(
            "You can't challenge yourself. Name a friend, or nobody to let anyone accept."
        )
    async with services.database.writing() as db:
        await ensure_player(services, db, user)
        challenge = await new_challenge(services, db, user, terms, rival_id, language)
        await queries.add(db, challenge)
    return challenge.id


async def withdraw(services: Services, challenge_id: str) -> None:
    """Forget a challenge whose card didn't appear, unless a tap has since shown that it did."""
    async with services.database.writing() as db:
        challenge = await queries.lock(db, challenge_id)
        if challenge and challenge.posting_since and not await queries.entrants(db, challenge.id):
            await queries.delete(db, challenge_id)


async def accept(services: Services, user: User, challenge_id: str) -> GameView:
    """Start the player's one attempt, or show it again."""
    async with services.database.writing() as db:
        player = await ensure_player(services, db, user)
        challenge = found(await queries.lock(db, challenge_id))
        if (game := await games.in_challenge(db, challenge.id, player.id)) is None:
            await _check_entry(services, db, player.id, challenge)
            cards = await _cards_of(services, db, player.id, challenge)
            game = await begin(
                services,
                db,
                player,
                challenge.kind,
                cards.number,
                difficulty=challenge.difficulty,
                par=cards.par,
                challenge_id=challenge.id,
                closes_at=challenge.closes_at,
            )
            await queries.schedule(db, Work.CARD_EDIT, [challenge], services.calendar.now())
    return (await LoadedGame(services, player, game).closed_if_due()).table()


async def forget_player(services: Services, db: Connection, player_id: int) -> None:
    """Before a locked player is deleted, take them off every card and mark open attempts."""
    involved = await queries.forget_player(db, player_id)
    now = services.calendar.now()
    for challenge in involved:
        if challenge.closes_at > now and await games.in_challenge(db, challenge.id, player_id):
            await days.mark_spent(db, *spent_mark(services, challenge, player_id))
        await close_if_done(db, challenge, now, leaving=player_id)
    await queries.schedule(db, Work.CARD_EDIT, involved, now)


def found(challenge: Challenge | None) -> Challenge:
    if challenge is None:
        raise NoGame("That challenge no longer exists. You can make one with /challenge.")
    return challenge


async def new_challenge(
    services: Services,
    db: Connection,
    maker: User,
    terms: Terms,
    rival_id: int | None,
    language: Language,
    rematch_of: str | None = None,
) -> Challenge:
    """Return a challenge that is ready to be stored, unless its maker has too many."""
    now = services.calendar.now()
    if await queries.count_under_way(db, maker.id, now) >= MOST_UNDER_WAY:
        raise Refusal(
            Phrase.plural(
                "You have {count} challenge under way, which is the limit. "
                "You can make another when it has closed.",
                "You have {count} challenges under way, which is the limit. "
                "You can make another when one of them has closed.",
                count=MOST_UNDER_WAY,
            )
        )
    return Challenge(
        id=secrets.token_urlsafe(9),
        **terms._asdict(),
        maker_id=maker.id,
        rival_id=rival_id,
        named=rival_id is not None,
        closes_at=now + timedelta(minutes=terms.minutes),
        server_id=maker.server_id,
        channel_id=maker.channel_id,
        rematch_of=rematch_of,
        posting_since=now,
        language=language.code,
    )


def check_admitted(challenge: Challenge, player_id: int) -> None:
    if challenge.named and player_id not in challenge.parties:
        raise NoGame(
            "That challenge is between two other players. You can make one with /challenge."
        )
    if challenge.abandoned:
        raise NoGame("The other player has left that challenge. You can make one with /challenge.")


async def _check_entry(
    services: Services, db: Connection, player_id: int, challenge: Challenge
) -> None:
    _day, mark = spent_mark(services, challenge, player_id)
    if await days.is_spent(db, mark):
        raise NoGame("You had your attempt at that challenge, but that game is no longer stored.")
    check_admitted(challenge, player_id)
    if challenge.closes_at <= services.calendar.now():
        raise NoGame("That challenge has closed, and you have no game in it.")


async def _cards_of(
    services: Services, db: Connection, player_id: int, challenge: Challenge
) -> Spare:
    """Return a locked challenge's cards. They are taken from the spares for its first player."""
    if challenge.number is not None:
        return Spare(challenge.number, challenge.par)
    spare = await services.spares.take(db, player_id, challenge.kind, challenge.difficulty)
    await queries.change(db, challenge.id, number=spare.number, par=spare.par)
    return spare


def spent_mark(services: Services, challenge: Challenge, player_id: int) -> tuple[date, str]:
    """Return the mark of a used attempt, and the day after which it is forgotten.

    The extra day allows for a change of time zone.
    """
    mark = keyed_hash(services.own_secret, f"spent challenge {challenge.id} {player_id}")
    return services.calendar.day_of(challenge.closes_at) + DAY, mark
