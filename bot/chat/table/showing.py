"""Puts a table together, sends it, and records whether it arrived."""

import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.chat import last_tables
from bot.chat.call import Call, with_names
from bot.chat.drawing import draw_table
from bot.chat.message import LONGEST_TEXT, Attachment, Message, Row, discord_length, giving_back
from bot.chat.reply import Sent, with_uploads
from bot.chat.table.asides import AnyAside, Aside, WhichTwin
from bot.chat.table.results import results_of, with_next_up
from bot.chat.table.scene import scene
from bot.chat.table.status import status
from bot.chat.table.words import alt_text, text_table, unseen
from bot.play.table import Table
from bot.store.errors import Unavailable
from bot.store.records import Display

__all__ = ["Aside", "open_table", "redraw", "replace_table"]

log = logging.getLogger(__name__)

_NO_PICTURES = "-# I may not attach files in this channel, so this table is text."


async def redraw(call: Call, table: Table, aside: AnyAside | None = None) -> None:
    """Show a table in place of the one that was tapped."""
    await _deliver(call, table, call.reply.edit, call.on_public_message, aside, new=False)


async def open_table(
    call: Call, table: Table, aside: AnyAside | None = None, *, in_place: bool = False
) -> None:
    """Send a table as the newest. `in_place`, it replaces the private message that was tapped."""
    deliveries, player_id = call.house.deliveries, call.visitor.id
    await deliveries.set_newest(player_id, table, unshown=True)
    began, answer = time.monotonic(), call.reply.edit if in_place else call.reply.send

    async def send(message: Message) -> Sent:
        sent = await answer(message)
        if deliveries.changed_since(player_id, began):  # Another table has overtaken this one.
            with _despite_outage():
                await deliveries.set_newest(player_id, table)
        return sent

    await _deliver(call, table, send, _is_public(call, table), aside, new=True)


async def replace_table(call: Call, table: Table) -> None:
    """Send the newest table again, and remove its last message if that can still be done."""
    earlier = call.house.deliveries.last_message(call.visitor.id, table.turn.game_id)
    answer = call.reply.edit if call.interaction.message else call.reply.send
    await _deliver(call, table, answer, _is_public(call, table), None, new=True)
    if earlier:
        await call.step_aside()
        await last_tables.remove(call.interaction, earlier)


def _is_public(call: Call, table: Table) -> bool:
    """A table is public only in answer to a command, in the channel where that was asked for."""
    here = table.public_channel is not None and table.public_channel == call.visitor.channel_id
    return here and call.interaction.message is None


async def _deliver(
    call: Call,
    table: Table,
    answer: Callable[[Message], Awaitable[Sent]],
    public: bool,
    aside: AnyAside | None,
    *,
    new: bool,
) -> None:
    call.reply.unplayed, results = table.unplayed, None
    if table.outcome:
        # The result matters more than the standings, so it is shown even if they can't be read.
        with _despite_outage():
            table, results = await with_next_up(call, table), await results_of(call, table)

    async def send(uploads: bool) -> Sent:
        message = await _message(call, table, public, aside, uploads)
        if results is None:
            return await answer(message)
        return await with_names(lambda name: answer(_followed_by(message, results(name))))

    try:
        sent = await with_uploads(send)
    except BaseException:
        # The move itself is saved, so the player must not be told that it wasn't.
        with _despite_outage():
            await call.house.deliveries.note_failure(table)
        raise
    call.house.deliveries.note(call.visitor.id, table, sent, new=new)


async def _message(
    call: Call, table: Table, public: bool, aside: AnyAside | None, uploads: bool
) -> Message:
    lines, picture = [status(table)], None
    if table.preferences.display is Display.TEXT:
        lines += ["", text_table(table.layout)]
    elif not uploads or ((public or call.reply.deferred) and not call.may_attach):
        # A direct, private answer isn't bound by the channel's permissions. Any other is.
        lines += ["", text_table(table.layout), _NO_PICTURES]
    else:
        png = await draw_table(scene(table))
        picture = Attachment("table.png", png, alt_text(table.layout))
    if aside is Aside.UNSEEN:
        lines += ["", unseen(table.layout)]
    if isinstance(aside, WhichTwin):
        lines.append("**Twins fit. Which one?** The number in brackets is its column.")
    if aside is Aside.GIVING_UP and not table.outcome:
        lines += ["", f"**Give up this game?** {table.kind.rules.giving_up}"]
    if aside is Aside.STARTING_OVER and not table.outcome:
        lines += ["", f"**Start over?** That ends try {table.tries}, and fewer tries score more."]
    message = Message("\n".join(lines), _rows(table, aside), attachment=picture, public=public)
    return giving_back(message, table.unplayed)


def _rows(table: Table, aside: AnyAside | None) -> list[Row]:
    # Imported late, because the buttons name their handlers, and those come here to redraw.
    from bot.chat.table.afterwards import afterwards
    from bot.chat.table.controls import controls

    return afterwards(table) if table.outcome else controls(table, aside)


def _followed_by(message: Message, words: str) -> Message:
    longer = f"{message.text}\n{words}"
    return replace(message, text=longer) if discord_length(longer) <= LONGEST_TEXT else message


@contextmanager
def _despite_outage() -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        log.warning("%s", error)
