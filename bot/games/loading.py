"""Loads a game with its player, and commits each change before it is shown."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from bot.errors import NoGame
from bot.games import scoring, shared_games
from bot.games.services import Services
from bot.games.users import User, load_player, note_visit
from bot.games.view import GameRef, GameView, describe, opening_of, outcome_at, try_number
from bot.kinds import Kind
from bot.store import games, players
from bot.store.records.games import Game, Outcome, Player
from solitaire.endings import Status, status
from solitaire.errors import Refusal
from solitaire.history import History
from solitaire.layout import Layout
from solitaire.moves import Move
from solitaire.phrases import Phrase
from solitaire.position import Position
from solitaire.shortcuts import with_safe_cards

_GONE = Phrase("That game no longer exists. You can start a new one here.")


@dataclass(frozen=True)
class LoadedGame:
    services: Services
    player: Player
    game: Game
    guest: User | None = None
    """At a shared table, the user who is acting. `player` is then nobody."""
    too_soon: bool = False
    """Whether the guest tapped before they could have noticed another player's change."""
    changed: bool = False
    """Whether this request has changed it."""

    @cached_property
    def before_last(self) -> Position:
        """The position before the last action. A request replays its game only this once."""
        return opening_of(self.game).after_all(History(self.game.history.actions[:-1]).moves)

    @cached_property
    def position(self) -> Position:
        return self.before_last.after_all(self.game.history.actions[-1])

    def table(self, notice: str | None = None, before_last: Position | None = None) -> GameView:
        preferences, now = self.player.preferences, self.services.calendar.now()
        table = describe(self.game, preferences, now, before_last or self.before_last)
        changed_by = self.guest.name_here if self.guest and self.changed else None
        return replace(table, notice=notice, changed_by=changed_by)

    def is_at(self, ref: GameRef) -> bool:
        return ref.revision == self.game.revision and not self.too_soon

    def can_play(self, ref: GameRef) -> bool:
        return self.is_at(ref) and self.game.outcome is None

    async def play(self, moves: Iterable[Move]) -> GameView | None:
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
        return replace(self, game=saved, changed=True).table(before_last=self.position)

    async def check_in_charge(self) -> None:
        """Refuse a guest who may not give the game up or start it over."""
        if self.guest:
            await shared_games.check_in_charge(self.services, self.guest, self.game.id)

    async def change(self, game: Game) -> LoadedGame:
        """Save a change that plays no move. If another got in first, that one stands instead."""
        saved = await self._save(game)
        return replace(self, game=saved, changed=True) if saved else await self.reloaded()

    async def reloaded(self) -> LoadedGame:
        async with self.services.database.reading() as db:
            game = await games.find(db, self.game.id)
        if game is None:
            raise NoGame(_GONE)
        return await replace(self, game=game).closed_if_due()

    async def closed_if_due(self) -> LoadedGame:
        outcome = outcome_at(self.game, self.services.calendar.now())
        if outcome is self.game.outcome:
            return self
        return await self.change(replace(self.game, outcome=outcome))

    async def _save(self, game: Game) -> Game | None:
        """Compare and set. Returns None if the game has changed or closed since it was loaded."""
        async with self.services.database.writing() as db:
            await players.lock(db, self.player.id)
            for prepare in self.services.hooks.before_save:
                await prepare(db, game)
            now = self.services.calendar.now()
            game = replace(game, revision=game.revision + 1)
            if game.outcome is not Outcome.CLOSED:
                if game.closes_at and game.closes_at <= now:
                    return None
                game = replace(game, touched_at=now)
            if not await games.advance(db, game):
                return None
            if self.guest:
                await shared_games.record(self.services, db, self.guest, game)
            await scoring.credit(db, self.game, game, self.services.calendar)
            for record in self.services.hooks.after_save:
                game = await record(db, self.game, game, now)
            return game


async def load_game(services: Services, user: User, game_id: str) -> LoadedGame:
    """Load the game that a control names. It must be the user's own, or shared."""
    async with services.database.reading() as db:
        found = await players.find_by_game(db, game_id, user.server_id)
    if found is None:
        raise NoGame(_GONE)
    game, player, membership = found
    if game.kind.rules.shared:
        return LoadedGame(services, player, game, guest=user)
    if player.id != user.id:
        raise NoGame("That's someone else's game. You can have one of your own here.")
    player = await note_visit(services, user, player, membership)
    return await LoadedGame(services, player, game).closed_if_due()


async def with_player(services: Services, user: User, game: Game) -> LoadedGame:
    return await LoadedGame(services, await load_player(services, user), game).closed_if_due()


def natural_outcome(layout: Layout) -> Outcome | None:
    return {Status.WON: Outcome.WON, Status.DEAD: Outcome.DEAD}.get(status(layout))


def outcome_of(kind: Kind, layout: Layout) -> Outcome | None:
    """Say how a layout ends a game, if it does. Where there are tries, a dead one doesn't."""
    return None if kind.rules.tries and not layout.won else natural_outcome(layout)


async def load_as_shown(services: Services, user: User, ref: GameRef) -> LoadedGame:
    """Load a game, unless its moves may have changed since it was shown, as by `Undo`."""
    loaded = await load_game(services, user, ref.game_id)
    game = loaded.game
    # Closing raises the revision, and changes no move.
    before_closing = game.revision - (game.outcome is Outcome.CLOSED)
    if ref.revision not in (before_closing, game.revision):
        raise Refusal("That game has changed since this was shown. /table shows it as it is now.")
    return loaded
