"""What a player does at a table. A control from an older revision only redraws it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.games import shared_games
from bot.games.loading import LoadedGame, load_game
from bot.games.services import Services
from bot.games.users import User
from bot.games.view import GameRef, GameView, TakenBack, can_undo, counted_moves_of, named_plays
from bot.store import games, players
from bot.store.records.games import Outcome
from solitaire import shortcuts
from solitaire.errors import Refusal
from solitaire.history import History
from solitaire.lessons import mistake
from solitaire.lines import check_limit
from solitaire.moves import Move
from solitaire.phrases import Phrase
from solitaire.plays import Play, single_moves

NO_GAME_UNDER_WAY = Phrase("You have no game under way. You can start one here.")
NOT_PLAYED = Phrase("The table had changed, so nothing was played. This is how it stands now.")
_CHANGED = Phrase("The table had changed. This is how it stands now.")
_NOT_GIVEN_UP = Phrase("The table had changed, so you haven't given up. This is how it stands now.")


_Choice = Callable[[LoadedGame], Iterable[Move]]
"""The moves that a tap asks for."""


async def look(services: Services, user: User, game_id: str) -> GameView:
    return (await load_game(services, user, game_id)).table()


async def look_at(services: Services, user: User, ref: GameRef) -> GameView:
    """Show the table for a control that plays nothing, with a notice if it has changed."""
    table = await look(services, user, ref.game_id)
    return table if table.ref == ref else replace(table, notice=_CHANGED)


async def aim(services: Services, user: User, ref: GameRef) -> GameView:
    """Show the table for a tap on a card that needs a question before it can be played."""
    loaded = await load_tapped(services, user, ref)
    return loaded.table(None if loaded.can_play(ref) else NOT_PLAYED)


async def make_newest(services: Services, user: User, table: GameView) -> None:
    """Store that this is the newest table that a player was sent."""
    async with services.database.writing() as db:
        await players.change(db, user.id, table_id=table.ref.game_id)
        if not table.outcome:
            await games.change(db, table.ref.game_id, touched_at=services.calendar.now())


async def load_tapped(services: Services, user: User, ref: GameRef) -> LoadedGame:
    """Load the game of a button that would change it, minding a friend's change just before."""
    loaded = await load_game(services, user, ref.game_id)
    if loaded.guest and await shared_games.too_soon(services, user, loaded.game):
        return replace(loaded, too_soon=True)
    return loaded


async def move(
    services: Services, user: User, ref: GameRef, tapped: Move, cards: int = 1
) -> GameView:
    """Play a move, carrying a run of so many `cards`."""

    def choose(loaded: LoadedGame) -> Iterable[Move]:
        check_limit(tapped, len(loaded.game.history.moves))
        return single_moves(loaded.position.layout, Play(*tapped, cards))

    return await _tap(services, user, ref, choose)


async def all_up(services: Services, user: User, ref: GameRef) -> GameView:
    return await _tap(services, user, ref, lambda at: shortcuts.all_up(at.position.layout))


async def draw_to_next_play(services: Services, user: User, ref: GameRef) -> GameView:
    def choose(loaded: LoadedGame) -> Iterable[Move]:
        autoplay = loaded.player.preferences.autoplay
        return shortcuts.draw_to_next_play(loaded.position, autoplay=autoplay)

    return await _tap(services, user, ref, choose)


async def undo(services: Services, user: User, ref: GameRef) -> GameView:
    loaded = await load_tapped(services, user, ref)
    game = loaded.game
    if not (loaded.is_at(ref) and can_undo(game)):
        return _outdated(loaded, ref, repeated=game.undone)
    return await _go_back(loaded, game.history.undone(), tell=True)


async def go_back(services: Services, user: User, ref: GameRef, actions: int) -> GameView:
    """Undo all but so many of the player's actions, and say what was taken back."""
    return await _go_back_to(await load_tapped(services, user, ref), ref, actions, tell=True)


async def start_over(services: Services, user: User, ref: GameRef) -> GameView:
    loaded = await load_game(services, user, ref.game_id)
    await loaded.check_in_charge()
    return await _go_back_to(loaded, ref, 0, tell=False)


async def give_up(services: Services, user: User, ref: GameRef) -> GameView:
    """End a game as its player saw it. At a shared table, no move made meanwhile prevents that."""
    loaded = await load_game(services, user, ref.game_id)
    await loaded.check_in_charge()
    while loaded.can_play(ref) or (loaded.guest and not loaded.game.outcome):
        loaded = await loaded.change(replace(loaded.game, outcome=Outcome.GAVE_UP))
    table = loaded.table()
    return table if table.outcome else replace(table, notice=_NOT_GIVEN_UP)


async def _tap(services: Services, user: User, ref: GameRef, choose: _Choice) -> GameView:
    loaded = await load_tapped(services, user, ref)
    if loaded.can_play(ref):
        if not (moves := tuple(choose(loaded))):
            return loaded.table()
        if table := corrected(loaded, moves) or await loaded.play(moves):
            return table
        loaded = await loaded.reloaded()
    return _outdated(loaded, ref, repeated=is_double_tap(loaded, ref, choose))


def corrected(loaded: LoadedGame, moves: Iterable[Move]) -> GameView | None:
    """If these moves are a mistake in a lesson, return the unchanged table with the reason."""
    if not loaded.game.kind.rules.lesson:
        return None
    if why := mistake(loaded.game.deal, loaded.position.after_all(moves).layout):
        return loaded.table(why)
    return None


def is_double_tap(loaded: LoadedGame, ref: GameRef, choose: _Choice) -> bool:
    """Whether the one change since a button was drawn is what that button does."""
    game = loaded.game
    if game.revision != ref.revision + 1:
        return False
    if game.undone or not game.history.acted or game.outcome in (Outcome.GAVE_UP, Outcome.CLOSED):
        return False
    try:
        moves = tuple(choose(replace(loaded, game=replace(game, history=game.history.undone()))))
    except Refusal:
        return False
    return bool(moves) and game.history.actions[-1][: len(moves)] == moves


def _outdated(loaded: LoadedGame, ref: GameRef, *, repeated: bool) -> GameView:
    """Return the table for a tap that can't be played, and say so unless it was a double tap."""
    table = loaded.table()
    double = repeated and table.ref.revision == ref.revision + 1
    return table if double else replace(table, notice=NOT_PLAYED)


async def _go_back_to(loaded: LoadedGame, ref: GameRef, actions: int, *, tell: bool) -> GameView:
    game, rules = loaded.game, loaded.game.kind.rules
    allowed = rules.undo or (rules.tries and actions == 0)
    if not (allowed and loaded.can_play(ref) and 0 <= actions < len(game.history.actions) - 1):
        return _outdated(loaded, ref, repeated=game.undone)
    return await _go_back(loaded, History(game.history.actions[: actions + 1]), tell=tell)


async def _go_back(loaded: LoadedGame, history: History, *, tell: bool) -> GameView:
    game = loaded.game
    last_try = game.history if game.kind.rules.puzzle and not history.acted else game.last_try
    undone = replace(game, history=history, outcome=None, undone=True, last_try=last_try)
    earlier = replace(loaded, game=undone)
    position = earlier.position
    changed = await loaded.change(replace(earlier.game, cards_up=position.layout.cards_up))
    if changed.game.history != history:
        return changed.table()
    table = changed.table(before_last=earlier.before_last)
    if not tell:
        return table
    first, *rest = named_plays(position, game.history.moves[len(history.moves) :])
    moves = counted_moves_of(game) - table.moves if rest else 1
    return replace(table, taken_back=TakenBack(first, moves))
