"""`/leaderboard`, and the menus that switch between its boards."""

from collections.abc import Awaitable, Callable
from datetime import date

from discord import app_commands

from bot.chat.context import Context, with_names
from bot.chat.message import Extras, Message
from bot.chat.reply import Sent
from bot.chat.router import Routes
from bot.chat.text import Namer
from bot.clock import Period, day_span
from bot.features.leaderboards import messages, service
from bot.features.leaderboards.service import DAYS_BOARDS, BoardChoice, Scope
from bot.games.view import GameView
from bot.languages import current, speaking
from bot.store.records.games import Board

routes = Routes()


@routes.command("leaderboard", "See who has the most points, stars or wins, or the best form")
@app_commands.describe(board="What to rank", period="Which days", scope="Whom to rank")
async def leaderboard(
    ctx: Context,
    board: Board | None = None,
    period: Period | None = None,
    scope: Scope = Scope.SERVER,
) -> None:
    choice = await service.choose(ctx.services, ctx.user, board, period, scope)
    await _answer(ctx, choice, ctx.reply.send, public=not current().spoken)


@routes.tap(messages.OPEN_BOARD)
async def open_board(ctx: Context, board: Board, period: Period, scope: Scope, page: int) -> None:
    await _answer(ctx, BoardChoice(board, period, scope, page), ctx.reply.send)


@routes.tap(messages.OPEN_DAY)
async def open_day(ctx: Context, board: Board, day: int) -> None:
    await _answer(ctx, _of_day(board, day, Scope.SERVER, 0), ctx.reply.send)


@routes.tap(messages.SHOW_BOARD)
async def show_board(
    ctx: Context, board: Board, period: Period, scope: Scope, page: int, period_chosen: bool
) -> None:
    await _switch(ctx, BoardChoice(board, period, scope, page, period_chosen))


@routes.tap(messages.SHOW_DAY)
async def show_day(ctx: Context, board: Board, day: int, scope: Scope, page: int) -> None:
    await _switch(ctx, _of_day(board, day, scope, page))


@routes.tap(messages.SHOW_BOARD_OLD)
async def show_old_board(
    ctx: Context, board: Board, period: Period, scope: Scope, page: int
) -> None:
    """Serve the first release's menus, which don't say whether a period was chosen."""
    await _switch(ctx, BoardChoice(board, period, scope, page))


async def add_board(ctx: Context, table: GameView, extras: Extras) -> Extras:
    """Give a finished table its board's button and, for a day's game, the player's place."""
    if (board := service.board_of(table.kind)) is None:
        return extras
    extras = extras._replace(links=(*extras.links, messages.board_button(board, table.day)))
    if board not in DAYS_BOARDS:
        return extras
    span, server_id = day_span(table.day), ctx.user.server_id
    found = await service.standings(ctx.services, board, span, server_id, player_id=ctx.user.id)
    if found.own is None:
        return extras
    place, in_server = found.own.place, server_id is not None
    return extras._replace(
        standings=lambda _: messages.place_line(place, found.entrants, in_server=in_server)
    )


def _of_day(board: Board, day: int, scope: Scope, page: int) -> BoardChoice:
    return BoardChoice(board, Period.TODAY, scope, page, day=date.fromordinal(day))


async def _switch(ctx: Context, choice: BoardChoice) -> None:
    """Change a board in place for its asker. Anyone else gets a copy, with their own place."""
    message = ctx.interaction.message
    asker = message.interaction_metadata if message else None
    if not ctx.on_public_message or (asker and asker.user.id == ctx.user.id):
        await _answer(ctx, choice, ctx.reply.edit, public=ctx.on_public_message)
    else:
        await _answer(ctx, choice, ctx.reply.send)


async def _answer(
    ctx: Context,
    choice: BoardChoice,
    answer: Callable[[Message], Awaitable[Sent]],
    *,
    public: bool = False,
) -> None:
    choice, found = await service.leaderboard(ctx.services, ctx.user, choice)
    if public and found.own_hidden:
        # Discord shows who asked, so their place would tell everyone which row is theirs.
        answer, public = ctx.reply.send, False

    def message(name: Namer) -> Message:
        with speaking(ctx.public_language if public else current()):
            asker = name(ctx.user.name_here) if public else None
            rows = messages.board_controls(choice, found, in_server=ctx.user.server_id is not None)
            return Message(messages.board_text(choice, found, name, asker), rows, public=public)

    await with_names(lambda name: answer(message(name)))
