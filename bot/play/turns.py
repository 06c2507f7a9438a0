"""What a player does at a table. A control from an older revision only redraws it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.play.house import House
from bot.play.sitting import Sitting, position_of, sit
from bot.play.table import Table, Turn, can_undo
from bot.play.visitors import Visitor
from bot.store.records import Outcome
from solitaire import shortcuts
from solitaire.errors import Refusal
from solitaire.history import History
from solitaire.lines import check_limit
from solitaire.moves import Move
from solitaire.plays import Play, single_moves

NO_GAME_UNDER_WAY = "You have no game under way. You can start one here."
NOT_PLAYED = "The table had changed, so nothing was played. This is how it stands now."
_CHANGED = "The table had changed. This is how it stands now."
_NOT_GIVEN_UP = "The table had changed, so you haven't given up. This is how it stands now."


_Choice = Callable[[Sitting], Iterable[Move]]
"""The moves that a tap asks for."""


async def look(house: House, visitor: Visitor, game_id: str) -> Table:
    return (await sit(house, visitor, game_id)).table()


async def look_at(house: House, visitor: Visitor, turn: Turn) -> Table:
    """The same for a control that plays nothing, with a word if the table has changed."""
    table = await look(house, visitor, turn.game_id)
    return table if table.turn == turn else replace(table, notice=_CHANGED)


async def move(house: House, visitor: Visitor, turn: Turn, tapped: Move) -> Table:
    return await play(house, visitor, turn, Play(*tapped))


async def play(house: House, visitor: Visitor, turn: Turn, tapped: Play) -> Table:
    def choose(sitting: Sitting) -> Iterable[Move]:
        check_limit(tapped.move, len(sitting.game.history.moves))
        return single_moves(sitting.position.layout, tapped)

    return await _tap(house, visitor, turn, choose)


async def all_up(house: House, visitor: Visitor, turn: Turn) -> Table:
    return await _tap(house, visitor, turn, lambda at: shortcuts.all_up(at.position.layout))


async def draw_to_next_play(house: House, visitor: Visitor, turn: Turn) -> Table:
    def choose(sitting: Sitting) -> Iterable[Move]:
        autoplay = sitting.player.preferences.autoplay
        return shortcuts.draw_to_next_play(sitting.position, autoplay=autoplay)

    return await _tap(house, visitor, turn, choose)


async def undo(house: House, visitor: Visitor, turn: Turn) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    game = sitting.game
    if not (sitting.is_at(turn) and can_undo(game)):
        return await _outdated(sitting, turn, repeated=game.undone)
    return await _go_back(sitting, game.history.undone())


async def go_back(house: House, visitor: Visitor, turn: Turn, actions: int) -> Table:
    """Undo all but so many of the player's actions. In a puzzle, to keep none is to start over."""
    sitting = await sit(house, visitor, turn.game_id)
    game, rules = sitting.game, sitting.game.kind.rules
    allowed = rules.undo or (rules.puzzle and actions == 0)
    if not (allowed and sitting.can_play(turn) and 0 <= actions < len(game.history.actions) - 1):
        return await _outdated(sitting, turn, repeated=game.undone)
    return await _go_back(sitting, History(game.history.actions[: actions + 1]))


async def give_up(house: House, visitor: Visitor, turn: Turn) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if sitting.can_play(turn):
        sitting = await sitting.change(replace(sitting.game, outcome=Outcome.GAVE_UP))
        table = sitting.table()
    else:
        table = await sitting.tried()
    return table if table.outcome else replace(table, notice=_NOT_GIVEN_UP)


async def _tap(house: House, visitor: Visitor, turn: Turn, choose: _Choice) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if sitting.can_play(turn):
        if not (moves := tuple(choose(sitting))):
            return await sitting.tried()
        if table := await corrected(sitting, moves) or await sitting.play(moves):
            return table
        sitting = await sitting.reloaded()
    return await _outdated(sitting, turn, repeated=is_double_tap(sitting, turn, choose))


async def corrected(sitting: Sitting, moves: Iterable[Move]) -> Table | None:
    """In a lesson a wrong move isn't made. It gets one sentence, and another go."""
    game, mistake = sitting.game, sitting.game.kind.rules.mistake
    if mistake and (why := mistake(game.deal, sitting.position.after_all(moves).layout)):
        return await sitting.tried(f"{why} Have another go.")
    return None


def is_double_tap(sitting: Sitting, turn: Turn, choose: _Choice) -> bool:
    """Whether the one change since a button was drawn is what that button does."""
    game = sitting.game
    if game.revision != turn.revision + 1:
        return False
    if game.undone or not game.history.acted or game.outcome in (Outcome.GAVE_UP, Outcome.CLOSED):
        return False
    try:
        moves = tuple(choose(replace(sitting, game=replace(game, history=game.history.undone()))))
    except Refusal:
        return False
    return bool(moves) and game.history.actions[-1][: len(moves)] == moves


async def _outdated(sitting: Sitting, turn: Turn, *, repeated: bool) -> Table:
    """Redraw for a tap that can't be played. A double tap looks like one tap."""
    table = await sitting.tried()
    double = repeated and table.turn.revision == turn.revision + 1
    return table if double else replace(table, notice=NOT_PLAYED)


async def _go_back(sitting: Sitting, history: History) -> Table:
    earlier = replace(sitting.game, history=history, outcome=None, undone=True)
    cards_up = position_of(earlier).layout.cards_up
    return (await sitting.change(replace(earlier, cards_up=cards_up))).table()
