"""Shows a table that many people tap.

Discord keeps no order among edits, and the last to arrive stays. So after each edit the bot looks
at the game again, and edits once more if the message may be showing an older position.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.chat.context import Context, with_names
from bot.chat.ids import SEPARATOR
from bot.chat.message import Extras, Message, giving_back
from bot.chat.text import Namer, plain
from bot.games import shared_games
from bot.games.services import Services
from bot.games.shared_games import Overtaken
from bot.games.view import GameRef, GameView
from bot.languages import Language, _, say, speaking
from bot.store.errors import Unavailable
from bot.table.composing import send_table
from bot.table.prompts import AnyPrompt, Prompt

Answer = TypeVar("Answer")


def moved() -> Message:
    return Message(_("This table has moved further down the chat."))


async def redraw_shared(ctx: Context, table: GameView, prompt: AnyPrompt | None) -> None:
    """Answer a tap. Whatever concerns only the player who tapped is told in private."""
    services, message = ctx.services, ctx.interaction.message
    game_id, revision = ctx.tapped_id.split(SEPARATOR)[1:3]
    tapped, ctx.reply.unplayed = GameRef(game_id, int(revision)), table.unplayed
    if prompt in (Prompt.GIVING_UP, Prompt.STARTING_OVER):
        await shared_games.check_in_charge(services, ctx.user, game_id)
    late = None if table.changed_by else await shared_games.overtaken(services, ctx.user, tapped)

    async def edit(new: Message) -> None:
        await ctx.reply.edit(new)
        await ctx.step_aside()

    with speaking(await language_of(ctx, game_id)):
        if not (message and ctx.on_public_message):  # The public one was deleted.
            await draw(services, table, edit, prompt, may_attach=ctx.may_attach)
        elif late is None or late.long_ago:
            await show(services, table, message.id, edit, prompt, may_attach=ctx.may_attach)
    if late:
        await with_names(
            lambda name: ctx.reply.send(giving_back(_too_late(late, name), table.unplayed))
        )
    elif table.unplayed or (table.notice and table.ref == tapped):
        await ctx.reply.send(giving_back(Message(plain(say(table.notice or ""))), table.unplayed))


async def language_of(ctx: Context, game_id: str) -> Language:
    """A table in a server has the server's language. Elsewhere it keeps that of its starter."""
    if ctx.user.server_id is None:
        with suppress(Unavailable):
            return await shared_games.first_language(ctx.services, game_id)
    return ctx.public_language


async def show(
    services: Services,
    table: GameView,
    message_id: int,
    edit: Callable[[Message], Awaitable[object]],
    prompt: AnyPrompt | None = None,
    *,
    may_attach: bool,
) -> None:
    """Edit a table's message. Of the edits under way, the last to end makes sure of the result."""
    deliveries, game_id = services.deliveries, table.ref.game_id
    with deliveries.editing(message_id) as edits:
        try:
            await draw(services, table, edit, prompt, may_attach=may_attach)
            # The move itself is saved, so an outage from here on must not be told as "not saved".
            with suppress(Unavailable):
                while (
                    revision := await shared_games.revision_for(services, game_id, message_id)
                ) is not None:
                    edits.behind |= revision != table.ref.revision
                    if edits.count > 1:
                        return
                    if not edits.behind:
                        deliveries.note_shown(table.ref)
                        return
                    edits.behind, table = False, await shared_games.newest(services, game_id)
                    await draw(services, table, edit, may_attach=may_attach)
                await edit(moved())
        except BaseException:
            edits.behind = True
            with suppress(Unavailable):
                await deliveries.note_failure(table)
            raise


async def draw(
    services: Services,
    table: GameView,
    answer: Callable[[Message], Awaitable[Answer]],
    prompt: AnyPrompt | None = None,
    *,
    may_attach: bool,
) -> Answer:
    """Send the table as everyone sees it."""
    table = replace(table, notice=None, unplayed="")
    with suppress(Unavailable):  # The position matters more than the names.
        table = await shared_games.with_players(services, table)
    return await send_table(table, answer, prompt, Extras(), public=True, may_attach=may_attach)


def _too_late(late: Overtaken, name: Namer) -> Message:
    if late.name is None:
        return Message(_("⏱️ Someone was quicker."))
    return Message(_("⏱️ {name} was quicker.", name=name(late.name)))
