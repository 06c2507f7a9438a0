"""Shows a table that many people tap. Whatever concerns only one of them is told in private."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.chat.context import Context, with_names
from bot.chat.edits import edit_until_newest
from bot.chat.ids import SEPARATOR
from bot.chat.message import Extras, Message, giving_back
from bot.chat.text import Namer, plain
from bot.games import shared_games
from bot.games.playing import NOT_PLAYED
from bot.games.services import Services
from bot.games.shared_games import Overtaken
from bot.games.view import GameRef, GameView
from bot.languages import Language, _, say, speaking
from bot.store.errors import Unavailable
from bot.store.records.games import Display, Preferences
from bot.table.composing import send_table
from bot.table.controls import answers
from bot.table.prompts import AnyPrompt, Prompt
from bot.table.status import question
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

Answer = TypeVar("Answer")

_MADE_PRIVATE = Phrase(
    "Discord would show that table only to you, perhaps because of slowmode. Try again in a moment."
)


class Place(NamedTuple):
    """A table's message, and a way to edit it."""

    message_id: int
    edit: Callable[[Message], Awaitable[object]]
    may_attach: bool


class _Content(NamedTuple):
    table: GameView | None
    """None once the table has moved to a newer message."""
    prompt: AnyPrompt | None = None


def moved() -> Message:
    return Message(_("This table has moved further down the chat."))


async def redraw_shared(ctx: Context, table: GameView, prompt: AnyPrompt | None) -> None:
    """Answer a tap on a shared table, or on one of its private questions."""
    ctx.reply.unplayed = table.unplayed
    if asked := question(table, prompt):
        await _ask(ctx, table, prompt, asked)
        return
    late = await _overtaken(ctx, table)

    async def tell(answer: Callable[[Message], Awaitable[object]]) -> None:
        if ctx.language.spoken:
            notice = _news(table, late, str) if late and not late.own else table.notice
            await speak(ctx, replace(table, notice=notice), answer, prompt)
        else:
            await with_names(
                lambda name: answer(giving_back(Message(_news(table, late, name)), table.unplayed))
            )

    if not ctx.on_public_message:
        await tell(ctx.reply.edit)
        if table.changed_by:
            await _show_from_afar(ctx, table)
        return
    if late is None or late.long_ago:
        await _show_in_place(ctx, table, prompt)
    if ctx.language.spoken or table.unplayed or (not late.own if late else table.notice):
        await tell(ctx.reply.send)
    elif late and not late.long_ago:  # A double tap, whose first has redrawn the table.
        ctx.reply.acknowledge()
        await ctx.reply.settle()


async def speak(
    ctx: Context,
    table: GameView,
    answer: Callable[[Message], Awaitable[object]],
    prompt: AnyPrompt | None = None,
) -> None:
    """Give a player who uses the spoken display a private copy, whose buttons play for everyone."""
    table = replace(table, preferences=Preferences(display=Display.SPOKEN))
    with suppress(Unavailable):
        table = await shared_games.with_players(ctx.services, table)
    await send_table(table, answer, prompt, Extras(), public=False, may_attach=False)


async def post(ctx: Context, table: GameView) -> None:
    """Send a table as a new public message, which from then on is its place."""
    services, game_id = ctx.services, table.ref.game_id
    ctx.services.last_tables.note_use(ctx.user.id, game_id)
    sent = await _draw(services, table, ctx.reply.send, may_attach=ctx.may_attach)
    if not sent.public:
        await ctx.reply.delete_earlier(sent.message_id)
        raise Refusal(_MADE_PRIVATE)
    with suppress(Unavailable):  # The first tap on it makes up for that.
        if newer := await _newer_than(services, sent.message_id, _Content(table)):
            await _edit_until_newest(services, _by_token(ctx, sent.message_id), newer)


async def show(
    services: Services, place: Place, table: GameView, prompt: AnyPrompt | None = None
) -> bool:
    """Edit a table's message. Say whether that is known to have left the newest position on it."""
    last = await _edit_until_newest(services, place, _Content(table, prompt))
    return last is not None and last.table is not None


async def language_of(ctx: Context, game_id: str) -> Language:
    """Return a table's language: its server's own, or else that of whoever started it."""
    return ctx.server_language or await ctx.services.languages.of_table(game_id)


async def _ask(ctx: Context, table: GameView, prompt: AnyPrompt | None, asked: str) -> None:
    if prompt in (Prompt.GIVING_UP, Prompt.STARTING_OVER):
        await shared_games.check_in_charge(ctx.services, ctx.user, table.ref.game_id)
    if buttons := answers(table, prompt):
        ctx.reply.acknowledge()  # So that this tap's token can edit the table after the answer.
    await ctx.reply.send(Message(asked, [buttons]))


async def _overtaken(ctx: Context, table: GameView) -> Overtaken | None:
    """Return the change that kept a tap from doing anything, if one did."""
    game_id, revision = ctx.tapped_id.split(SEPARATOR)[1:3]
    tapped = GameRef(game_id, int(revision))
    if table.changed_by or (table.ref == tapped and table.notice is not NOT_PLAYED):
        return None
    return await shared_games.overtaken(ctx.services, ctx.user, tapped)


def _news(table: GameView, late: Overtaken | None, name: Namer) -> str:
    """Tell a player what came of their tap."""
    if late and not late.own:
        if late.name is None:
            return _("⏱️ Someone was quicker.")
        return _("⏱️ {name} was quicker.", name=name(late.name))
    if table.notice:
        return plain(say(table.notice))
    return _("Done.") if table.changed_by or late else _("The table stays as it is.")


async def _show_in_place(ctx: Context, table: GameView, prompt: AnyPrompt | None) -> None:
    async def edit(new: Message) -> None:
        await ctx.reply.edit(new)
        await ctx.step_aside()

    assert ctx.interaction.message
    await _show_tap(ctx, Place(ctx.interaction.message.id, edit, ctx.may_attach), table, prompt)


async def _show_from_afar(ctx: Context, table: GameView) -> None:
    """Show a change that was made on a private message. With no token left, post the table anew."""
    with suppress(Unavailable):
        posted, _revision = await shared_games.posting(ctx.services, table.ref.game_id)
        if posted.message_id and ctx.reply.can_reach(posted.message_id):
            await _show_tap(ctx, _by_token(ctx, posted.message_id), table, None)
        else:
            with speaking(await language_of(ctx, posted.game_id)):
                await post(ctx, table)


async def _show_tap(ctx: Context, place: Place, table: GameView, prompt: AnyPrompt | None) -> None:
    with speaking(await language_of(ctx, table.ref.game_id)):
        newest = await show(ctx.services, place, table, prompt)
    if newest and table.changed_by and ctx.server:
        with suppress(Unavailable):  # The move is saved, so this must not be told as "not saved".
            await shared_games.note_shown(ctx.services, table.ref)


def _by_token(ctx: Context, message_id: int) -> Place:
    return Place(message_id, partial(ctx.reply.edit_earlier, message_id), ctx.may_attach)


async def _edit_until_newest(services: Services, place: Place, first: _Content) -> _Content | None:
    async def edit(content: _Content) -> None:
        table, prompt = content
        if table is None:
            await place.edit(moved())
        else:
            await _draw(services, table, place.edit, prompt, may_attach=place.may_attach)

    return await edit_until_newest(first, edit, partial(_newer_than, services, place.message_id))


async def _newer_than(services: Services, message_id: int, shown: _Content) -> _Content | None:
    if shown.table is None:
        return None
    game_id = shown.table.ref.game_id
    posted, revision = await shared_games.posted_in(services, game_id, message_id)
    if posted.message_id != message_id:
        return _Content(None)
    if revision != shown.table.ref.revision:
        return _Content(await shared_games.newest(services, game_id))
    return None


async def _draw(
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
