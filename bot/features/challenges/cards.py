"""A challenge's card, which is its public message: who has played, their places, and who won."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.features.challenges import queries
from bot.features.challenges.matches import who_can_end
from bot.features.challenges.service import found
from bot.games.services import Services
from bot.languages import Language, for_locale
from bot.store.records.challenges import CALLED_OFF, Ending, Person, Standing, Terms, Verdict, Wins
from bot.store.records.jobs import Work

_IN_TALLY = 4


@dataclass(frozen=True)
class Card:
    """What a card shows. It holds no deal's number, and nothing of a game still being played."""

    id: str
    terms: Terms
    language: Language
    """That of its public messages, whoever taps them."""
    named: bool
    abandoned: bool
    """Whether one of its two players has gone, and their result with them."""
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
    can_end: Collection[int]
    """The players who may use `End now`."""
    round: int
    tally: Sequence[Wins]
    """The leaders of the series. It is empty in the first round."""
    posted: bool = field(compare=False)
    """Whether it is known to be in the chat."""
    message_id: int | None = field(compare=False)
    """The message that the bot keeps up to date unasked, if it may."""
    reply_id: int | None = field(compare=False)
    edits_failing: bool = field(compare=False)

    @property
    def closed(self) -> bool:
        return self.closes_at <= self.as_of

    @property
    def can_be_accepted(self) -> bool:
        return not (self.closed or self.abandoned)

    @property
    def can_be_replayed(self) -> bool:
        return self.closed and not self.abandoned and self.ending not in CALLED_OFF

    @property
    def winners(self) -> list[Person]:
        """Those who won. Several are a tie."""
        return [it.player for it in self.standings if it.verdict in (Verdict.WON, Verdict.TIED)]

    def has_player(self, player_id: int) -> bool:
        """Say whether someone made it, was named in it or accepted it."""
        people = (self.maker, self.rival, *(it.player for it in self.standings))
        return any(it and it.id == player_id for it in people)

    def standing_of(self, player_id: int) -> Standing | None:
        return next((it for it in self.standings if it.player.id == player_id), None)


async def card(services: Services, challenge_id: str) -> Card:
    async with services.database.reading() as db:
        challenge = found(await queries.find(db, challenge_id))
        now = services.calendar.now()  # First, so that a card drawn as closed has every last move.
        standings = await queries.standings(db, challenge, now)
        expected = await queries.expected(db, challenge)
        people = await queries.people(db, {*expected, *challenge.parties}, challenge.server_id)
        number = await queries.round_number(db, challenge)
        tally = await queries.tally(db, challenge, now, _IN_TALLY) if number > 1 else []
        edits_failing = await queries.edits_are_failing(db, challenge.id)
    finished = {it.player.id: it.place is not None for it in standings}
    is_open = challenge.closes_at > now
    # Once it has closed, only a named player is still listed, as not having played.
    listed = not challenge.ending if challenge.named else is_open
    absent = [it for it in expected if listed and not challenge.abandoned and it not in finished]
    return Card(
        id=challenge.id,
        terms=challenge.terms,
        language=for_locale(challenge.language),
        named=challenge.named,
        abandoned=challenge.abandoned,
        maker=people.get(challenge.maker_id or 0),
        rival=people.get(challenge.rival_id or 0),
        channel_id=challenge.channel_id,
        closes_at=challenge.closes_at,
        ending=challenge.ending,
        as_of=now,
        standings=standings,
        absent=[people[it] for it in absent],
        can_end=who_can_end(challenge, finished) if is_open and not challenge.ending else (),
        round=number,
        tally=tally,
        posted=challenge.posting_since is None,
        message_id=challenge.message_id,
        reply_id=challenge.reply_id,
        edits_failing=edits_failing,
    )


async def next_round(services: Services, challenge_id: str) -> str | None:
    """Return the id of a later round of this series, if one is open."""
    async with services.database.reading() as db:
        newest = await queries.newest_after(db, challenge_id)
    return newest.id if newest and newest.closes_at > services.calendar.now() else None


async def newer_than(services: Services, drawn: Card) -> Card | None:
    """Return the card as it is now, if it has changed."""
    latest = await card(services, drawn.id)
    return None if (latest, latest.closed) == (drawn, drawn.closed) else latest


async def note_posted(services: Services, challenge_id: str, editable_id: int | None) -> None:
    """Record that a card is in the chat, with its message's id if the bot may edit it unasked."""
    async with services.database.writing() as db:
        await queries.change(db, challenge_id, posting_since=None, message_id=editable_id)
        challenge = found(await queries.find(db, challenge_id))
        for work in (Work.CARD_EDIT, Work.WINNER):
            await queries.schedule(db, work, [challenge], challenge.closes_at)


async def outdate(services: Services, challenge_id: str, after: timedelta = timedelta()) -> None:
    """Have the bot redraw a card, if it may."""
    async with services.database.writing() as db:
        challenge = found(await queries.find(db, challenge_id))
        await queries.schedule(db, Work.CARD_EDIT, [challenge], services.calendar.now() + after)
