"""`/puzzle`, the lessons, and the buttons that start them."""

from discord import app_commands

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.ids import Id
from bot.chat.router import Routes, choices
from bot.features.daily import service as daily
from bot.features.daily.messages import either_day
from bot.features.puzzles import service
from bot.kinds import Kind
from bot.table.showing import open_table
from solitaire.errors import Refusal
from solitaire.puzzles import read_puzzle_number
from solitaire.solver import Difficulty

TODAYS_PUZZLE = Id[()]("puzzle-today")

routes = Routes()


@routes.tap(ids.PUZZLE)
@routes.command("puzzle", "Solve today's three-minute puzzle, or a practice one")
@app_commands.describe(
    difficulty="A practice puzzle, with hints and undo", number="A practice puzzle, by its number"
)
@app_commands.choices(difficulty=choices(Difficulty))
async def puzzle(ctx: Context, difficulty: str | None = None, number: str | None = None) -> None:
    if difficulty and number is not None:
        raise Refusal("Choose either a number or a difficulty: a puzzle's number decides both.")
    if number is not None:
        await numbered(ctx, read_puzzle_number(number))
    elif difficulty:
        await of_difficulty(ctx, Difficulty(difficulty))
    elif overlap := await daily.overlap(ctx.services, ctx.user, Kind.PUZZLE):
        await ctx.reply.send(either_day(overlap, TODAYS_PUZZLE()))
    else:
        await todays_puzzle(ctx)


@routes.tap(TODAYS_PUZZLE)
async def todays_puzzle(ctx: Context) -> None:
    async with ctx.searching_for_game():
        await open_table(ctx, await service.attempt(ctx.services, ctx.user))


@routes.tap(ids.GRADED_PUZZLE)
async def of_difficulty(ctx: Context, difficulty: Difficulty) -> None:
    await open_table(ctx, await service.of_difficulty(ctx.services, ctx.user, difficulty))


@routes.tap(ids.NUMBERED_PUZZLE)
async def numbered(ctx: Context, number: int) -> None:
    ctx.reply.think()
    async with ctx.searching_for_game():
        await open_table(ctx, await service.numbered(ctx.services, ctx.user, number))
