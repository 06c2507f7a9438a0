"""`/leaderboard`, and the menus that switch between its boards."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import app_commands

from bot.chat.context import Context, with_names
from bot.chat.message import Button, Extras, Message
from bot.chat.router import Routes, choices
from bot.chat.text import Namer
from bot.clock import Period
from bot.features.leaderboards import service
from bot.features.leaderboards.messages import (
    OPEN_BOARD,
    SHOW_BOARD,
    SHOW_BOARD_OLD,
    board_controls,
    board_text,
    day_standings,
)
from bot.features.leaderboards.service import BoardChoice, Scope, default_period
from bot.games.deliveries import Sent
from bot.games.view import GameView
from bot.kinds import Closing, Scoring
from bot.store.records import Board

routes = Routes()

_ROWS = 3
"""With the player's own. More would push the picture off a phone's screen."""


@routes.command("leaderboard", "See who has the most points, stars or wins, or the best form")
@app_commands.describe(board="What to rank", period="Which days", scope="Whom to rank")
@app_commands.choices(board=choices(Board), period=choices(Period), scope=choices(Scope))
async def post(
    ctx: Context,
    board: str = Board.POINTS.value,
    period: str | None = None,
    scope: str = Scope.SERVER.value,
) -> None:
    days = Period(period) if period else default_period(Board(board))
    question = BoardChoice(Board(board), days, Scope(scope), period_chosen=bool(period))
    await _answer(ctx, question, ctx.reply.send, public=True)


@routes.tap(OPEN_BOARD)
async def open_privately(
    ctx: Context, board: Board, period: Period, scope: Scope, page: int
) -> None:
    await _answer(ctx, BoardChoice(board, period, scope, page), ctx.reply.send)


@routes.tap(SHOW_BOARD)
async def show_board(
    ctx: Context, board: Board, period: Period, scope: Scope, page: int, period_chosen: bool
) -> None:
    """A board gives its asker's place, so anyone else who uses its menus gets their own copy."""
    question, message = (
        BoardChoice(board, period, scope, page, period_chosen),
        ctx.interaction.message,
    )
    asker = message.interaction_metadata if message else None
    if not ctx.on_public_message or (asker and asker.user.id == ctx.user.id):
        await _answer(ctx, question, ctx.reply.edit, public=ctx.on_public_message)
    else:
        await _answer(ctx, question, ctx.reply.send)


@routes.tap(SHOW_BOARD_OLD)
async def show_old_board(
    ctx: Context, board: Board, period: Period, scope: Scope, page: int
) -> None:
    """The menus of boards posted by the first release, which don't say if a period was chosen."""
    await show_board(ctx, board, period, scope, page, False)


async def add_board(ctx: Context, table: GameView, extras: Extras) -> Extras:
    """Give a finished table its board's button and, for a day's game, the top of that board."""
    if (board := _board_of(table)) is None:
        return extras
    link = Button("Leaderboard", OPEN_BOARD(board, default_period(board), Scope.SERVER, 0))
    extras = extras._replace(links=(*extras.links, link))
    if table.kind.rules.closing is not Closing.AFTER_ITS_DAY:
        return extras
    found = await service.of_day(ctx.services, board, table.day, ctx.user.server_id, ctx.user.id)
    return extras._replace(
        standings=partial(day_standings, board, table.day, found, most_rows=_ROWS)
    )


async def _answer(
    ctx: Context,
    question: BoardChoice,
    answer: Callable[[Message], Awaitable[Sent]],
    *,
    public: bool = False,
) -> None:
    question, found = await service.leaderboard(ctx.services, ctx.user, question)
    if public and found.own_hidden:
        # Discord shows who asked, so their place would tell everyone which row is theirs.
        answer, public = ctx.reply.send, False
    rows = board_controls(question, found, in_server=ctx.user.server_id is not None)

    def message(name: Namer) -> Message:
        asker = name(ctx.user.name_here) if public else None
        return Message(board_text(question, found, name, asker), rows, public=public)

    await with_names(lambda name: answer(message(name)))


def _board_of(table: GameView) -> Board | None:
    """The board that says most about a game."""
    boards = {Scoring.STARS: Board.PUZZLE, Scoring.DAILY: Board.DAILY, Scoring.POINTS: Board.POINTS}
    return next((it for scoring, it in boards.items() if scoring in table.kind.rules.scoring), None)
