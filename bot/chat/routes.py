"""Finds the screen that a tapped control asks for, from its id alone."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any

from bot.chat import screens
from bot.chat.call import Call, typed_in_form
from bot.chat.control import Control
from bot.chat.ids import SEPARATOR
from bot.play.errors import NoGame


async def follow(call: Call) -> None:
    """Serve a button, a menu's option or a submitted form."""
    tapped: Any = call.interaction.data
    verb, *words = tapped.get("values", [tapped["custom_id"]])[0].split(SEPARATOR)
    try:
        control = declared()[verb]
        arguments = control.read(words, typed_in_form(call.interaction))
    except (KeyError, ValueError):
        raise NoGame("I don't know that button. These will get you a game.") from None
    await control(call, **arguments)


@cache
def declared() -> dict[str, Control[...]]:
    """Every control of every screen, by its verb."""
    found: dict[str, Control[...]] = {}
    for control in _controls():
        if found.setdefault(control.verb, control) is not control:
            raise RuntimeError(f"Two controls have the verb {control.verb!r}.")
    return found


def _controls() -> Iterator[Control[...]]:
    for screen in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        yield from (
            it for it in vars(import_module(screen.name)).values() if isinstance(it, Control)
        )
