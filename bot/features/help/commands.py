"""`/help`, and the buttons that turn its pages."""

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.router import Routes
from bot.features.help.messages import HELP_PAGE, Page, help_page

routes = Routes()


@routes.tap(ids.HELP)
@routes.command("help", "Learn the game in a minute")
async def open_help(ctx: Context) -> None:
    await ctx.reply.send(help_page(Page.RULES))


@routes.tap(HELP_PAGE)
async def show_page(ctx: Context, page: Page) -> None:
    await ctx.reply.edit(help_page(page))
