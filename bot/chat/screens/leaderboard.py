"""`/leaderboard`, and the menus that switch between its boards."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.boards import board_lines
from bot.chat.call import Call, with_names
from bot.chat.control import control
from bot.chat.ids import Verb
from bot.chat.message import Button, Menu, Message, Option, Row
from bot.chat.reply import Sent
from bot.chat.text import Namer, counted
from bot.chat.ways_in import DAILY, PUZZLE, RANKED
from bot.play import standings
from bot.play.calendar import Period
from bot.play.scoring import FORM_GAMES
from bot.play.standings import Question, Scope, Standings, default_period
from bot.store.records import Board

BOARDS = {
    Board.POINTS: ("Points", "Foundation points from ranked games and dailies"),
    Board.FORM: ("Form", f"Points from each player's last {FORM_GAMES} ranked games"),
    Board.DAILY: ("Daily", "Foundation points from dailies alone"),
    Board.PUZZLE: ("Puzzle", "Stars from each day's puzzle"),
    Board.WINS: ("Wins", "Ranked games and dailies won"),
    Board.STREAK: ("Streak", "Days in a row with the daily played or the puzzle solved"),
}
PERIODS = {
    Period.ALL: "All time",
    Period.TODAY: "Today",
    Period.YESTERDAY: "Yesterday",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.LAST_MONTH: "Last month",
}
_STANDING = {Board.STREAK: "Running now", Board.FORM: f"Last {FORM_GAMES} games"}
"""What a board with no periods says in place of one."""
_WAYS_ON = {Board.DAILY: DAILY, Board.PUZZLE: PUZZLE, Board.STREAK: DAILY}
_QUESTION = "{question.board}:{question.period}:{question.scope}:{question.page}"
SCOPES = {Scope.SERVER: "This server", Scope.GLOBAL: "Global"}


async def post(call: Call, board: Board, period: Period | None, scope: Scope) -> None:
    question = Question(board, period or default_period(board), scope, period_chosen=bool(period))
    await _answer(call, question, call.reply.send, public=True)


@control(f"board:{_QUESTION}")
async def open_privately(call: Call, question: Question) -> None:
    await _answer(call, question, call.reply.send)


@control(f"board-view:{_QUESTION}:{{question.period_chosen}}")
async def view(call: Call, question: Question) -> None:
    """A board gives its asker's place, so anyone else who uses its menus gets their own copy."""
    message = call.interaction.message
    asker = message.interaction_metadata if message else None
    if not call.on_public_message or (asker and asker.user.id == call.visitor.id):
        await _answer(call, question, call.reply.edit, public=call.on_public_message)
    else:
        await _answer(call, question, call.reply.send)


@control(f"board-page:{_QUESTION}")
async def switch(call: Call, question: Question) -> None:
    """The menus of boards posted by the first release, which don't say if a period was chosen."""
    await view(call, question)


async def _answer(
    call: Call,
    question: Question,
    answer: Callable[[Message], Awaitable[Sent]],
    *,
    public: bool = False,
) -> None:
    question, found = await standings.leaderboard(call.house, call.visitor, question)
    if public and found.own_hidden:
        # Discord shows who asked, so their place would tell everyone which row is theirs.
        answer, public = call.reply.send, False
    rows = _controls(question, found, in_server=call.visitor.server_id is not None)

    def message(name: Namer) -> Message:
        asker = name(call.visitor.name_here) if public else None
        return Message(_text(question, found, name, asker), rows, public=public)

    await with_names(lambda name: answer(message(name)))


def _text(question: Question, found: Standings, name: Namer, asker: str | None) -> str:
    """`asker` is their name on a board that others can read, where "you" would mislead."""
    title, meaning = BOARDS[question.board]
    period = _STANDING.get(question.board) or PERIODS[question.period]
    lines = [f"**{title} · {period} · {SCOPES[question.scope]}**"]
    if found.rows:
        lines += [board_lines(question.board, found, name), "", _own_place(found, asker)]
    else:
        lines.append("Nobody is on this board.")
    page = f" · Page {found.page + 1:,} of {found.pages:,}" if found.pages > 1 else ""
    lines.append(f"-# {meaning} · {counted(found.entrants, 'player')}{page}")
    if found.own_hidden:
        lines.append("-# Your name is hidden on global boards, so only you see this one.")
    return "\n".join(lines)


def _own_place(found: Standings, asker: str | None) -> str:
    # A name never begins a line, where Discord could read "- " or "1. " in it as a list.
    if found.own is None:
        return f"Not on this board: {asker}" if asker else "You aren't on this board."
    place = f"**{found.own.place:,}** of {found.entrants:,}"
    return f"Place {place}: {asker}" if asker else f"Your place: {place}"


def _controls(question: Question, found: Standings, *, in_server: bool) -> list[Row]:
    top = replace(question, page=0)
    boards = [
        Option(title, view.id(_on_board(top, board)), meaning, chosen=board is question.board)
        for board, (title, meaning) in BOARDS.items()
    ]
    periods = [
        Option(label, view.id(_in_period(top, period)), chosen=period is question.period)
        for period, label in PERIODS.items()
    ]
    buttons = []
    if found.pages > 1:
        page = found.page
        buttons += [
            Button("Previous", view.id(replace(top, page=page - 1)), enabled=page > 0),
            Button("Next", view.id(replace(top, page=page + 1)), enabled=page + 1 < found.pages),
        ]
    if in_server:
        other = Scope.GLOBAL if question.scope is Scope.SERVER else Scope.SERVER
        buttons.append(Button(SCOPES[other], view.id(replace(top, scope=other))))
    buttons.append(_WAYS_ON.get(question.board, RANKED))
    menus = [Menu("Board", Verb.MENU("board"), boards)]
    if question.board.has_periods:
        menus.append(Menu("Period", Verb.MENU("period"), periods))
    return [*menus, buttons]


def _in_period(question: Question, period: Period) -> Question:
    return replace(question, period=period, period_chosen=True)


def _on_board(question: Question, board: Board) -> Question:
    """A period that the player chose is kept. One that was only the default gives way."""
    if question.period_chosen or question.period is not default_period(question.board):
        return replace(question, board=board, period_chosen=True)
    return replace(question, board=board, period=default_period(board))
