"""`/together`, and the buttons that only a shared table has. Its moves are ordinary taps."""

from discord import app_commands

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.router import Routes
from bot.features.together import service
from bot.games.view import GameRef
from bot.kinds import Kind
from bot.languages import speaking
from bot.store.records.games import Cards
from bot.table.shared_edits import language_of, moved, post, speak
from solitaire.solver import Difficulty

routes = Routes()


_USUAL = {
    Cards.PUZZLE: (Kind.SHARED_PUZZLE, Difficulty.EASY),
    Cards.DEAL: (Kind.SHARED, Difficulty.GENTLE),
}


@routes.command("together", "Post one table that everyone here can tap")
@app_commands.describe(
    game="A three-minute puzzle, or a whole deal",
    difficulty="Easy for a puzzle and gentle for a deal, unless you choose",
)
async def together(
    ctx: Context, game: Cards = Cards.PUZZLE, difficulty: Difficulty | None = None
) -> None:
    kind, usual = _USUAL[game]
    await _start(ctx, kind, difficulty or usual)


@routes.tap(ids.SHARE_ANOTHER)
async def another(ctx: Context, ref: GameRef) -> None:
    """Post a new table like a finished one. Friends who all tap at once get one between them."""
    old = await service.look(ctx.services, ctx.user, ref.game_id)
    with ctx.posted.once(another, ref.game_id):
        await _start(ctx, old.kind, old.difficulty or Difficulty.EASY)


@routes.tap(ids.BUMP)
async def bump(ctx: Context, ref: GameRef) -> None:
    """Post a table again. The old message goes last, so that a failure loses nothing."""
    ctx.check_can_be_public()
    assert ctx.interaction.message
    language = await language_of(ctx, ref.game_id)
    with ctx.posted.once(bump, ctx.interaction.message.id), speaking(language):
        table = await service.look(ctx.services, ctx.user, ref.game_id)
        ctx.reply.acknowledge()
        await post(ctx, table)
        await ctx.reply.edit(moved())


async def _start(ctx: Context, kind: Kind, difficulty: Difficulty) -> None:
    ctx.check_can_be_public()
    editable, language = ctx.server is not None, ctx.public_language
    table = await service.start(
        ctx.services, ctx.user, kind, difficulty, editable=editable, language=language.code
    )
    with speaking(language):
        await post(ctx, table)
    if ctx.language.spoken:
        await speak(ctx, table, ctx.reply.send)
