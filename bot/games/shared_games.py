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
from bot.store import games, jobs, shared_tables
from bot.store.engines import Connection
from bot.store.records.games import Game, Preferences
from bot.store.shared_tables import Change, SharedTable
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

_TIME_TO_NOTICE = timedelta(seconds=1.5)
_SHOWN_WITHIN = timedelta(seconds=3)
_EDIT_AFTER = timedelta(seconds=10)
"""If no tap's own edit is known to have shown a change by then, the scheduler makes one."""
_GONE = Phrase("That table no longer exists. You can start another with /together.")


class Overtaken(NamedTuple):
    """A change that came before a tap, so that the tap did nothing."""

    own: bool
    """Whether the same player made it, as with a double tap."""
    name: str | None
    long_ago: bool
    """Whether the newest position should have been on the message by now."""


async def record(services: Services, db: Connection, user: User, game: Game) -> None:
    """Note who made a revision and that it must be shown, in the transaction that saves it."""
    made = Change(game.revision, len(game.history.actions) - 1, user.id, user.name)
    where = user.server_id, user.name_here, services.calendar.today()
    if not await shared_tables.add_change(db, game.id, made, *where):
        await ensure_player(services, db, user)
        await shared_tables.add_change(db, game.id, made, *where)
    table, _, _ = await _find(db, game.id)
    await jobs.mark(db, table.edits, game.touched_at + _EDIT_AFTER)


async def note_shown(services: Services, ref: GameRef) -> None:
    """Spare the scheduler an edit, now that the tap which made a revision has shown it."""
    async with services.database.writing() as db:
        await shared_tables.drop_edit(db, *ref, _EDIT_AFTER)


async def posting(services: Services, game_id: str) -> tuple[SharedTable, int]:
    """Return where a game's table is posted, and the game's revision."""
    async with services.database.reading() as db:
        table, revision, _ = await _find(db, game_id)
    return table, revision


async def posted_in(services: Services, game_id: str, message_id: int) -> tuple[SharedTable, int]:
    """As `posting`, once a message of the table is noted as its place, unless it has a newer."""
    table, revision = await posting(services, game_id)
    if (table.message_id or 0) >= message_id:
        return table, revision
    async with services.database.writing() as db:
        await shared_tables.set_message(db, game_id, message_id)
    return await posting(services, game_id)


async def too_soon(services: Services, user: User, game: Game) -> bool:
    """Whether another player changed a game so lately that a tap was aimed at the old table."""
    tapped_at = user.asked_at or services.calendar.now()
    if not game.revision or abs(tapped_at - game.touched_at) >= _TIME_TO_NOTICE:
        return False
    async with services.database.reading() as db:
        return await shared_tables.changed_by(db, game.id, game.revision) != user.id


async def check_in_charge(services: Services, user: User, game_id: str) -> None:
    """Refuse a user who may not give the game up or start it over."""
    table, _ = await posting(services, game_id)
    if user.id != table.starter_id and not user.moderator:
        raise Refusal(
            "Only whoever started this table, or a moderator, can end it or start it over."
        )


async def overtaken(services: Services, user: User, tapped: GameRef) -> Overtaken | None:
    """Say who changed the position that a user tapped on or, if nobody has, who made it."""
    async with services.database.reading() as db:
        table, revision, changed_at = await _find(db, tapped.game_id)
        made = await shared_tables.changes(db, table, min(tapped.revision + 1, revision))
    if not made:  # A restore has raised the revision.
        return None
    long_ago = services.calendar.now() - changed_at > _SHOWN_WITHIN
    return Overtaken(made[0].player_id == user.id, made[0].name, long_ago)


async def with_players(services: Services, table: GameView) -> GameView:
    """Add who last moved or took back and, to a finished game, how many moves each player made."""
    if table.changed_by and not table.outcome:
        return table
    game_id, revision = table.ref
    async with services.database.reading() as db:
        posted, _, _ = await _find(db, game_id)
        made = await shared_tables.changes(db, posted)
    made = [it for it in made if it.revision <= revision]
    credits = _credits(made) if table.outcome else ()
    before = [0, *(it.actions for it in made)]
    movers = [it.name for it, had in zip(made, before, strict=False) if it.actions != had]
    return replace(table, changed_by=movers[-1] if movers else None, credits=credits)


async def newest(services: Services, game_id: str) -> GameView:
    async with services.database.reading() as db:
        game = await games.find(db, game_id)
    if game is None:
        raise NoGame(_GONE)
    return describe(game, Preferences(), services.calendar.now())


def _credits(changes: Sequence[Change]) -> tuple[Contribution, ...]:
    """Count each player's moves that still stand, the most first."""
    standing: list[Change] = []
    for change in changes:
        del standing[change.actions :]
        if change.actions > len(standing):
            standing.append(change)
    counts = Counter((it.player_id, it.name) for it in standing)
    return tuple(Contribution(name, moves) for (_, name), moves in counts.most_common() if name)


async def _find(db: Connection, game_id: str) -> tuple[SharedTable, int, datetime]:
    if (found := await shared_tables.find(db, game_id)) is None:
        raise NoGame(_GONE)
    return found
