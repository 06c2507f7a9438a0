"""A challenge as anyone may know it, and which cards the bot should redraw."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.play.challenges import found
from bot.play.house import House
from bot.store import challenges
from bot.store.records import Challenge, Entrant, Kind, Result

_RETRY_AFTER = timedelta(minutes=2)


class Person(NamedTuple):
    id: int
    name: str | None
    """None for a rival who has never played."""


class Standing(NamedTuple):
    player: Person
    place: int | None
    """None while they are playing. Equal results share one."""
    result: Result


@dataclass(frozen=True)
class Card:
    """Holds no secret number, and nothing of a game that is still being played."""

    id: str
    kind: Kind
    named: bool
    maker: Person | None
    """None once they have deleted their data, as is `rival`."""
    rival: Person | None
    rematch: bool
    closes_at: datetime
    as_of: datetime
    number: int | None
    """None while it is secret, or if nobody accepted."""
    standings: Sequence[Standing]
    """The best first, and those still playing last."""

    @property
    def closed(self) -> bool:
        return self.closes_at <= self.as_of

    @property
    def abandoned(self) -> bool:
        """Whether one of its two players has gone, and their result with them."""
        return self.named and not (self.maker and self.rival)

    @property
    def winners(self) -> list[Person]:
        if self.abandoned or not self.closed:
            return []
        return [it.player for it in self.standings if it.place == 1 and it.result.score]

    @property
    def absent(self) -> list[Person]:
        """Those of its two players who haven't accepted."""
        entered = {it.player.id for it in self.standings}
        return [it for it in (self.maker, self.rival) if self.named and it and it.id not in entered]


class Redraw(NamedTuple):
    """A card that this process is to edit. Unless it says that it has, any may after `until`."""

    card_id: str
    channel_id: int
    message_id: int
    until: datetime


async def card(house: House, challenge_id: str) -> Card:
    async with house.database.reading() as db:
        challenge = found(await challenges.find(db, challenge_id))
        now = house.calendar.now()  # First, so that a card drawn as closed has every last move.
        entrants = await challenges.entrants(db, challenge)
        names = await challenges.names(db, challenge)
    closed = challenge.closes_at <= now
    maker, rival = (
        Person(it, names.get(it)) if it else None for it in (challenge.maker_id, challenge.rival_id)
    )
    return Card(
        id=challenge.id,
        kind=challenge.kind,
        named=challenge.named,
        maker=maker,
        rival=rival,
        rematch=challenge.rematch_of is not None,
        closes_at=challenge.closes_at,
        as_of=now,
        number=challenge.number if closed else None,
        standings=list(_standings(entrants, closed)),
    )


async def keep_up_to_date(house: House, challenge_id: str, message_id: int) -> None:
    async with house.database.writing() as db:
        await challenges.set_card(db, challenge_id, message_id)


async def claim_redraws(house: House, but_channels: Collection[int], most: int) -> list[Redraw]:
    """Take on cards that are out of date, each in a channel of its own."""
    now = house.calendar.now()
    async with house.database.reading() as db:
        due = await challenges.cards_due(db, now, but_channels, most)
    return [claim for it in due if (claim := await _claim(house, it, now + _RETRY_AFTER))]


async def note_redrawn(house: House, redraw: Redraw, drawn: Card) -> None:
    """A card that has changed since it was claimed stays due."""
    next_time = None if drawn.closed else drawn.closes_at
    async with house.database.writing() as db:
        await challenges.move_redraw(db, redraw.card_id, redraw.until, next_time)


async def postpone(house: House, redraw: Redraw, seconds: float) -> None:
    later = house.calendar.now() + timedelta(seconds=seconds)
    async with house.database.writing() as db:
        await challenges.move_redraw(db, redraw.card_id, redraw.until, later)


async def note_gone(house: House, redraw: Redraw) -> None:
    async with house.database.writing() as db:
        await challenges.set_card(db, redraw.card_id, None)


async def _claim(house: House, challenge: Challenge, until: datetime) -> Redraw | None:
    assert challenge.channel_id
    assert challenge.message_id
    async with house.database.writing() as db:
        claimed = await challenges.move_redraw(db, challenge.id, challenge.redraw_at, until)
    return (
        Redraw(challenge.id, challenge.channel_id, challenge.message_id, until) if claimed else None
    )


def _standings(entrants: Sequence[Entrant], closed: bool) -> Iterator[Standing]:
    """At closing, an unfinished game ranks as it stands."""
    ranked = sorted((it for it in entrants if it.finished or closed), key=lambda it: it.result.rank)
    places: dict[Result, int] = {}
    for position, entrant in enumerate(ranked, 1):
        place = places.setdefault(entrant.result, position)
        yield Standing(Person(entrant.player_id, entrant.name), place, entrant.result)
    for entrant in entrants:
        if not (entrant.finished or closed):
            yield Standing(Person(entrant.player_id, entrant.name), None, Result())
