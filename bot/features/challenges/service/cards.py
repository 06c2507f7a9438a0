"""A challenge as anyone may know it, and which cards the bot should redraw."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from bot import clock
from bot.features.challenges import queries
from bot.features.challenges.service import found
from bot.games.services import Services
from bot.kinds import Kind
from bot.store.records.challenges import Entrant, Result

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
    as_of: datetime = field(compare=False)
    number: int | None
    """None while it is secret, or if nobody accepted."""
    standings: Sequence[Standing]
    """The best first, and those still playing last."""
    posted: bool = field(compare=False)
    """Whether it is known to be in the chat."""
    kept_message_id: int | None = field(compare=False)
    """The message that the bot keeps up to date, unless Discord refused its last edit."""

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
    """A card that the bot is to edit."""

    card_id: str
    channel_id: int
    message_id: int
    due_at: datetime
    """Once it is claimed, this is when any process may try again."""
    refusals: int


async def card(services: Services, challenge_id: str) -> Card:
    async with services.database.reading() as db:
        challenge = found(await queries.find(db, challenge_id))
        now = services.calendar.now()  # First, so that a card drawn as closed has every last move.
        entrants = await queries.entrants(db, challenge)
        names = await queries.names(db, challenge)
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
        posted=challenge.posting_since is None,
        kept_message_id=None if challenge.refusals else challenge.message_id,
    )


async def newer_than(services: Services, drawn: Card) -> Card | None:
    """Return the card as it is now, if it has changed.

    Ask after every edit. A slow one can arrive after a later one, and put a deleted name back.
    """
    latest = await card(services, drawn.id)
    return None if (latest, latest.closed) == (drawn, drawn.closed) else latest


async def note_posted(services: Services, challenge_id: str, editable_id: int | None) -> None:
    """Record that a card is in the chat, with its message's id if the bot may edit it unasked."""
    async with services.database.writing() as db:
        await queries.set_posting(db, challenge_id, None)
        await queries.set_card(db, challenge_id, editable_id)


async def outdate(services: Services, challenge_id: str, after: timedelta = timedelta()) -> None:
    """Have the bot redraw a card, if it may."""
    async with services.database.writing() as db:
        await queries.outdate_card(db, challenge_id, services.calendar.now() + after)


async def due(services: Services, but_channels: Collection[int], most: int) -> list[Redraw]:
    """Return cards that are out of date, each in a channel of its own."""
    async with services.database.reading() as db:
        cards = await queries.cards_due(db, services.calendar.now(), but_channels, most)
    return [
        Redraw(it.id, it.channel_id, it.message_id, it.redraw_at, it.refusals)
        for it in cards
        if it.channel_id and it.message_id and it.redraw_at
    ]


async def claim(services: Services, redraw: Redraw) -> Redraw | None:
    """Take on a card that is due. Only the first process to ask gets it."""
    until = services.calendar.now() + _RETRY_AFTER
    async with services.database.writing() as db:
        claimed = await queries.move_redraw(db, redraw.card_id, redraw.due_at, until)
    return redraw._replace(due_at=until) if claimed else None


async def note_redrawn(services: Services, redraw: Redraw, drawn: Card) -> None:
    """A card that has changed since it was claimed stays due."""
    next_time = None if drawn.closed else drawn.closes_at
    async with services.database.writing() as db:
        undisturbed = await queries.move_redraw(db, redraw.card_id, redraw.due_at, next_time)
        if redraw.refusals:
            await queries.set_refusals(db, redraw.card_id, 0)
    if not undisturbed and await newer_than(services, drawn):
        await outdate(services, drawn.id)  # Another process's edit may have overtaken this one.


async def note_refused(services: Services, redraw: Redraw) -> None:
    refusals = redraw.refusals + 1
    later = services.calendar.now() + clock.wait_after_refusals(refusals)
    async with services.database.writing() as db:
        await queries.move_redraw(db, redraw.card_id, redraw.due_at, later)
        await queries.set_refusals(db, redraw.card_id, refusals)


async def postpone(services: Services, redraw: Redraw, seconds: float) -> None:
    later = services.calendar.now() + timedelta(seconds=seconds)
    async with services.database.writing() as db:
        await queries.move_redraw(db, redraw.card_id, redraw.due_at, later)


async def note_gone(services: Services, redraw: Redraw) -> None:
    async with services.database.writing() as db:
        await queries.set_card(db, redraw.card_id, None)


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
