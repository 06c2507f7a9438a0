"""Makes a message that many people change end on the newest state."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from bot.store.errors import Unavailable

State = TypeVar("State")


async def edit_until_newest(
    state: State,
    edit: Callable[[State], Awaitable[object]],
    newer_than: Callable[[State], Awaitable[State | None]],
) -> State | None:
    """Show a state, and then any newer one. Return the last, or None if it may not be the newest.

    Discord keeps no order among edits, and the last to arrive stays. So whoever edits looks again
    afterwards, in case they have just covered a newer edit.
    """
    await edit(state)
    with suppress(Unavailable):  # The change is saved, so this must not be told as "not saved".
        while (newer := await newer_than(state)) is not None:
            await edit(state := newer)
        return state
    return None
