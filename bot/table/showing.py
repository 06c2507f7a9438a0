"""Sends a player their table, and notes that it arrived."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.context import Context, typed_line
from bot.chat.message import Extras, Message, given_back
from bot.chat.reply import Sent
from bot.games import playing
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
    await playing.make_newest(ctx.services, ctx.user, table)
    answer = ctx.reply.edit if in_place else ctx.reply.send
    await _deliver(ctx, table, answer, _is_public(ctx, table), prompt, new=True)


async def replace_table(ctx: Context, table: GameView) -> None:
    """Show the newest table after a typed line, and remove its last message if that can be done."""
    earlier = ctx.services.last_tables.message_to_replace(ctx.user.id, table.ref.game_id)
    answer = ctx.reply.edit if ctx.interaction.message else ctx.reply.send
    public = ctx.on_public_message or _is_public(ctx, table)
    sent = await _deliver(ctx, table, answer, public, None, new=True)
    if ctx.interaction.message:
        ctx.second_taps.guard(ctx.interaction)
    if earlier and earlier != sent.message_id:
        await ctx.step_aside()
        await ctx.reply.delete_earlier(earlier)


def _is_public(ctx: Context, table: GameView) -> bool:
    """Whether to send a table in public: only for a command, in the channel that was asked for."""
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
) -> Sent:
    ctx.reply.unplayed = table.unplayed
    with speaking(ctx.public_language if public else current()):
        extras = await _extras(ctx, table)
        # A direct, private answer isn't bound by the channel's permissions. Any other is.
        may_attach = ctx.may_attach or not (public or ctx.reply.deferred)
        sent = await send_table(table, answer, prompt, extras, public=public, may_attach=may_attach)
    ctx.services.last_tables.note_shown(ctx.user.id, table, sent.message_id, new=new)
    return sent


async def _extras(ctx: Context, table: GameView) -> Extras:
    extras = Extras()
    for add in ctx.extras if table.outcome else ():
        # The result matters more than the standings, so it is shown even if they can't be read.
        try:
            extras = await add(ctx, table, extras)
        except Unavailable as error:
            log.warning("%s", error)
    return extras
