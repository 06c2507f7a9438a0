"""Clears a menu's choice by editing its message. Until then, Discord won't send it again.

A choice that is answered with a form or a new message can't also edit the menu's message: a token
may edit only what it sent or updated. So the token that last drew each menu is kept while it lasts.
"""

import copy
from datetime import datetime, timedelta
from typing import NamedTuple
from weakref import WeakKeyDictionary

import discord
from cachetools import LRUCache

_TOKEN_LIFE = timedelta(minutes=14)
_MOST_MENUS = 2_000


class Drawn(NamedTuple):
    """The interaction that last drew a message with a menu."""

    token: str
    at: datetime
    follow_up: bool


_by_client: WeakKeyDictionary[discord.Client, LRUCache[int, Drawn]] = WeakKeyDictionary()


def choice_of(interaction: discord.Interaction) -> str | None:
    """Return the value of the option that was chosen, or None if no menu was used."""
    values = dict(interaction.data or {}).get("values")
    return values[0] if isinstance(values, list) else None


def note(interaction: discord.Interaction, message_id: int, *, follow_up: bool = False) -> None:
    if (menus := _by_client.get(interaction.client)) is None:
        menus = _by_client[interaction.client] = LRUCache(_MOST_MENUS)
    menus[message_id] = Drawn(interaction.token, interaction.created_at, follow_up)


def forget(interaction: discord.Interaction, message_id: int) -> None:
    if menus := _by_client.get(interaction.client):
        menus.pop(message_id, None)


def last_drawn(interaction: discord.Interaction) -> Drawn | None:
    """Return what last drew the tapped message, if its token still works."""
    menus = _by_client.get(interaction.client)
    drawn = menus.get(interaction.message.id) if menus and interaction.message else None
    return drawn if drawn and interaction.created_at - drawn.at < _TOKEN_LIFE else None


async def clear(interaction: discord.Interaction, drawn: Drawn) -> None:
    """Give the tapped message the same controls again, using the token of `drawn`."""
    assert interaction.message
    same = discord.ui.View.from_message(interaction.message)
    same.stop()
    if drawn.follow_up:
        app, client = interaction.application_id, interaction.client
        hook = discord.Webhook.partial(app, drawn.token, client=client)
        await hook.edit_message(interaction.message.id, view=same)
    else:
        # discord.py reaches a first answer only through its interaction, of which a token is left.
        earlier = copy.copy(interaction)
        earlier.token = drawn.token
        await earlier.edit_original_response(view=same)
