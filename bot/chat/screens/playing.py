"""At the table: taps, typed lines, hints and giving up."""

from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.message import MOVES_BOX, moves_form
from bot.chat.table.asides import AnyAside, Aside, MenuPage, WhichTwin
from bot.chat.table.showing import open_table, redraw, replace_table
from bot.play import coaching, starting, turns
from bot.play.errors import NoGame
from bot.play.table import Turn
from solitaire.errors import Refusal
from solitaire.moves import Move, Place
from solitaire.plays import Play

_OVERTAKEN = "Another table was on its way to you, so nothing was played. Look at that one first."


@control("move:{turn}:{tapped}")
async def move(call: Call, turn: Turn, tapped: Move) -> None:
    await redraw(call, await turns.move(call.house, call.visitor, turn, tapped))


@control("carry:{turn}:{tapped}:{cards}")
async def carry(call: Call, turn: Turn, tapped: Move, cards: int) -> None:
    await redraw(call, await turns.play(call.house, call.visitor, turn, Play(*tapped, cards)))


@control("hinted:{turn}:{tapped}:{cards}")
async def follow_hint(call: Call, turn: Turn, tapped: Move, cards: int) -> None:
    """No two buttons of a message may share an id, and the pad may have this move too."""
    await carry(call, turn, tapped, cards)


@control("which:{turn}:{source}")
async def ask_which_twin(call: Call, turn: Turn, source: Place) -> None:
    await look(call, turn, WhichTwin(source))


@control("more:{turn}:{page}")
async def turn_menu(call: Call, turn: Turn, page: int) -> None:
    await look(call, turn, MenuPage(page))


@control("next:{turn}")
async def draw_to_next_play(call: Call, turn: Turn) -> None:
    await redraw(call, await turns.draw_to_next_play(call.house, call.visitor, turn))


@control("all-up:{turn}")
async def all_up(call: Call, turn: Turn) -> None:
    await redraw(call, await turns.all_up(call.house, call.visitor, turn))


@control("undo:{turn}")
async def undo(call: Call, turn: Turn) -> None:
    await redraw(call, await turns.undo(call.house, call.visitor, turn))


@control("back:{turn}:{actions}")
async def go_back(call: Call, turn: Turn, actions: int) -> None:
    await redraw(call, await turns.go_back(call.house, call.visitor, turn, actions))


@control("start-over:{turn}")
async def start_over(call: Call, turn: Turn) -> None:
    await go_back(call, turn, 0)


@control("start-over-ask:{turn}")
async def ask_to_start_over(call: Call, turn: Turn) -> None:
    await look(call, turn, Aside.STARTING_OVER)


@control("hint:{turn}")
async def hint(call: Call, turn: Turn) -> None:
    await redraw(call, await coaching.hint(call.house, call.visitor, turn))


@control("look:{turn}")
async def look(call: Call, turn: Turn, aside: AnyAside | None = None) -> None:
    table = await turns.look_at(call.house, call.visitor, turn)
    await redraw(call, table, aside if table.turn == turn else None)


@control("unseen:{turn}")
async def unseen(call: Call, turn: Turn) -> None:
    await look(call, turn, Aside.UNSEEN)


@control("type:{turn}")
async def open_form(call: Call, turn: Turn) -> None:
    table = await turns.look_at(call.house, call.visitor, turn)
    if table.turn == turn:
        await turns.note_delivery(call.house, table, shown=True)  # They have just tapped it.
        await call.reply.ask(moves_form(type_at_table.id(turn, line="")))
    else:
        await redraw(call, table)


@control("typed:{turn}", line=MOVES_BOX)
async def type_at_table(call: Call, turn: Turn, line: str) -> None:
    await redraw(call, await turns.type_at_table(call.house, call.visitor, turn, line))


async def type_anywhere(call: Call, line: str) -> None:
    if call.openings.overtook(call.visitor.id, call.arrived):
        raise Refusal(_OVERTAKEN)
    await replace_table(call, await turns.type_anywhere(call.house, call.visitor, line))


@control("give-up:{turn}")
async def ask_to_give_up(call: Call, turn: Turn) -> None:
    await look(call, turn, Aside.GIVING_UP)


async def ask_to_give_up_current(call: Call) -> None:
    table = await starting.unfinished(call.house, call.visitor)
    if table is None:
        raise NoGame(turns.NO_GAME_UNDER_WAY)
    await open_table(call, table, Aside.GIVING_UP)


@control("give-up-yes:{turn}")
async def give_up(call: Call, turn: Turn) -> None:
    await redraw(call, await turns.give_up(call.house, call.visitor, turn))
