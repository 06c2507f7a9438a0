"""Lets a request wait for secret cards without holding up other players."""

from collections.abc import Awaitable, Callable

from bot.chat.context import Context
from bot.games.view import GameView


async def with_spares(
    ctx: Context, start: Callable[[], Awaitable[GameView]], *, think: bool = True
) -> GameView:
    """Start a game that may take a spare. If it must wait, `think` shows that it is coming."""

    def on_wait() -> None:
        ctx.free_slot()  # The player keeps their own turn, so they wait for one search at most.
        if think:
            ctx.reply.think()

    return await ctx.services.spares.wait_for(start, on_wait)
