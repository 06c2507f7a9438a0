"""All that is stored about a player, but for the numbers of deals that are still secret."""

import asyncio
import gzip
import io
import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

from bot.features.account import queries
from bot.features.challenges import queries as challenges
from bot.games import streaks
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import open_deal, outcome_at, stars
from bot.store import players
from bot.store.records.challenges import Challenge
from bot.store.records.games import Game
from bot.store.streaks import days_played
from solitaire.layout import POINTS_PER_CARD
from solitaire.moves import write_moves

_BATCH = 25
_LARGEST_BATCH_BYTES = 300_000
"""A batch of the longest games, even if it didn't compress at all."""
_LARGEST_PLAIN_BYTES = 1_000_000
"""A small export isn't compressed, since a phone can then open it."""

_to_json = partial(json.dumps, default=str)


class Export(NamedTuple):
    content: bytes
    compressed: bool
    games: range
    """Which of the player's games it holds, counted from the newest."""
    games_in_all: int


async def export_file(
    services: Services, user: User, most_bytes: int, skip: int = 0
) -> Export | None:
    """Write JSON with as many games as fit after the first `skip`. A thread compresses it."""
    async with services.lock(export_file):  # One at a time, which bounds their memory.
        if (found := await _player(services, user)) is None:
            return None
        stored, ids = found
        file, count, now = _File(stored), 0, services.calendar.now()
        for start in range(skip, len(ids), _BATCH):
            async with services.database.reading() as db:
                games = await queries.find_games(db, ids[start : start + _BATCH])
            await asyncio.to_thread(file.add, [_game(game, now) for game in games])
            count += _BATCH
            if file.packed_bytes + _LARGEST_BATCH_BYTES > most_bytes:
                break
        content, compressed = await asyncio.to_thread(file.finish, most_bytes)
    return Export(content, compressed, range(len(ids))[skip : skip + count], len(ids))


class _File:
    """One JSON object, compressed as it grows, with a line for each game."""

    def __init__(self, player: dict[str, Any]) -> None:
        self._packed = io.BytesIO()
        self._packer = gzip.GzipFile(fileobj=self._packed, mode="wb", compresslevel=6, mtime=0)
        self._write(_to_json(player, indent=1).removesuffix("\n}") + ',\n "games": [')
        self._separator = ""

    @property
    def packed_bytes(self) -> int:
        return self._packed.tell()

    def add(self, games: list[dict[str, Any]]) -> None:
        for game in games:
            self._write(f"{self._separator}\n  {_to_json(game)}")
            self._separator = ","
        self._packer.flush()

    def finish(self, most_bytes: int) -> tuple[bytes, bool]:
        self._write("\n ]\n}\n")
        small = self._packer.tell() <= min(most_bytes, _LARGEST_PLAIN_BYTES)
        self._packer.close()
        packed = self._packed.getvalue()
        return (gzip.decompress(packed), False) if small else (packed, True)

    def _write(self, text: str) -> None:
        self._packer.write(text.encode())


async def _player(services: Services, user: User) -> tuple[dict[str, Any], Sequence[str]] | None:
    """Return all that is stored except the games, and the ids of the games."""
    async with services.database.reading() as db:
        player, _ = await players.find(db, user.id)
        servers = await players.memberships(db, user.id)
        ids = await queries.game_ids(db, user.id, services.calendar.now())
        scores = await queries.scores_of(db, user.id)
        involved = await challenges.involving(db, user.id)
        streak = await streaks.current(db, player, services.calendar)
        last_day = max((await days_played(db, [user.id]))[user.id], default=None)
        shared = await queries.shared_tables_of(db, user.id)
        in_settings = await queries.in_server_settings(db, user.id)
    listed = [_challenge(it, user.id) for it in sorted(involved, key=lambda it: it.closes_at)]
    if player is None:
        # Being named in a challenge stores their id, and no more.
        return ({"id": str(user.id), "challenges": listed}, []) if listed else None
    stored = {
        "id": str(player.id),
        "name": player.name,
        "settings": asdict(player.preferences),
        "streak": {"length": streak.length, "last_day": last_day, "best": streak.best},
        "servers": [{"id": str(it.server_id), "name": it.name, "seen": it.seen} for it in servers],
        "scores": scores,
        "last_table": ids.index(player.table_id) + 1 if player.table_id in ids else None,
        "challenges": listed,
        "shared_tables": shared,
    }
    return stored | in_settings, ids


def _challenge(challenge: Challenge, player_id: int) -> dict[str, Any]:
    """Describe a challenge, with nothing of its other players. The game in it has its number."""
    roles = {challenge.maker_id: "maker", challenge.rival_id: "named"}
    return {
        "id": challenge.id,
        "kind": challenge.kind,
        "role": roles.get(player_id, "entrant"),
        "for_two": challenge.named,
        "difficulty": challenge.difficulty,
        "minutes_open": challenge.minutes,
        "closes_at": challenge.closes_at,
        "ending": challenge.ending,
        "language": challenge.language,
        "server": challenge.server_id and str(challenge.server_id),
        "channel": challenge.channel_id and str(challenge.channel_id),
        "message": challenge.message_id and str(challenge.message_id),
        "reply": challenge.reply_id and str(challenge.reply_id),
        "rematch_of": challenge.rematch_of,
    }


def _game(game: Game, now: datetime) -> dict[str, Any]:
    number, acted = open_deal(game, now), game.history.acted
    return {
        "kind": game.kind,
        "day": game.day,
        "started_at": game.started_at,
        "last_played_at": game.touched_at,
        "deal": number and str(number),
        "difficulty": game.difficulty,
        "public_channel": game.public_channel and str(game.public_channel),
        "outcome": outcome_at(game, now),
        "points": game.cards_up * POINTS_PER_CARD if acted and not game.kind.rules.puzzle else 0,
        "tries": game.tries,
        "par": game.par,
        "stars": stars(game),
        "hinted": game.hinted,
        "late_for": game.late_for,
        "challenge": game.challenge_id,
        "moves": write_moves(game.history.moves),
        "last_try": game.last_try and write_moves(game.last_try.moves),
    }
