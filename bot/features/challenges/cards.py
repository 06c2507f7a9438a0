"""A challenge's card, which is its public message: who has played, their places, and who won."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.features.challenges import queries
from bot.features.challenges.queries import series
from bot.features.challenges.service import found
from bot.games.services import Services
from bot.languages import Language, for_locale
from bot.store.records.challenges import Ending, Entrant, Result, Terms, Wins

_IN_TALLY = 4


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
    """What a card shows. It holds no deal's number, and nothing of a game still being played."""

    id: str
    terms: Terms
    language: Language
    """That of its public messages, whoever taps them."""
    named: bool
    maker: Person | None
    """None once they have deleted their data, as is `rival`."""
    rival: Person | None
    channel_id: int | None
    closes_at: datetime
    ending: Ending | None
    as_of: datetime = field(compare=False)
    standings: Sequence[Standing]
    """The best first, and those still playing last."""
    absent: Sequence[Person]
    """Those who are expected to play, and haven't accepted."""
    round: int
    tally: Sequence[Wins]
    """The leaders of the series. It is empty in the first round."""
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
    def can_be_accepted(self) -> bool:
        return not (self.closed or self.abandoned)

    @property
    def can_be_replayed(self) -> bool:
        return self.closed and not self.abandoned and self.ending in (None, Ending.NOTICE)

    @property
    def winners(self) -> list[Person]:
        """Those in first place, if it has closed and at least two played. Several are a tie."""
        contested = self.closed and len(self.standings) > 1
        return [it.player for it in self.standings if contested and it.place == 1]

    def standing_of(self, player_id: int) -> Standing | None:
        return next((it for it in self.standings if it.player.id == player_id), None)


async def card(services: Services, challenge_id: str) -> Card:
    async with services.database.reading() as db:
        challenge = found(await queries.find(db, challenge_id))
        now = services.calendar.now()  # First, so that a card drawn as closed has every last move.
        entrants = await queries.entrants(db, challenge.id, challenge.server_id)
        names = await queries.names(db, challenge)
        parties = {it: Person(it, names.get(it)) for it in challenge.parties}
        closed = challenge.closes_at <= now
        expected = parties if challenge.named else {}
        if challenge.rematch_of and not (challenge.named or closed):
            last_round = await queries.entrants(db, challenge.rematch_of, challenge.server_id)
            expected = {it.player_id: Person(it.player_id, it.name) for it in last_round} | parties
        number = await series.round_number(db, challenge)
        tally = await series.tally(db, challenge, now, _IN_TALLY) if number > 1 else []
    entered = {it.player_id for it in entrants}
    awaited = not (challenge.abandoned or challenge.ending)
    return Card(
        id=challenge.id,
        terms=challenge.terms,
        language=for_locale(challenge.language),
        named=challenge.named,
        maker=parties.get(challenge.maker_id or 0),
        rival=parties.get(challenge.rival_id or 0),
        channel_id=challenge.channel_id,
        closes_at=challenge.closes_at,
        ending=challenge.ending,
        as_of=now,
        standings=list(_standings(entrants, closed)),
        absent=[it for it in expected.values() if awaited and it.id not in entered],
        round=number,
        tally=tally,
        posted=challenge.posting_since is None,
        kept_message_id=None if challenge.refusals else challenge.message_id,
    )


async def next_round(services: Services, challenge_id: str) -> str | None:
    """Return the id of a later round of this series, if one is open."""
    async with services.database.reading() as db:
        newest = await series.newest_after(db, challenge_id)
    return newest.id if newest and newest.closes_at > services.calendar.now() else None


async def newer_than(services: Services, drawn: Card) -> Card | None:
    """Return the card as it is now, if it has changed.

    Ask after every edit. A slow one can arrive after a later one, and put a deleted name back.
    """
    latest = await card(services, drawn.id)
    return None if (latest, latest.closed) == (drawn, drawn.closed) else latest


async def note_posted(services: Services, challenge_id: str, editable_id: int | None) -> None:
    """Record that a card is in the chat, with its message's id if the bot may edit it unasked."""
    async with services.database.writing() as db:
        await queries.change(db, challenge_id, posting_since=None)
        await queries.set_card(db, challenge_id, editable_id)


async def outdate(services: Services, challenge_id: str, after: timedelta = timedelta()) -> None:
    """Have the bot redraw a card, if it may."""
    async with services.database.writing() as db:
        await queries.outdate_card(db, challenge_id, services.calendar.now() + after)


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
