"""`/puzzle`, and the buttons that start a puzzle."""

from discord import app_commands

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.router import Routes
from bot.chat.text import with_english_noun
from bot.features.daily import delivery
from bot.features.puzzles import service
from bot.kinds import Kind
from bot.table.showing import open_table
from solitaire.errors import Refusal
from solitaire.puzzles import read_puzzle_number
from solitaire.solver import Difficulty

routes = Routes()


@routes.tap(ids.PUZZLE)
@routes.command("puzzle", "Solve today's three-minute puzzle, or a practice one")
@app_commands.describe(
    difficulty="A practice puzzle, with hints and undo",
    number="A practice puzzle, by its number",
    day="Catch up on an earlier day's puzzle: yesterday, or a date",
)
@app_commands.autocomplete(day=delivery.day_suggestions(Kind.PUZZLE))
async def puzzle(
    ctx: Context,
    difficulty: Difficulty | None = None,
    number: str | None = None,
    day: str | None = None,
) -> None:
    if sum(option is not None for option in (difficulty, number, day)) > 1:
        raise Refusal("Choose either a number, a difficulty or a day: each decides the puzzle.")
    if number is not None:
        await numbered(ctx, read_puzzle_number(with_english_noun(number)))
    elif difficulty:
        await of_difficulty(ctx, difficulty)
    else:
        await delivery.open_asked(ctx, Kind.PUZZLE, day)


@routes.tap(ids.GRADED_PUZZLE)
async def of_difficulty(ctx: Context, difficulty: Difficulty) -> None:
    await open_table(ctx, await service.of_difficulty(ctx.services, ctx.user, difficulty))


@routes.tap(ids.NUMBERED_PUZZLE)
async def numbered(ctx: Context, number: int) -> None:
    if table := await service.listed(ctx.services, ctx.user, number):
        await open_table(ctx, table)
        return
    ctx.reply.think()
    await open_table(ctx, await service.unlisted(ctx.services, ctx.user, number))
