"""Challenges: one secret game, for two players or for all who see its card."""

import asyncio
import secrets
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from bot.busy import Busy
from bot.play import puzzles, starting
from bot.play.calendar import DAY
from bot.play.challenge_results import close_if_done
from bot.play.errors import NoGame
from bot.play.house import House, keyed_hash
from bot.play.new_games import begin
from bot.play.sitting import Sitting
from bot.play.table import Table
from bot.play.visitors import Visitor, enrol
from bot.store import challenges, dailies
from bot.store.engines import Connection
from bot.store.records import Challenge, Kind
from solitaire.deals import LAST_DEAL
from solitaire.errors import Refusal
from solitaire.solver import Difficulty, find_deal
from solitaire.solver.puzzle_solving.grading import find_puzzle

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


class HeadToHead(NamedTuple):
    wins: int
    losses: int
    ties: int


async def make(house: House, visitor: Visitor, kind: Kind, rival_id: int | None) -> str:
    """Return its id. Its cards are chosen later, so that the card needn't wait for a search."""
    if rival_id == visitor.id:
        raise Refusal(
            "You can't challenge yourself. Name a friend, or nobody to let anyone accept."
        )
    async with house.database.writing() as db:
        await enrol(house, db, visitor)
        challenge = await _new(house, db, visitor, kind, rival_id)
        await challenges.add(db, challenge)
    return challenge.id


async def rematch(house: House, visitor: Visitor, challenge_id: str) -> Rematch:
    """The same kind of game for the same players. A challenge has only one, whoever asks."""
    async with house.database.writing() as db:
        await enrol(house, db, visitor)
        await challenges.lock_with_rematch(db, challenge_id)
        old = found(await challenges.find(db, challenge_id))
        _check_rematch(house, visitor, old)
        (rival_id,) = set(old.parties) - {visitor.id} if old.named else [None]
        afresh = partial(_new, house, db, visitor, old.kind, rival_id, old.id)
        made = await challenges.rematch_of(db, old.id)
        if made is None:
            made = await afresh()
            await challenges.add(db, made)
            return Rematch(made.id, to_post=True, new=True)
        now = house.calendar.now()
        if made.posting_since is None or made.posting_since > now - POSTING_TAKES:
            return Rematch(made.id, to_post=False, new=False)
        # Its card may be lost. The id stays, so that the first card works too if it did appear.
        if made.number is None:  # Nobody has accepted it, so it starts afresh as this asker's.
            await challenges.overwrite(db, replace(await afresh(), id=made.id))
        else:
            await challenges.set_posting(db, made.id, now)
        return Rematch(made.id, to_post=True, new=False)


async def withdraw(house: House, challenge_id: str) -> None:
    """Forget a challenge whose card didn't appear. That someone has accepted shows that it did."""
    async with house.database.writing() as db:
        challenge = await challenges.lock(db, challenge_id)
        if challenge and not await challenges.entrants(db, challenge):
            await challenges.delete(db, challenge_id)


async def needs_search(house: House, visitor: Visitor, challenge_id: str) -> bool:
    """Whether accepting would have to wait for the cards to be chosen."""
    return await _unchosen(house, visitor, challenge_id) is not None


async def accept(house: House, visitor: Visitor, challenge_id: str) -> Table:
    """Start the player's one attempt, or show it again."""
    async with house.choosing_challenge.setdefault(challenge_id, asyncio.Lock()):
        if unchosen := await _unchosen(house, visitor, challenge_id):
            number, par = await _search(house, visitor, unchosen.kind)
            async with house.database.writing() as db:
                await challenges.settle_number(db, challenge_id, number, par)
    async with house.database.writing() as db:
        player = await enrol(house, db, visitor)
        challenge = found(await challenges.lock(db, challenge_id))
        if (game := await challenges.attempt(db, challenge.id, player.id)) is None:
            await _check_entry(house, db, player.id, challenge)
            assert challenge.number is not None
            game = await begin(
                house,
                db,
                player,
                challenge.kind,
                challenge.number,
                difficulty=Difficulty.EASY,
                par=challenge.par,
                challenge_id=challenge.id,
                closes_at=challenge.closes_at,
            )
            await challenges.outdate_card(db, challenge.id, house.calendar.now())
    return (await Sitting(house, player, game).closed_if_due()).table()


async def head_to_head(house: House, player_id: int, other_id: int) -> HeadToHead:
    """Over the closed challenges that both accepted, so that ignoring one loses nothing."""
    async with house.database.reading() as db:
        met = await challenges.meetings(db, player_id, other_id, house.calendar.now())
    wins = sum(own.rank < other.rank for own, other in met)
    losses = sum(own.rank > other.rank for own, other in met)
    return HeadToHead(wins, losses, len(met) - wins - losses)


async def forget_player(house: House, db: Connection, player_id: int) -> None:
    """Before a locked player is deleted, take them off every card and mark open attempts."""
    involved = await challenges.involving(db, player_id, locked=True)
    await challenges.forget_player(db, player_id)
    now = house.calendar.now()
    for challenge in involved:
        await challenges.outdate_card(db, challenge.id, now)
        if challenge.closes_at > now and await challenges.attempt(db, challenge.id, player_id):
            await dailies.mark_spent(db, *_spent_mark(house, challenge, player_id))
        await close_if_done(db, _without(challenge, player_id), now)


def found(challenge: Challenge | None) -> Challenge:
    if challenge is None:
        raise NoGame("That challenge no longer exists. You can make one with /challenge.")
    return challenge


async def _new(
    house: House,
    db: Connection,
    maker: Visitor,
    kind: Kind,
    rival_id: int | None,
    rematch_of: str | None = None,
) -> Challenge:
    now = house.calendar.now()
    if await challenges.count_open(db, maker.id, now, now - POSTING_TAKES) >= MOST_OPEN:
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


def _check_rematch(house: House, visitor: Visitor, old: Challenge) -> None:
    if not old.admits(visitor.id):
        raise NoGame(_NOT_ADMITTED)
    if old.closes_at > house.calendar.now():
        raise Refusal("That challenge is still open. There can be a rematch once it has closed.")
    if old.named and len(old.parties) < 2:
        raise Refusal("The other player has left that challenge. You can make one with /challenge.")
    if old.channel_id != visitor.channel_id:  # The other players may not be able to see this one.
        raise Refusal("That challenge was made in another chat. Tap Rematch on its card there.")


async def _check_entry(house: House, db: Connection, player_id: int, challenge: Challenge) -> None:
    if await dailies.is_spent(db, *_spent_mark(house, challenge, player_id)):
        raise NoGame("You had your attempt at that challenge before you deleted your data.")
    if not challenge.admits(player_id):
        raise NoGame(_NOT_ADMITTED)
    if challenge.closes_at <= house.calendar.now():
        raise NoGame("That challenge has closed, and you have no game in it.")


async def _unchosen(house: House, visitor: Visitor, challenge_id: str) -> Challenge | None:
    """The challenge if it has no cards yet. Someone who may not play is refused before a search."""
    async with house.database.reading() as db:
        challenge = found(await challenges.find(db, challenge_id))
        if challenge.number is not None:
            return None
        await _check_entry(house, db, visitor.id, challenge)
    return challenge


async def _search(house: House, visitor: Visitor, kind: Kind) -> tuple[int, int | None]:
    """An easy game's number, and a puzzle's par."""
    run = partial(house.searches.run, player_id=visitor.id)
    if kind.rules.puzzle:
        if puzzle := await run(partial(find_puzzle, _numbers(puzzles.CANDIDATES), Difficulty.EASY)):
            return puzzle.number, puzzle.par
    elif number := await run(partial(find_deal, _numbers(starting.CANDIDATES), Difficulty.EASY)):
        return number, None
    raise Busy("I couldn't find cards for that challenge this time. Please try again.")


def _numbers(count: int) -> list[int]:
    return [secrets.randbelow(LAST_DEAL) + 1 for _ in range(count)]


def _without(challenge: Challenge, player_id: int) -> Challenge:
    if challenge.maker_id == player_id:
        return replace(challenge, maker_id=None)
    return replace(challenge, rival_id=None) if challenge.rival_id == player_id else challenge


def _spent_mark(house: House, challenge: Challenge, player_id: int) -> tuple[date, str]:
    """A mark is forgotten when its day closes. The spare day allows for a change of zone."""
    mark = keyed_hash(house.own_secret, f"spent challenge {challenge.id} {player_id}")
    return house.calendar.day_of(challenge.closes_at) + DAY, mark
