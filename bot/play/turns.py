"""What a player does at a table. A control from an older revision only redraws it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.play.errors import NoGame
from bot.play.house import House
from bot.play.sitting import Sitting, position_of, sit, sit_at
from bot.play.starting import resume, unfinished
from bot.play.table import Table, Turn, can_undo, opening_of, outcome_at
from bot.play.visitors import Visitor
from bot.store import games
from bot.store.records import Game, Outcome
from solitaire import shortcuts
from solitaire.errors import IllegalMove
from solitaire.history import History
from solitaire.layout import Layout
from solitaire.lines import check_limit, play_line
from solitaire.moves import Move
from solitaire.plays import Play, single_moves
from solitaire.steps import Step, steps

NO_GAME_UNDER_WAY = "You have no game under way. You can start one here."
_NOT_PLAYED = "The table had changed, so nothing was played. This is how it stands now."
_CHANGED = "The table had changed. This is how it stands now."
_NOT_GIVEN_UP = "The table had changed, so you haven't given up. This is how it stands now."
_ANOTHER_GAME = "Your last game is over, so nothing was played. This one is still under way."
_ALREADY_UP = "That card had already gone up by itself."
_UNSHOWN = "Your last table may not have reached you, so nothing was played. Here it is."

_Choice = Callable[[Sitting], Iterable[Move]]
"""The moves that a tap asks for."""


async def look(house: House, visitor: Visitor, game_id: str) -> Table:
    """Open a game without playing. Typed lines go to no other from now on."""
    return await resume(await sit(house, visitor, game_id))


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


async def type_at_table(house: House, visitor: Visitor, turn: Turn, text: str) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if sitting.can_play(turn):
        return await _type(sitting, text)
    return await _refused(sitting, _NOT_PLAYED, text)


async def type_anywhere(house: House, visitor: Visitor, text: str) -> Table:
    """Play a line in the game whose table the player last saw, and never in another."""
    async with house.database.reading() as db:
        game = await games.in_mind(db, visitor.id)
    if game is None:
        raise NoGame(NO_GAME_UNDER_WAY)
    game = house.deliveries.applied_to(game)
    sitting = await sit_at(house, visitor, game)
    if game.unshown:
        return await _refused(sitting, _UNSHOWN, text)
    if sitting.game.outcome is None:
        return await _type(sitting, text)
    if other := await unfinished(house, visitor):
        return replace(other, notice=_ANOTHER_GAME, unplayed=text)
    if game.outcome is None:  # It has closed since they saw it.
        return await _refused(sitting, _NOT_PLAYED, text)
    raise NoGame(NO_GAME_UNDER_WAY)


async def layout_in_mind(house: House, player_id: int) -> Layout | None:
    """What is on the table that a typed line would be played at."""
    layout, _ = await typing_at(house, player_id)
    return layout


async def typing_at(house: House, player_id: int) -> tuple[Layout | None, tuple[Step, ...]]:
    """That layout, and the deal's own safe cards if a line could still speak of them."""
    async with house.database.reading() as db:
        game = await games.in_mind(db, player_id)
    if game is None or outcome_at(game, house.calendar.now()):
        return None, ()
    return position_of(game).layout, _dealt_up(game)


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
        table = await resume(sitting)
    return table if table.outcome else replace(table, notice=_NOT_GIVEN_UP)


async def note_delivery(house: House, table: Table, *, shown: bool) -> None:
    """Record whether a table reached its player. It costs a write only if it failed to."""
    if shown:
        house.deliveries.note(*table.turn)
        return
    house.deliveries.forget(table.turn.game_id)
    if not table.unshown:
        async with house.database.writing() as db:
            await games.set_unshown(db, *table.turn, unshown=True)


async def _tap(house: House, visitor: Visitor, turn: Turn, choose: _Choice) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if sitting.can_play(turn):
        if not (moves := tuple(choose(sitting))):
            return await resume(sitting)
        if table := await _corrected(sitting, moves) or await sitting.play(moves):
            return table
        sitting = await sitting.reloaded()
    return await _outdated(sitting, turn, repeated=_was_last_action(sitting, choose))


async def _corrected(sitting: Sitting, moves: Iterable[Move]) -> Table | None:
    """In a lesson a wrong move isn't made. It gets one sentence, and another go."""
    game, mistake = sitting.game, sitting.game.kind.rules.mistake
    if mistake and (why := mistake(game.deal, sitting.position.after_all(moves).layout)):
        return replace(await resume(sitting), notice=f"{why} Have another go.")
    return None


def _was_last_action(sitting: Sitting, choose: _Choice) -> bool:
    game = sitting.game
    if game.undone or not game.history.acted or game.outcome in (Outcome.GAVE_UP, Outcome.CLOSED):
        return False
    try:
        moves = tuple(choose(replace(sitting, game=replace(game, history=game.history.undone()))))
    except IllegalMove:
        return False
    return bool(moves) and game.history.actions[-1][: len(moves)] == moves


async def _outdated(sitting: Sitting, turn: Turn, *, repeated: bool) -> Table:
    """Redraw for a tap that can't be played. A double tap looks like one tap."""
    table = await resume(sitting)
    double = repeated and table.turn.revision == turn.revision + 1
    return table if double else replace(table, notice=_NOT_PLAYED)


async def _go_back(sitting: Sitting, history: History) -> Table:
    earlier = replace(sitting.game, history=history, outcome=None, undone=True)
    cards_up = position_of(earlier).layout.cards_up
    return (await sitting.change(replace(earlier, cards_up=cards_up))).table()


async def _type(sitting: Sitting, text: str) -> Table:
    game = sitting.game
    line = play_line(
        sitting.position,
        text,
        moves_made=len(game.history.moves),
        autoplay=sitting.player.preferences.autoplay,
        dealt_up=_dealt_up(game),
    )
    if line.stopped and not line.moves:
        raise line.stopped
    if not line.moves:
        return replace(await resume(sitting), notice=_ALREADY_UP)
    if table := await _corrected(sitting, line.moves):
        return replace(table, unplayed=text)
    if table := await sitting.play(line.moves, typed=True):
        notice = str(line.stopped) if line.stopped else None
        return replace(table, notice=notice, unplayed=line.unplayed)
    return await _refused(await sitting.reloaded(), _NOT_PLAYED, text)


def _dealt_up(game: Game) -> tuple[Step, ...]:
    return () if game.history.acted else steps(opening_of(game), game.history.moves)


async def _refused(sitting: Sitting, why: str, text: str) -> Table:
    return replace(await resume(sitting), notice=why, unplayed=text)
