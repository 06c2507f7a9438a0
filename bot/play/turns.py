"""What a player does at a table. A control from an older revision only redraws it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.play.errors import NoGame
from bot.play.house import House
from bot.play.sitting import Sitting, position_of, sit, sit_at
from bot.play.starting import resume
from bot.play.table import Table, Turn, can_undo, outcome_at
from bot.play.visitors import Visitor
from bot.store import games
from bot.store.records import Outcome
from solitaire import shortcuts
from solitaire.layout import Layout
from solitaire.lines import check_limit, play_line
from solitaire.moves import Move

NO_GAME_UNDER_WAY = "You have no game under way. You can start one here."
_NOT_PLAYED = "The table had changed, so nothing was played. This is how it stands now."
_UNSHOWN = "Your last table may not have reached you, so nothing was played. Here it is."


async def look(house: House, visitor: Visitor, game_id: str) -> Table:
    """Open a game without playing. Typed lines go to it from now on, if it is unfinished."""
    return await resume(await sit(house, visitor, game_id))


async def move(house: House, visitor: Visitor, turn: Turn, tapped: Move) -> Table:
    def choose(sitting: Sitting) -> Iterable[Move]:
        check_limit(tapped, len(sitting.game.history.moves))
        return [tapped]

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
    return replace(await resume(sitting), notice=_NOT_PLAYED, unplayed=text)


async def type_anywhere(house: House, visitor: Visitor, text: str) -> Table:
    """Play a line in the game that the player has in mind, and never by surprise in another."""
    async with house.database.reading() as db:
        game = await games.in_mind(db, visitor.id)
    if game is None:
        raise NoGame(NO_GAME_UNDER_WAY)
    sitting = await sit_at(house, visitor, game)
    if sitting.game.unshown:
        return sitting.table(_UNSHOWN)
    return sitting.table(_NOT_PLAYED) if sitting.game.outcome else await _type(sitting, text)


async def layout_in_mind(house: House, player_id: int) -> Layout | None:
    """What is on the table that a typed line would be played at."""
    async with house.database.reading() as db:
        game = await games.in_mind(db, player_id)
    if game is None or outcome_at(game, house.calendar.now()):
        return None
    return position_of(game).layout


async def undo(house: House, visitor: Visitor, turn: Turn) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    game = sitting.game
    if sitting.is_at(turn) and can_undo(game):
        earlier = replace(game, history=game.history.undone(), outcome=None, undone=True)
        cards_up = position_of(earlier).layout.cards_up
        sitting = await sitting.change(replace(earlier, cards_up=cards_up))
    return sitting.table()


async def give_up(house: House, visitor: Visitor, turn: Turn) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if sitting.can_play(turn):
        sitting = await sitting.change(replace(sitting.game, outcome=Outcome.GAVE_UP))
    return sitting.table()


async def note_delivery(house: House, table: Table, *, shown: bool) -> None:
    """Record whether a table reached its player. It costs a write only if that is news."""
    if table.unshown == shown:
        async with house.database.writing() as db:
            await games.set_unshown(db, *table.turn, unshown=not shown)


async def _tap(
    house: House, visitor: Visitor, turn: Turn, choose: Callable[[Sitting], Iterable[Move]]
) -> Table:
    sitting = await sit(house, visitor, turn.game_id)
    if sitting.can_play(turn) and (moves := tuple(choose(sitting))):
        return await sitting.play(moves) or (await sitting.reloaded()).table()
    return await resume(sitting)


async def _type(sitting: Sitting, text: str) -> Table:
    line = play_line(sitting.position, text, moves_made=len(sitting.game.history.moves))
    if line.stopped and not line.moves:
        raise line.stopped
    if table := await sitting.play(line.moves, typed=True):
        notice = str(line.stopped) if line.stopped else None
        return replace(table, notice=notice, unplayed=line.unplayed)
    return replace((await sitting.reloaded()).table(_NOT_PLAYED), unplayed=text)
