"""What a shared game adds to an ordinary one: who changed it, and who is in charge of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.errors import NoGame
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.games.view import Contribution, GameRef, GameView, describe
from bot.languages import Language, for_locale
from bot.store import games, shared_tables
from bot.store.engines import Connection
from bot.store.records.games import Game, Preferences
from bot.store.shared_tables import Change, SharedTable
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

_SHOWN_WITHIN = timedelta(seconds=3)
_GONE = Phrase("That table no longer exists. You can start another with /together.")


class Overtaken(NamedTuple):
    """Someone else changed the position first."""

    name: str | None
    long_ago: bool
    """Whether the newest position should have been on the message by now."""


async def record(services: Services, db: Connection, user: User, game: Game) -> None:
    """Note who made a revision, in the transaction that saves it."""
    made = Change(game.revision, len(game.history.actions) - 1, user.id, user.name)
    where = user.server_id, user.name_here, services.calendar.today()
    if not await shared_tables.add_change(db, game.id, made, *where):
        await ensure_player(services, db, user)
        await shared_tables.add_change(db, game.id, made, *where)


async def check_in_charge(services: Services, user: User, game_id: str) -> None:
    async with services.database.reading() as db:
        table, _, _ = _found(await shared_tables.find(db, game_id))
    if user.id != table.starter_id and not user.moderator:
        raise Refusal(
            Phrase("Only whoever started this table, or a moderator, can end it or start it over.")
        )


async def overtaken(services: Services, user: User, tapped: GameRef) -> Overtaken | None:
    """Say who changed the position that a user tapped on, unless it was the user."""
    async with services.database.reading() as db:
        table, revision, changed_at = _found(await shared_tables.find(db, tapped.game_id))
        first = await shared_tables.changes(db, table, tapped.revision + 1)
    if revision == tapped.revision or (first and first[0].player_id == user.id):
        return None
    long_ago = services.calendar.now() - changed_at > _SHOWN_WITHIN
    return Overtaken(first[0].name if first else None, long_ago)


async def with_players(services: Services, table: GameView) -> GameView:
    """Add who made the last change and, to a finished game, how many moves each player made."""
    if table.changed_by and not table.outcome:
        return table
    game_id, revision = table.ref
    async with services.database.reading() as db:
        posted, _, _ = _found(await shared_tables.find(db, game_id))
        made = await shared_tables.changes(db, posted, *([] if table.outcome else [revision]))
    made = [it for it in made if it.revision <= revision]
    credits = _credits(made) if table.outcome else ()
    return replace(table, changed_by=made[-1].name if made else None, credits=credits)


async def first_language(services: Services, game_id: str) -> Language:
    """Return the language in which a table was first posted."""
    async with services.database.reading() as db:
        table, _, _ = _found(await shared_tables.find(db, game_id))
    return for_locale(table.language)


async def newest(services: Services, game_id: str) -> GameView:
    async with services.database.reading() as db:
        game = await games.find(db, game_id)
    if game is None:
        raise NoGame(_GONE)
    return describe(game, Preferences(), services.calendar.now())


async def revision_for(services: Services, game_id: str, message_id: int) -> int | None:
    """Return the game's revision, or None if its table has moved on to a newer message."""
    async with services.database.reading() as db:
        table, revision, _ = _found(await shared_tables.find(db, game_id))
    if table.message_id and table.message_id > message_id:
        return None
    if table.message_id != message_id:
        async with services.database.writing() as db:
            await shared_tables.change(db, game_id, message_id=message_id)
    return revision


def _credits(changes: Sequence[Change]) -> tuple[Contribution, ...]:
    """Count each player's moves that still stand, the most first."""
    standing: list[Change] = []
    for change in changes:
        del standing[change.actions :]
        if change.actions > len(standing):
            standing.append(change)
    counts = Counter((it.player_id, it.name) for it in standing)
    return tuple(Contribution(name, moves) for (_, name), moves in counts.most_common() if name)


def _found(found: tuple[SharedTable, int, datetime] | None) -> tuple[SharedTable, int, datetime]:
    if found is None:
        raise NoGame(_GONE)
    return found
