"""Who is asking. The store keeps their names, because Discord won't tell them to a board later."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.play.house import House, keyed_hash
from bot.store import players
from bot.store.engines import Connection
from bot.store.records import Membership, Player
from solitaire.errors import Refusal

_LONGEST_REQUEST = timedelta(hours=1)


@dataclass(frozen=True)
class Visitor:
    id: int
    name: str
    channel_id: int | None = None
    server_id: int | None = None
    nickname: str | None = None
    asked_at: datetime | None = None
    """When their request arrived."""

    @property
    def name_here(self) -> str:
        return self.nickname or self.name


async def greet(house: House, visitor: Visitor) -> Player:
    """The visitor as a player, with this visit noted. Nothing is stored about a stranger."""
    async with house.database.reading() as db:
        player, known = await players.find(db, visitor.id, visitor.server_id)
    if player is None:
        return Player(visitor.id, visitor.name)
    return await note_visit(house, visitor, player, known)


async def note_visit(
    house: House, visitor: Visitor, player: Player, known: Membership | None
) -> Player:
    """Bring what is stored of a player up to date. It costs a write only if something is news."""
    membership = _membership(house, visitor)
    if (player.name, known) != (visitor.name, membership):
        async with house.database.writing() as db:
            if await players.rename(db, visitor.id, visitor.name) and membership:
                await players.join(db, visitor.id, membership)
    return replace(player, name=visitor.name)


async def enrol(house: House, db: Connection, visitor: Visitor) -> Player:
    """Store the visitor as a player. Their other transactions wait until this one ends."""
    newcomer = Player(visitor.id, visitor.name)
    await players.enrol(db, newcomer)
    deleted_at = await players.deleted_at(db, _deletion_mark(house, visitor.id))
    if deleted_at and visitor.asked_at and visitor.asked_at < deleted_at:
        raise Refusal("You have deleted your data since you asked for that, so it wasn't done.")
    if membership := _membership(house, visitor):
        await players.join(db, visitor.id, membership)
    player, _ = await players.find(db, visitor.id)
    return player or newcomer


async def note_deletion(house: House, db: Connection, visitor: Visitor) -> None:
    """Keep requests that are still under way, in any process, from storing the player again."""
    asked_at = visitor.asked_at or house.calendar.now()
    await players.note_deletion(db, _deletion_mark(house, visitor.id), asked_at)


async def forget_old_deletions(house: House) -> None:
    async with house.database.writing() as db:
        await players.forget_deletions(db, before=house.calendar.now() - _LONGEST_REQUEST)


def _deletion_mark(house: House, player_id: int) -> str:
    return keyed_hash(house.own_secret, f"deleted {player_id}")


def _membership(house: House, visitor: Visitor) -> Membership | None:
    if visitor.server_id is None:
        return None
    return Membership(visitor.server_id, visitor.name_here, house.calendar.today())
