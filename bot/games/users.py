"""Who is asking. The store keeps their names, because Discord won't tell them to a board later."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.games.secrets import keyed_hash
from bot.games.services import Services
from bot.store import players, servers, streaks
from bot.store.engines import Connection
from bot.store.records.games import Membership, Player
from solitaire.errors import Refusal

MEMBERSHIP = timedelta(days=90)
"""How long a server's boards list a player after they last used the bot there."""


@dataclass(frozen=True)
class User:
    id: int
    name: str
    channel_id: int | None = None
    server_id: int | None = None
    nickname: str | None = None
    moderator: bool = False
    """Whether they may manage messages in this channel."""
    asked_at: datetime | None = None
    """When their request arrived."""

    @property
    def name_here(self) -> str:
        return self.nickname or self.name


async def load_player(services: Services, user: User) -> Player:
    """Return the user as a player, with this visit noted. Nothing is stored about a stranger."""
    async with services.database.reading() as db:
        player, known = await players.find(db, user.id, user.server_id)
    if player is None:
        return Player(user.id, user.name)
    return await note_visit(services, user, player, known)


async def note_visit(
    services: Services, user: User, player: Player, known: Membership | None
) -> Player:
    """Bring what is stored of a player up to date. It costs a write only if something changed."""
    if (player.name, known) != (user.name, _membership(services, user)):
        async with services.database.writing() as db:
            if await players.change(db, user.id, name=user.name):
                await _join(services, db, user, known)
    return replace(player, name=user.name)


async def ensure_player(services: Services, db: Connection, user: User) -> Player:
    """Store the user as a player. Their other transactions wait until this one ends."""
    newcomer = Player(user.id, user.name)
    await players.add_or_lock(db, newcomer)
    deleted_at = await players.deleted_at(db, _just_deleted_mark(services, user.id))
    if deleted_at and user.asked_at and user.asked_at < deleted_at:
        raise Refusal("You have deleted your data since you asked for that, so it wasn't done.")
    player, known = await players.find(db, user.id, user.server_id)
    await _join(services, db, user, known)
    return player or newcomer


async def note_deletion(services: Services, db: Connection, user: User) -> None:
    """Keep requests that are still under way, in any process, from storing the player again."""
    asked_at = user.asked_at or services.calendar.now()
    await players.note_deletion(db, _just_deleted_mark(services, user.id), asked_at)


def exclusion_mark(services: Services, server_id: int, user_id: int) -> str:
    """Return what stands for an excluded user in one server, even after they delete their data."""
    return keyed_hash(services.own_secret, f"excluded {user_id} from {server_id}")


async def _join(services: Services, db: Connection, user: User, known: Membership | None) -> None:
    """Store a player's name and visit in the server where they are, if either is news."""
    if (membership := _membership(services, user)) is None or membership == known:
        return
    await players.join(db, user.id, membership)
    mark = exclusion_mark(services, membership.server_id, user.id)
    await servers.link_exclusion(db, membership.server_id, mark, user.id)
    if known is None:  # They may have played elsewhere today.
        await streaks.count_for_servers(db, user.id, membership.seen)
    if known is None or known.name != membership.name:
        for hook in services.hooks.after_join:
            await hook(services, db, membership.server_id)


def _just_deleted_mark(services: Services, player_id: int) -> str:
    return keyed_hash(services.own_secret, f"deleted {player_id}")


def _membership(services: Services, user: User) -> Membership | None:
    if user.server_id is None:
        return None
    return Membership(user.server_id, user.name_here, services.calendar.today())
