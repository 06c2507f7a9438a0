"""Sends a finished game's positions, as a picture or as an animation."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import render
from bot.chat.context import Context
from bot.chat.message import Attachment, Message
from bot.chat.reply import with_uploads
from bot.chat.text import counted
from bot.features.review.messages.pictures import position_in_words, replay_frame
from bot.features.review.service import Replay
from bot.games.deliveries import Sent
from bot.store.records import Display
from bot.table.picture import draw_table
from bot.table.words import alt_text
from solitaire.cards import ALL_CARDS
from solitaire.errors import Refusal


async def show_position(
    ctx: Context,
    answer: Callable[[Message], Awaitable[Sent]],
    message: Message,
    position: render.Scene,
    display: Display,
) -> None:
    """Add a position to a private message: as a picture, or in words where that can't be."""

    async def send(uploads: bool) -> Sent:
        if uploads and display is not Display.TEXT:
            png = await draw_table(position)
            # A direct, private answer isn't bound by the channel's permissions. A late one is.
            if ctx.may_attach or not ctx.reply.deferred:
                picture = Attachment("review.png", png, alt_text(position.layout))
                return await answer(replace(message, attachment=picture))
        return await answer(
            replace(message, text=f"{message.text}\n\n{position_in_words(position)}")
        )

    await with_uploads(send)


def check_may_animate(ctx: Context) -> None:
    if not ctx.may_attach:
        raise Refusal("I may not attach files here. Open this game from /stats in a DM with me.")


async def animation(ctx: Context, game: Replay, start: int = 0) -> Attachment:
    """A frame for the position after `start` moves, and one for each later move."""
    scenes = [replay_frame(table) for table in game.tables(start)]
    scenes[0] = replace(scenes[0], last=(), sent_up=())
    job = partial(render.draw_replay, scenes, ctx.interaction.filesize_limit)
    gif = await ctx.services.workers.run(job, player_id=ctx.user.id)
    moves, cards_up = counted(len(scenes) - 1, "move"), game.layouts[-1].cards_up
    return Attachment("replay.gif", gif, f"{moves}, ending with {cards_up} of {ALL_CARDS} up.")
