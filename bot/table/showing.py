"""Puts a table together, sends it, and records whether it arrived."""

import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.chat import reply
from bot.chat.context import Context, typed_line, with_names
from bot.chat.message import Attachment, Extras, Message, given_back, giving_back
from bot.chat.reply import with_uploads
from bot.chat.text import Namer, nameless
from bot.games.deliveries import Sent
from bot.games.view import GameView
from bot.store.errors import Unavailable
from bot.store.records import Display
from bot.table.controls import controls
from bot.table.finished import finished_rows
from bot.table.picture import draw_table, scene
from bot.table.prompts import AnyPrompt
from bot.table.status import result, status
from bot.table.words import alt_text, figures, text_table

log = logging.getLogger(__name__)

_NO_PICTURES = "-# I may not attach files in this channel, so this table is text."


async def redraw(ctx: Context, table: GameView, prompt: AnyPrompt | None = None) -> None:
    """Show a table in place of the one that was tapped.

    Moves that were given back stay on it until the player types again, or the game ends.
    """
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
    ctx.reply.unplayed, extras = table.unplayed, Extras()
    for add in ctx.extras if table.outcome else ():
        # The result matters more than the standings, so it is shown even if they can't be read.
        with _despite_outage():
            extras = await add(ctx, table, extras)

    async def send(uploads: bool) -> Sent:
        picture = await _picture(ctx, table, public, uploads)
        rows = finished_rows(table, extras) if table.outcome else controls(table, prompt)

        def message(name: Namer) -> Message:
            text = result(table, extras, name) if table.outcome else status(table, prompt)
            text = text if picture else _as_text(table, text)
            return giving_back(Message(text, rows, [], picture, public), table.unplayed)

        if extras.standings is None:
            return await answer(message(nameless))
        return await with_names(lambda name: answer(message(name)))

    try:
        sent = await with_uploads(send)
    except BaseException:
        # The move itself is saved, so the player must not be told that it wasn't.
        with _despite_outage():
            await ctx.services.deliveries.note_failure(table)
        raise
    ctx.services.deliveries.note(ctx.user.id, table, sent, new=new)


async def _picture(ctx: Context, table: GameView, public: bool, uploads: bool) -> Attachment | None:
    # A direct, private answer isn't bound by the channel's permissions. Any other is.
    allowed = uploads and (ctx.may_attach or not (public or ctx.reply.deferred))
    if table.preferences.display is Display.TEXT or not allowed:
        return None
    png = await draw_table(scene(table))
    return Attachment("table.png", png, f"{figures(table)}. {alt_text(table.layout)}")


def _as_text(table: GameView, text: str) -> str:
    """Add to a table's text all that its picture would show."""
    why = "" if table.preferences.display is Display.TEXT else _NO_PICTURES
    return "\n".join(filter(None, [f"**{figures(table)}**", text_table(table.layout), text, why]))


@contextmanager
def _despite_outage() -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        log.warning("%s", error)
