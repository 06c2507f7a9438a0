"""Starts shared games, and takes a deleted player's name off them."""

import secrets

from bot.clock import DAY
from bot.features.together import queries
from bot.games.loading import LoadedGame, load_game
from bot.games.new_games import begin
from bot.games.services import Services
from bot.games.users import User, ensure_player
from bot.games.view import GameView
from bot.kinds import Kind
from bot.store import jobs, players, shared_tables
from bot.store.engines import Connection
from bot.store.records.games import Player
from bot.store.shared_tables import SharedTable
from solitaire import graded
from solitaire.errors import Refusal
from solitaire.solver import Difficulty

MOST_A_DAY = 100
"""That one player may start."""


async def start(
    services: Services,
    user: User,
    kind: Kind,
    difficulty: Difficulty,
    *,
    editable: bool,
    language: str,
) -> GameView:
    pars = (
        graded.puzzles(difficulty) if kind.rules.puzzle else dict.fromkeys(graded.deals(difficulty))
    )
    owner, since = Player(-1 - secrets.randbits(62), ""), services.calendar.now() - DAY
    async with services.database.writing() as db:
        await ensure_player(services, db, user)
        if await queries.count_started(db, user.id, since) >= MOST_A_DAY:
            raise Refusal("You have reached the limit of shared tables for 24 hours.")
        had = await queries.numbers(db, user.id, kind)
        number = secrets.choice([it for it in pars if it not in had] or list(pars))
        await players.add_or_lock(db, owner)
        game = await begin(
            services, db, owner, kind, number, difficulty=difficulty, par=pars[number]
        )
        await shared_tables.add(
            db, SharedTable(game.id, user.id, user.server_id, user.channel_id, editable, language)
        )
    return LoadedGame(services, owner, game).table()


async def look(services: Services, user: User, game_id: str) -> GameView:
    table = (await load_game(services, user, game_id)).table()
    assert table.kind.rules.shared  # Any other could be private, and is about to be posted.
    return table


async def forget_player(services: Services, db: Connection, player_id: int) -> None:
    """Before a player is deleted, have their name taken off each table. The games go on."""
    tables = await queries.tables_of(db, player_id)
    await jobs.mark(db, [job for it in tables for job in it.edits], services.calendar.now())
