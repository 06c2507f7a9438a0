"""Finds the handler of a slash command, or of a tapped control from its id alone.

routes = Routes()

@routes.tap(ids.UNDO)
async def undo(ctx: Context, ref: GameRef) -> None: ...
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from enum import StrEnum
from functools import wraps
from itertools import chain
from typing import Any, NamedTuple, TypeVar, get_args

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.context import Context
from bot.chat.ids import SEPARATOR, Fields, Id
from bot.chat.message import controls_of
from bot.chat.reply import DEFER_AFTER_SECONDS
from bot.errors import NoGame
from bot.games.services import Services
from bot.games.view import GameRef
from bot.languages import speaking
from bot.store.errors import Unavailable
from solitaire.moves import Move

Handler = Callable[..., Awaitable[None]]
AnyHandler = TypeVar("AnyHandler", bound=Handler)
TapHandler = Callable[[Context, *Fields], Awaitable[None]]
Suggester = Callable[[Services, int, str], Awaitable[list[Choice[str]]]]
"""It is given the player's id, and what they have typed so far."""

_READERS: dict[type, Callable[[Iterator[str]], object]] = {
    GameRef: lambda words: GameRef(next(words), int(next(words))),
    Move: lambda words: Move.from_code(next(words)),
    bool: lambda words: {"True": True, "False": False}[next(words)],
}
"""Any other type reads one word by itself, as `int` and enums do."""


class _Tap(NamedTuple):
    handler: Handler
    types: list[type]


class Routes:
    """The slash commands and taps that a feature answers, with those of any `parts`."""

    def __init__(self, *parts: "Routes") -> None:
        self.commands: list[app_commands.Command[Any, ..., None]] = []
        self.taps: dict[str, _Tap] = {}
        for part in parts:
            self.commands += part.commands
            for verb, tap in part.taps.items():
                self._add(verb, tap)

    def tap(self, declared: Id[*Fields]) -> Callable[[TapHandler[*Fields]], TapHandler[*Fields]]:
        """Bind a handler to an id. Its parameters' annotations say how the id's words are read."""

        def bind(handler: TapHandler[*Fields]) -> TapHandler[*Fields]:
            _, *parameters = inspect.signature(handler).parameters.values()
            types = [it.annotation for it in parameters if it.default is it.empty]
            self._add(declared.verb, _Tap(handler, types))
            return handler

        return bind

    def command(self, name: str, description: str) -> Callable[[AnyHandler], AnyHandler]:
        """Bind a handler to a slash command. Its parameters are the command's options."""

        def bind(handler: AnyHandler) -> AnyHandler:
            @app_commands.choices(**_choices(handler))
            @wraps(handler)
            async def serve(interaction: discord.Interaction[Any], **options: Any) -> None:
                await interaction.client.dispatcher.serve(interaction, handler, **options)

            self.commands.append(app_commands.command(name=name, description=description)(serve))
            return handler

        return bind

    async def follow(self, ctx: Context) -> None:
        """Serve a button, a menu's option or a submitted form."""
        if ctx.second_taps.is_second(ctx.interaction):
            ctx.reply.acknowledge()
            await ctx.reply.settle()
            return
        verb, *rest = ctx.tapped_id.split(SEPARATOR)
        try:
            handler, types = self.taps[verb]
            arguments = _read(types, iter(rest))
        except (KeyError, StopIteration, ValueError):
            raise NoGame("I don't know that button. These will get you a game.") from None
        await handler(ctx, *arguments)

    def game_tapped(self, interaction: discord.Interaction) -> str | None:
        """Return the id of the game whose table or review was tapped, whatever the control."""
        tapped = str(dict(interaction.data or {}).get("custom_id"))
        others = (it.custom_id or "" for row in controls_of(interaction.message) for it in row)
        for verb, *words in (it.split(SEPARATOR) for it in chain([tapped], others)):
            if words and verb in self.taps and self.taps[verb].types[:1] == [GameRef]:
                return words[0]
        return None

    def _add(self, verb: str, tap: _Tap) -> None:
        if self.taps.setdefault(verb, tap) is not tap:
            raise ValueError(f"Two handlers have the verb {verb!r}.")


def suggestions_from(suggest: Suggester) -> Any:
    """Make an option's autocomplete. Suggestions can't be deferred, so late ones are dropped."""

    async def complete(interaction: discord.Interaction[Any], typed: str) -> list[Choice[str]]:
        client, player_id = interaction.client, interaction.user.id
        if client.dispatcher.keystrokes.allows(player_id):
            services, locale = client.services, interaction.locale.value
            with suppress(Unavailable, TimeoutError):
                async with asyncio.timeout(DEFER_AFTER_SECONDS):
                    with speaking(await services.languages.of_player(player_id, locale)):
                        return await suggest(services, player_id, typed)
        return []

    return complete


def _choices(handler: Handler) -> dict[str, list[Choice[str]]]:
    """Offer the values of each option that is an enum. discord.py would show their names."""
    return {
        name: [Choice(name=it.value, value=it.value) for it in kind]
        for name, parameter in inspect.signature(handler).parameters.items()
        for kind in (parameter.annotation, *get_args(parameter.annotation))
        if isinstance(kind, type) and issubclass(kind, StrEnum)
    }


def _read(types: list[type], words: Iterator[str]) -> list[object]:
    values = [_READERS[it](words) if it in _READERS else it(next(words)) for it in types]
    if next(words, None) is not None:
        raise ValueError("The id has too many words.")
    return values
