"""At the table: taps, typed lines, hints and giving up."""

from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.message import MOVES_BOX, Button, Message, Style, given_back, giving_back, moves_form
from bot.chat.screens.suggesting import without_game_name
from bot.chat.table.asides import AnyAside, Aside, MenuPage, WhichTwin
from bot.chat.table.showing import open_table, redraw, replace_table
from bot.chat.text import game_name
from bot.play import coaching, starting, turns, typing
from bot.play.errors import NoGame
from bot.play.table import Table, Turn
from bot.play.typing import Refused, WhichGame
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
        await call.reply.ask(moves_form(type_at_table.id(turn, line="")))
    else:
        await redraw(call, table)


@control("typed:{turn}", line=MOVES_BOX)
async def type_at_table(call: Call, turn: Turn, line: str) -> None:
    await redraw(call, await typing.type_at_table(call.house, call.visitor, turn, line))


async def type_anywhere(call: Call, line: str) -> None:
    deliveries, player_id = call.house.deliveries, call.visitor.id
    call.reply.unplayed = line = without_game_name(line)
    if deliveries.is_awaited(player_id) or deliveries.changed_since(player_id, call.arrived):
        raise Refusal(_OVERTAKEN)
    await _answer_line(call, await typing.type_anywhere(call.house, call.visitor, line), line)


@control("type-in:{turn}")
async def type_in_chosen(call: Call, turn: Turn) -> None:
    """The line is read back from the question, so it is kept however long the player takes."""
    line = given_back(call.interaction.message)
    await _answer_line(
        call, await typing.type_in_chosen(call.house, call.visitor, turn, line), line
    )


async def _answer_line(call: Call, result: Table | WhichGame | Refused, line: str) -> None:
    match result:
        case WhichGame(tables):
            await call.reply.send(giving_back(_which_game(tables), line))
        case Refused(table, reason):
            raise Refusal(f"{game_name(table)}: {reason}")
        case Table():
            await replace_table(call, result)


def _which_game(tables: list[Table]) -> Message:
    question = "Which game is this for?" if tables[1:] else "That game is over. Play in this one?"
    rows = [
        [
            Button(
                f"{game_name(it)} · {it.layout.cards_up} up",
                type_in_chosen.id(it.turn),
                Style.primary,
            )
        ]
        for it in tables
    ]
    return Message(f"**{question}**", rows)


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
