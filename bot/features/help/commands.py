"""`/help`, and the buttons that turn its pages."""

from bot.chat import ids
from bot.chat.context import Context
from bot.chat.reply import with_uploads
from bot.chat.router import Routes
from bot.features.help.messages import HELP_PAGE, Page, help_page, with_policy

routes = Routes()


@routes.command("help", "Learn the game in a minute")
async def open_help(ctx: Context) -> None:
    await ctx.reply.send(help_page(Page.START))


@routes.tap(ids.HELP)
async def how_to_play(ctx: Context) -> None:
    await ctx.reply.send(help_page(Page.RULES))


@routes.tap(HELP_PAGE)
async def show_page(ctx: Context, page: Page) -> None:
    message = help_page(page)
    if page is Page.PRIVACY:
        await with_uploads(lambda uploads: ctx.reply.edit(with_policy(message, may_attach=uploads)))
    else:
        await ctx.reply.edit(message)
