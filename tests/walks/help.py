"""Every page of the help."""

from bot.features.help.messages import HELP_PAGE, Page


async def walk(room):
    ann = room.player("Ann")
    await ann.slash("help")
    for page in Page:
        await ann.tap_id(HELP_PAGE(page))
