"""The daily challenge: one deal for everyone, that can be won, and one attempt each."""

from dataclasses import dataclass
from datetime import date
from functools import partial

from bot.play.calendar import DAY
from bot.play.errors import NoGame
from bot.play.house import House, keyed_hash
from bot.play.sitting import Sitting, sit_at
from bot.play.starting import CANDIDATES, begin, reopen
from bot.play.table import Table, outcome_at
from bot.play.visitors import Visitor, enrol
from bot.store import dailies, games
from bot.store.engines import Connection
from bot.store.records import Kind
from solitaire.deals import LAST_DEAL
from solitaire.solver import Difficulty, find_deal


@dataclass(frozen=True)
class Overlap:
    """The hour after midnight, for a player who hasn't finished yesterday's attempt."""

    unfinished: Table
    today: date


async def overlap(house: House, visitor: Visitor) -> Overlap | None:
    today = house.calendar.today()
    async with house.database.reading() as db:
        game = await games.attempt(db, visitor.id, today - DAY)
    if game is None or outcome_at(game, house.calendar.now()):
        return None
    return Overlap((await sit_at(house, visitor, game)).table(), today)


async def attempt(house: House, visitor: Visitor) -> Table:
    """Start or resume today's attempt. At a first start this waits for the deal to be chosen."""
    day = house.calendar.today()
    number = await deal_for(house, day)
    async with house.database.writing() as db:
        player = await enrol(house, db, visitor)
        game = await games.attempt(db, player.id, day)
        if game is None:
            if await dailies.is_spent(db, day, _spent_mark(house, player.id, day)):
                raise NoGame(
                    "You had your attempt at today's daily before you deleted your data. "
                    "There's a new one tomorrow, and other games until then."
                )
            game = await begin(house, db, player, Kind.DAILY, number, day=day)
        else:
            game = await reopen(house, db, game)
    return Sitting(house, player, game).table()


async def prepare(house: House) -> None:
    """Choose today's and tomorrow's deals ahead of the first player, and tidy up after old ones."""
    async with house.database.writing() as db:
        await dailies.forget_spent(db, through=house.calendar.last_closed_day())
    today = house.calendar.today()
    for day in (today, today + DAY):
        await deal_for(house, day)


async def deal_for(house: House, day: date) -> int:
    """A day's deal: the first of its candidates that the fair player wins. It never changes."""
    if number := await _stored_deal(house, day):
        return number
    async with house.choosing_daily:
        if number := await _stored_deal(house, day):
            return number
        search = partial(find_deal, candidates(house.daily_seed, day), Difficulty.EASY)
        number = await house.searches.run_for_everyone(search)
        if number is None:
            raise RuntimeError(f"The fair player won none of the candidates for {day}.")
        async with house.database.writing() as db:
            return await dailies.settle_deal(db, day, number)


def candidates(seed: str, day: date) -> list[int]:
    hashes = (keyed_hash(seed, f"daily {day} {index}") for index in range(CANDIDATES))
    return [int(digest, 16) % LAST_DEAL + 1 for digest in hashes]


async def remember_attempts(house: House, db: Connection, player_id: int) -> None:
    """Before a player is deleted, leave a nameless mark on today's daily if they have tried it."""
    day = house.calendar.today()
    if await games.attempt(db, player_id, day):
        await dailies.mark_spent(db, day, _spent_mark(house, player_id, day))


def _spent_mark(house: House, player_id: int, day: date) -> str:
    return keyed_hash(house.own_secret, f"spent {day} {player_id}")


async def _stored_deal(house: House, day: date) -> int | None:
    async with house.database.reading() as db:
        return await dailies.deal(db, day)
