"""A player at one of their games: loads it, and commits each change before it is shown."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from bot.play import challenge_results, scoring
from bot.play.errors import NoGame
from bot.play.house import House
from bot.play.table import Table, Turn, describe, opening_of, outcome_at, try_number
from bot.play.visitors import Visitor, greet, note_visit
from bot.store import games, players
from bot.store.records import Game, Kind, Outcome, Player
from solitaire.endings import Status, status
from solitaire.layout import Layout
from solitaire.moves import Move
from solitaire.position import Position
from solitaire.shortcuts import safe_moves

_GONE = "That game no longer exists. You can start a new one here."


@dataclass(frozen=True)
class Sitting:
    house: House
    player: Player
    game: Game

    @cached_property
    def position(self) -> Position:
        return position_of(self.game)

    def table(self, notice: str | None = None) -> Table:
        table = describe(self.game, self.player.preferences, self.house.calendar.now())
        return replace(table, notice=notice)

    def is_at(self, turn: Turn) -> bool:
        return turn.revision == self.game.revision

    def can_play(self, turn: Turn) -> bool:
        return self.is_at(turn) and self.game.outcome is None

    async def play(self, moves: Iterable[Move]) -> Table | None:
        """Play these moves, then the safe cards. None if the game changed or closed meanwhile."""
        action = tuple(moves)
        layout = self.position.after_all(action).layout
        if self.player.preferences.autoplay:
            action, layout = with_safe_cards(action, layout)
        game = replace(
            self.game,
            history=self.game.history.then(action),
            cards_up=layout.cards_up,
            outcome=outcome_of(self.game.kind, layout),
            undone=False,
            tries=try_number(self.game),
        )
        if (saved := await self._save(game)) is None:
            return None
        now = self.house.calendar.now()
        return describe(saved, self.player.preferences, now, before=self.position)

    async def change(self, game: Game) -> Sitting:
        """Save a change that plays no move. If another got in first, that one stands instead."""
        saved = await self._save(game)
        return replace(self, game=saved) if saved else await self.reloaded()

    async def tried(self, notice: str | None = None) -> Table:
        """The table after an attempt to play that changed nothing, such as a hint or a stale tap.

        It still shows that the player's mind is on this game, which `/move` needs to know.
        """
        game, sent = self.game, self.player.tables_sent
        if game.id != self.player.table_id and game.moved_after != sent:
            async with self.house.database.writing() as db:
                await games.change(db, game.id, moved_after=sent)
        return self.table(notice)

    async def reloaded(self) -> Sitting:
        async with self.house.database.reading() as db:
            game = await games.find(db, self.game.id)
        if game is None:
            raise NoGame(_GONE)
        return await replace(self, game=game).closed_if_due()

    async def closed_if_due(self) -> Sitting:
        outcome = outcome_at(self.game, self.house.calendar.now())
        if outcome is self.game.outcome:
            return self
        return await self.change(replace(self.game, outcome=outcome))

    async def _save(self, game: Game) -> Game | None:
        """Compare and set. Returns None if the game has changed or closed since it was loaded."""
        async with self.house.database.writing() as db:
            await players.lock(db, self.player.id)
            challenge = await challenge_results.lock_if_finishing(db, game)
            now = self.house.calendar.now()
            game = replace(game, revision=game.revision + 1, unshown=True)
            if game.outcome is not Outcome.CLOSED:
                if game.closes_at and game.closes_at <= now:
                    return None
                game = replace(game, touched_at=now, moved_after=self.player.tables_sent)
            if not await games.advance(db, game):
                return None
            await scoring.credit(db, self.game, game, self.house.calendar)
            return await challenge_results.record(db, self.game, game, challenge, now)


async def sit(house: House, visitor: Visitor, game_id: str) -> Sitting:
    """Sit down at the game that a control names."""
    async with house.database.reading() as db:
        found = await players.find_by_game(db, game_id, visitor.server_id)
    if found is None:
        raise NoGame(_GONE)
    game, player, membership = found
    if player.id != visitor.id:
        raise NoGame("That's someone else's game. You can have one of your own here.")
    player = await note_visit(house, visitor, player, membership)
    return await Sitting(house, player, game).closed_if_due()


async def sit_at(house: House, visitor: Visitor, game: Game) -> Sitting:
    return await Sitting(house, await greet(house, visitor), game).closed_if_due()


def position_of(game: Game) -> Position:
    return opening_of(game).after_all(game.history.moves)


def with_safe_cards(action: tuple[Move, ...], layout: Layout) -> tuple[tuple[Move, ...], Layout]:
    for move in safe_moves(layout):
        action, layout = (*action, move), layout.after(move)
    return action, layout


def natural_outcome(layout: Layout) -> Outcome | None:
    return {Status.WON: Outcome.WON, Status.DEAD: Outcome.DEAD}.get(status(layout))


def outcome_of(kind: Kind, layout: Layout) -> Outcome | None:
    """In a puzzle a dead position ends only the try."""
    return None if kind.rules.puzzle and not layout.won else natural_outcome(layout)
