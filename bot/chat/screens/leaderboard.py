"""`/leaderboard`, and the menus that switch between its boards."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.boards import board_lines
from bot.chat.call import Call, with_names
from bot.chat.control import control
from bot.chat.ids import Verb
from bot.chat.message import Button, Menu, Message, Option, Panel, Row
from bot.chat.reply import Sent
from bot.chat.text import Namer, counted
from bot.chat.ways_in import DAILY, RANKED
from bot.play import standings
from bot.play.calendar import Period
from bot.play.standings import Question, Scope, Standings, default_period
from bot.store.records import Board

BOARDS = {
    Board.POINTS: ("Points", "Foundation points from ranked games and dailies"),
    Board.DAILY: ("Daily", "Foundation points from dailies alone"),
    Board.WINS: ("Wins", "Ranked games and dailies won"),
    Board.STREAK: ("Streak", "Dailies played in a row, for streaks still running"),
}
PERIODS = {
    Period.ALL: "All time",
    Period.TODAY: "Today",
    Period.YESTERDAY: "Yesterday",
    Period.WEEK: "This week",
    Period.MONTH: "This month",
    Period.LAST_MONTH: "Last month",
}
_QUESTION = "{question.board}:{question.period}:{question.scope}:{question.page}"
SCOPES = {Scope.SERVER: "This server", Scope.GLOBAL: "Global"}


async def post(call: Call, board: Board, period: Period | None, scope: Scope) -> None:
    question = Question(board, period or default_period(board), scope)
    await _answer(call, question, call.reply.send, public=True)


@control(f"board:{_QUESTION}")
async def open_privately(call: Call, question: Question) -> None:
    await _answer(call, question, call.reply.send)


@control(f"board-page:{_QUESTION}")
async def switch(call: Call, question: Question) -> None:
    """A board marks its asker's place, so anyone else who uses its menus gets their own copy."""
    message = call.interaction.message
    asker = message.interaction_metadata if message else None
    theirs = not call.on_public_message or (asker and asker.user.id == call.visitor.id)
    await _answer(call, question, call.reply.edit if theirs else call.reply.send)


async def _answer(
    call: Call,
    question: Question,
    answer: Callable[[Message], Awaitable[Sent]],
    *,
    public: bool = False,
) -> None:
    question, found = await standings.leaderboard(call.house, call.visitor, question)
    rows = _controls(question, found, in_server=call.visitor.server_id is not None)
    await with_names(
        lambda name: answer(Message("", rows, [_panel(question, found, name)], public=public))
    )


def _panel(question: Question, found: Standings, name: Namer) -> Panel:
    title, meaning = BOARDS[question.board]
    period = "Running now" if question.board is Board.STREAK else PERIODS[question.period]
    body = board_lines(question.board, found, name) or "Nobody is on this board yet. Be the first!"
    if found.rows and not found.own:
        body += "\n\nYou aren't on this board yet."
    page = f" · Page {found.page + 1} of {found.pages:,}" if found.pages > 1 else ""
    footer = f"{meaning} · {counted(found.entrants, 'player')}{page}"
    return Panel(f"{title} · {period} · {SCOPES[question.scope]}", body, footer)


def _controls(question: Question, found: Standings, *, in_server: bool) -> list[Row]:
    top = replace(question, page=0)
    boards = [
        Option(title, switch.id(_on_board(top, board)), meaning, chosen=board is question.board)
        for board, (title, meaning) in BOARDS.items()
    ]
    periods = [
        Option(label, switch.id(replace(top, period=period)), chosen=period is question.period)
        for period, label in PERIODS.items()
    ]
    buttons = []
    if found.pages > 1:
        page = found.page
        buttons += [
            Button("Previous", switch.id(replace(top, page=page - 1)), enabled=page > 0),
            Button("Next", switch.id(replace(top, page=page + 1)), enabled=page + 1 < found.pages),
        ]
    if in_server:
        other = Scope.GLOBAL if question.scope is Scope.SERVER else Scope.SERVER
        buttons.append(Button(SCOPES[other], switch.id(replace(top, scope=other))))
    buttons.append(DAILY if question.board in (Board.DAILY, Board.STREAK) else RANKED)
    menus = [Menu("Board", Verb.MENU("board"), boards)]
    if question.board is not Board.STREAK:
        menus.append(Menu("Period", Verb.MENU("period"), periods))
    return [*menus, buttons]


def _on_board(question: Question, board: Board) -> Question:
    """A period that the player chose is kept. One that was only the default gives way."""
    chose = question.period is not default_period(question.board)
    return replace(
        question, board=board, period=question.period if chose else default_period(board)
    )
