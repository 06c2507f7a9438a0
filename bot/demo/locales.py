"""Locales for simulated players and servers. SimCord's interactions all say `en-US`."""

from collections.abc import Mapping
from typing import Any

import simcord


def use_locales(env: simcord.Env, locales: Mapping[int, str]) -> None:
    """Put locales into each interaction. `locales` has them by the id of a player or a server."""

    def fill_in(event: str, payload: Any) -> None:
        if event != "INTERACTION_CREATE":
            return
        user = payload.get("member", payload)["user"]
        for field, owner in (("locale", user["id"]), ("guild_locale", payload.get("guild_id", 0))):
            if int(owner) in locales:
                payload[field] = locales[int(owner)]

    env.backend.subscribers.insert(0, fill_in)  # First, so that it comes before the bot.
