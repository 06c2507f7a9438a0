"""Which tables have reached their players.

A game is marked `unshown` by the transaction that changes it or brings it back, and no typed line
is played in it until the mark is cleared. Clearing it at once would cost every tap a second
transaction, so deliveries are kept here and saved together. Losing them, as to `kill -9`, is safe:
the next line only shows the table again.
"""

from dataclasses import replace
from itertools import islice

from bot.store import games
from bot.store.database import Database
from bot.store.records import Game

_AT_ONCE = 500


class Deliveries:
    def __init__(self) -> None:
        self._unsaved: dict[str, int] = {}

    def note(self, game_id: str, revision: int) -> None:
        self._unsaved[game_id] = revision

    def forget(self, game_id: str) -> None:
        self._unsaved.pop(game_id, None)

    def applied_to(self, game: Game) -> Game:
        """A game just loaded, as it would be had every delivery been saved."""
        delivered = game.unshown and self._unsaved.get(game.id) == game.revision
        return replace(game, unshown=False) if delivered else game

    async def save(self, database: Database) -> None:
        for _ in range(0, len(self._unsaved), _AT_ONCE):
            async with database.writing() as db:
                batch = dict(islice(self._unsaved.items(), _AT_ONCE))
                await games.set_shown(db, batch)
            for game_id, revision in batch.items():
                if self._unsaved.get(game_id) == revision:
                    self.forget(game_id)
