"""The one attempt that each player has at a day's daily, and at its puzzle."""

from dataclasses import dataclass
from datetime import date

from bot.play.calendar import DAY
from bot.play.errors import NoGame
from bot.play.house import House, keyed_hash
from bot.play.sitting import Sitting, sit_at
from bot.play.starting import begin
from bot.play.table import Table, outcome_at
from bot.play.visitors import Visitor, enrol
from bot.store import dailies, games
from bot.store.engines import Connection
from bot.store.records import DaysGame, Kind

_MARKS = {Kind.PUZZLE: "spent puzzle", Kind.DAILY: "spent"}
"""The games of each day, and how a deleted player's attempt is marked."""


@dataclass(frozen=True)
class Overlap:
    """The hour after midnight, for a player who hasn't finished yesterday's attempt."""

    unfinished: Table
    today: date


async def overlap(house: House, visitor: Visitor, kind: Kind = Kind.DAILY) -> Overlap | None:
    today = house.calendar.today()
    async with house.database.reading() as db:
        game = await games.attempt(db, visitor.id, today - DAY, kind)
    if game is None or outcome_at(game, house.calendar.now()):
        return None
    return Overlap((await sit_at(house, visitor, game)).table(), today)


async def begin_day(house: House, day: date) -> None:
    """Store when a day closes, and the day before it, so that no change of zone can move them."""
    calendar = house.calendar
    for each in (day - DAY, day):
        if each not in calendar.closings:
            async with house.database.writing() as db:
                stored = await dailies.settle_closing(db, each, calendar.closes_at(each))
            calendar.closings[each] = stored


async def start_or_resume(
    house: House, visitor: Visitor, kind: Kind, day: date, chosen: DaysGame
) -> Table:
    await begin_day(house, day)
    async with house.database.writing() as db:
        player = await enrol(house, db, visitor)
        if game := await games.attempt(db, player.id, day, kind):
            return Sitting(house, player, game).table()
        if await dailies.is_spent(db, day, _spent_mark(house, kind, player.id, day)):
            raise NoGame(
                f"You had your attempt at today's {kind.rules.title.lower()} before you deleted "
                "your data. There's a new one tomorrow, and other games until then."
            )
        game = await begin(
            house,
            db,
            player,
            kind,
            chosen.number,
            day=day,
            difficulty=chosen.difficulty,
            par=chosen.par,
        )
    return Sitting(house, player, game).table()


async def still_to_play(house: House, player_id: int, first: Kind) -> Kind | None:
    """One of today's games that a player hasn't finished: the kind given `first`, if it is."""
    async with house.database.reading() as db:
        for kind in sorted(_MARKS, key=first.__ne__):
            game = await games.attempt(db, player_id, house.calendar.today(), kind)
            if game is None or game.outcome is None:
                return kind
    return None


async def remember_attempts(house: House, db: Connection, player_id: int) -> None:
    """Before a player is deleted, leave a nameless mark on those of today's games they began."""
    day = house.calendar.today()
    for kind in _MARKS:
        if await games.attempt(db, player_id, day, kind):
            await dailies.mark_spent(db, day, _spent_mark(house, kind, player_id, day))


def _spent_mark(house: House, kind: Kind, player_id: int, day: date) -> str:
    return keyed_hash(house.own_secret, f"{_MARKS[kind]} {day} {player_id}")
