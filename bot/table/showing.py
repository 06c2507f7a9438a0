"""Sends a player their table, and records whether it arrived."""

import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.chat import reply
from bot.chat.context import Context, typed_line
from bot.chat.message import Extras, Message, given_back
from bot.games.deliveries import Sent
from bot.games.view import GameView
from bot.languages import current, speaking
from bot.store.errors import Unavailable
from bot.table.composing import send_table
from bot.table.prompts import AnyPrompt
from bot.table.shared_edits import redraw_shared

log = logging.getLogger(__name__)


async def redraw(ctx: Context, table: GameView, prompt: AnyPrompt | None = None) -> None:
    """Show a table in place of the one that was tapped.

    Moves that were given back stay on it until the player types again, or the game ends.
    """
    if table.kind.rules.shared:
        await redraw_shared(ctx, table, prompt)
        return
    if not table.outcome and typed_line(ctx.interaction) is None:
        table = replace(table, unplayed=given_back(ctx.interaction.message))
    await _deliver(ctx, table, ctx.reply.edit, ctx.on_public_message, prompt, new=False)


async def open_table(
    ctx: Context, table: GameView, prompt: AnyPrompt | None = None, *, in_place: bool = False
) -> None:
    """Send a table as the newest. `in_place`, it replaces the private message that was tapped."""
    deliveries, player_id = ctx.services.deliveries, ctx.user.id
    await deliveries.set_newest(player_id, table, unshown=True)
    began, answer = time.monotonic(), ctx.reply.edit if in_place else ctx.reply.send

    async def send(message: Message) -> Sent:
        sent = await answer(message)
        if deliveries.changed_since(player_id, began):  # Another table has overtaken this one.
            with _despite_outage():
                await deliveries.set_newest(player_id, table)
        return sent

    await _deliver(ctx, table, send, _is_public(ctx, table), prompt, new=True)


async def replace_table(ctx: Context, table: GameView) -> None:
    """Send the newest table again, and remove its last message if that can still be done."""
    earlier = ctx.services.deliveries.last_message(ctx.user.id, table.ref.game_id)
    answer = ctx.reply.edit if ctx.interaction.message else ctx.reply.send
    await _deliver(ctx, table, answer, _is_public(ctx, table), None, new=True)
    if earlier:
        await ctx.step_aside()
        await reply.delete_earlier(ctx.interaction, earlier)


def _is_public(ctx: Context, table: GameView) -> bool:
    """A table is public only in answer to a command, in the channel where that was asked for."""
    here = table.public_channel is not None and table.public_channel == ctx.user.channel_id
    return here and ctx.interaction.message is None


async def _deliver(
    ctx: Context,
    table: GameView,
    answer: Callable[[Message], Awaitable[Sent]],
    public: bool,
    prompt: AnyPrompt | None,
    *,
    new: bool,
) -> None:
    ctx.reply.unplayed, language = table.unplayed, ctx.public_language if public else current()
    with speaking(language):
        extras = await _extras(ctx, table)

    # A direct, private answer isn't bound by the channel's permissions. Any other is.
    may_attach = ctx.may_attach or not (public or ctx.reply.deferred)
    try:
        with speaking(language):
            sent = await send_table(
                table, answer, prompt, extras, public=public, may_attach=may_attach
            )
    except BaseException:
        # The move itself is saved, so the player must not be told that it wasn't.
        with _despite_outage():
            await ctx.services.deliveries.note_failure(table)
        raise
    ctx.services.deliveries.note(ctx.user.id, table, sent, new=new)


async def _extras(ctx: Context, table: GameView) -> Extras:
    extras = Extras()
    for add in ctx.extras if table.outcome else ():
        # The result matters more than the standings, so it is shown even if they can't be read.
        with _despite_outage():
            extras = await add(ctx, table, extras)
    return extras


@contextmanager
def _despite_outage() -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        log.warning("%s", error)
