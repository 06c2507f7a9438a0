"""Sends a finished game's positions, as a picture or as an animation."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import render
from bot.chat.context import Context
from bot.chat.message import Attachment, Message
from bot.chat.reply import Sent, with_uploads
from bot.features.review.messages.pictures import Illustrated, replay_frames
from bot.features.review.replays import Replay
from bot.languages import _
from bot.store.records.games import Display
from solitaire.cards import ALL_CARDS
from solitaire.errors import Refusal
from solitaire.phrases import Phrase

Answer = Callable[[Message], Awaitable[Sent]]
"""It sends a new message, or replaces the one that was tapped."""


async def show(ctx: Context, answer: Answer, screen: Illustrated) -> None:
    """Send a private message with its picture, or in words where that can't be."""

    async def send(uploads: bool) -> Sent:
        if uploads and screen.display is Display.PICTURE:
            png = await asyncio.to_thread(screen.draw)
            # A direct, private answer isn't bound by the channel's permissions. A late one is.
            if ctx.may_attach or not ctx.reply.deferred:
                picture = Attachment("review.png", png, screen.alt_text)
                return await answer(replace(screen.message, attachment=picture))
        return await answer(replace(screen.message, text=screen.in_words))

    await with_uploads(send)


def check_may_animate(ctx: Context) -> None:
    if not ctx.may_attach:
        raise Refusal(
            Phrase("I may not attach files here. Open this game from /stats in a DM with me.")
        )


async def animation(ctx: Context, game: Replay, start: int = 0) -> Attachment:
    """Animate a game from the position after `start` moves."""
    job = partial(render.draw_replay, replay_frames(game, start), ctx.interaction.filesize_limit)
    gif = await ctx.services.workers.run(job, player_id=ctx.user.id)
    described = _(
        "An animation, ending with {up} of {total} up.",
        up=game.layouts[-1].cards_up,
        total=ALL_CARDS,
    )
    return Attachment("replay.gif", gif, described)
