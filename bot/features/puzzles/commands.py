"""`/puzzle`, and the buttons that start a puzzle."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.ids import Id
from bot.chat.message import MENU_OPTIONS
from bot.chat.router import Routes, choices, suggestions_from
from bot.chat.text import with_english_noun
from bot.clock import day_from_ordinal
from bot.features.daily import catching_up
from bot.features.daily import service as daily
from bot.features.daily.messages import PAST_PUZZLE, day_choices, either_day, which_day
from bot.features.puzzles import service
from bot.games.services import Services
from bot.kinds import Kind
from bot.table.showing import open_table
from solitaire.errors import Refusal
from solitaire.phrases import Phrase
from solitaire.puzzles import read_puzzle_number
from solitaire.solver import Difficulty

TODAYS_PUZZLE = Id[()]("puzzle-today")

routes = Routes()


async def _suggest_days(services: Services, _: int, typed: str) -> list[Choice[str]]:
    return day_choices(await catching_up.suggested_days(services, Kind.PUZZLE, typed, MENU_OPTIONS))


@routes.tap(ids.PUZZLE)
@routes.command("puzzle", "Solve today's three-minute puzzle, or a practice one")
@app_commands.describe(
    difficulty="A practice puzzle, with hints and undo",
    number="A practice puzzle, by its number",
    day="Catch up on an earlier day's puzzle: yesterday, or a date",
)
@app_commands.choices(difficulty=choices(Difficulty))
@app_commands.autocomplete(day=suggestions_from(_suggest_days))
async def puzzle(
    ctx: Context, difficulty: str | None = None, number: str | None = None, day: str | None = None
) -> None:
    if sum(option is not None for option in (difficulty, number, day)) > 1:
        raise Refusal(
            Phrase("Choose either a number, a difficulty or a day: each decides the puzzle.")
        )
    if day is not None:
        await _typed_day(ctx, day)
    elif number is not None:
        await numbered(ctx, read_puzzle_number(with_english_noun(number)))
    elif difficulty:
        await of_difficulty(ctx, Difficulty(difficulty))
    elif overlap := await daily.overlap(ctx.services, ctx.user, Kind.PUZZLE):
        await ctx.reply.send(either_day(overlap, TODAYS_PUZZLE()))
    else:
        await todays_puzzle(ctx)


@routes.tap(TODAYS_PUZZLE)
async def todays_puzzle(ctx: Context) -> None:
    await open_table(ctx, await service.attempt(ctx.services, ctx.user))


@routes.tap(PAST_PUZZLE)
async def past_puzzle(ctx: Context, ordinal: int) -> None:
    day = day_from_ordinal(ordinal)
    if day == ctx.services.calendar.today():
        await todays_puzzle(ctx)
    else:
        await open_table(ctx, await catching_up.open_day(ctx.services, ctx.user, Kind.PUZZLE, day))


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


async def _typed_day(ctx: Context, typed: str) -> None:
    match await catching_up.days_meant(ctx.services, Kind.PUZZLE, typed):
        case [day]:
            await past_puzzle(ctx, day.toordinal())
        case days:
            await ctx.reply.send(which_day(days, PAST_PUZZLE))
