"""Who is asking. The store keeps their names, because Discord won't tell them to a board later."""

from dataclasses import dataclass, replace

from bot.play.house import House
from bot.store import players
from bot.store.engines import Connection
from bot.store.records import Membership, Player


@dataclass(frozen=True)
class Visitor:
    id: int
    name: str
    channel_id: int | None = None
    server_id: int | None = None
    nickname: str | None = None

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
    if membership := _membership(house, visitor):
        await players.join(db, visitor.id, membership)
    player, _ = await players.find(db, visitor.id)
    return player or newcomer


def _membership(house: House, visitor: Visitor) -> Membership | None:
    if visitor.server_id is None:
        return None
    return Membership(visitor.server_id, visitor.name_here, house.calendar.today())
