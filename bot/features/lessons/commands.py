"""`Learn`, and the way from one lesson to the next."""

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.router import Routes
from bot.features.lessons import service
from bot.table.showing import open_table

routes = Routes()


@routes.tap(ids.LEARN)
async def learn(ctx: Context) -> None:
    await open_table(ctx, await service.lesson(ctx.services, ctx.user))


@routes.tap(ids.LESSON)
async def numbered(ctx: Context, number: int) -> None:
    """Show a lesson in place of the one that was tapped. Every lesson is private."""
    await open_table(ctx, await service.lesson(ctx.services, ctx.user, number), in_place=True)
