"""`/play`, `/practice` and `/table`, and the buttons that start or open a game."""

from functools import partial

from discord import app_commands

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.router import Routes
from bot.chat.text import with_english_noun
from bot.features.play import service
from bot.features.play.commands import moves
from bot.games import playing
from bot.store.records.games import Level
from bot.table.showing import open_table
from solitaire.deals import read_deal_number
from solitaire.solver import Difficulty

routes = Routes(moves.routes)

_PUBLIC = "Let everyone in this channel watch"


@routes.command("play", "Start or resume a ranked game")
@app_commands.describe(
    difficulty="All but random can be won. Start with gentle. I remember your choice",
    public=_PUBLIC,
)
async def ranked(ctx: Context, difficulty: Level | None = None, public: bool | None = None) -> None:
    start = partial(service.ranked, ctx.services, ctx.user, difficulty, public=public)
    await open_table(ctx, await ctx.with_spares(start))


@routes.tap(ids.RANKED)
async def ranked_as_before(ctx: Context) -> None:
    await ranked(ctx)


@routes.tap(ids.RANKED_AT)
async def ranked_at(ctx: Context, level: Level) -> None:
    await ranked(ctx, level)


@routes.command("practice", "Play a game that doesn't count, with hints and undo")
@app_commands.describe(
    deal="A deal's number, the same as in PySolFC",
    difficulty="A deal that can be won. Start with gentle: easy takes an expert",
    public=_PUBLIC,
)
async def practice(
    ctx: Context,
    deal: str | None = None,
    difficulty: Difficulty | None = None,
    public: bool = False,
) -> None:
    number = None if deal is None else read_deal_number(with_english_noun(deal))
    table = await service.practice(ctx.services, ctx.user, number, difficulty, public=public)
    await open_table(ctx, table)


@routes.tap(ids.PRACTICE)
async def random_practice(ctx: Context) -> None:
    await practice(ctx)


@routes.tap(ids.NUMBERED_DEAL)
async def practise_deal(ctx: Context, number: int) -> None:
    await practice(ctx, deal=str(number))


@routes.tap(ids.GRADED_DEAL)
async def graded_practice(ctx: Context, difficulty: Difficulty) -> None:
    await practice(ctx, difficulty=difficulty)


@routes.command("table", "Show your current game again")
async def current(ctx: Context) -> None:
    await open_table(ctx, await service.current(ctx.services, ctx.user))


@routes.tap(ids.OPEN_GAME)
async def chosen(ctx: Context, game_id: str) -> None:
    await open_table(ctx, await playing.look(ctx.services, ctx.user, game_id))
