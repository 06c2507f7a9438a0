"""Starts the bot in a simulated server with four players, and serves its page."""

import asyncio
import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import discord
import simcord
from pydantic import SecretStr

from bot.app import App, build, stop_on_signals
from bot.clock import system_clock
from bot.demo.locales import use_locales
from bot.demo.page import keep_time, open_page
from bot.errors import SettingsError
from bot.languages import Language, for_locale
from bot.settings import Settings

DATABASE = Path("forty-thieves-demo.db")
_LAST_URL = DATABASE.with_suffix(".address")
_LONGEST_ANSWER_SECONDS = 120
_ADVICE = """\
Type / there for commands. Tap a name at the top to be another player, as for /together.
Press Ctrl+C to stop. Games are kept, and the chat is not."""


async def serve_demo(
    settings: Settings, *, port: int | None, open_browser: bool, language: Language
) -> None:
    """Serve until Ctrl+C. The demo shares only the time zone with the real bot, and no secret."""
    locale = next(it.value for it in discord.Locale if for_locale(it.value) == language)
    own = Settings.model_construct(
        database_url=SecretStr(f"sqlite:///{DATABASE}"), timezone=settings.timezone, shard_count=1
    )
    async with (
        build(own, system_clock) as app,
        simcord.run(app.client, settle_timeout=_LONGEST_ANSWER_SECONDS, check_errors=False) as env,
        AsyncExitStack() as parts,
    ):
        stop_on_signals(stopping := asyncio.Event())
        channel, players = await _create_server(app, env, locale)
        page = open_page(
            env,
            channel,
            viewers=players,
            timezone=settings.timezone.key,
            locale=locale,
            clock=system_clock,
            port=port,
            last_url=_LAST_URL.read_text() if _LAST_URL.exists() else None,
        )
        try:
            await parts.enter_async_context(page)
        except (OSError, simcord.SetupError) as error:
            raise SettingsError(f"The demo's page can't be served: {error}") from None
        _LAST_URL.write_text(page.url)
        await parts.enter_async_context(app.chores())
        print(f"Open {page.url}\n{_ADVICE}", flush=True)
        if open_browser:
            # A text browser would never return, so nothing waits for it.
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await stopping.wait()


async def _create_server(app: App, env: simcord.Env, locale: str) -> tuple[Any, list[Any]]:
    """Create a server, and return its one channel and its players. The first player owns it."""
    # Made in this order, before the simulated clock is set, so that their ids never change.
    users = [env.create_user("Ann"), env.create_user("Bob")]
    server = env.create_guild("Card room", owner=users[0], preferred_locale=locale)
    channel = server.create_text_channel("card-room")
    users += [env.create_user("Cy"), env.create_user("Di")]
    server.create_role("Champion")  # It is below the bot's own role, which has Manage Roles.
    players = [server.add_member(user) for user in users]
    use_locales(env, dict.fromkeys([server.id, *(user.id for user in users)], locale))
    await keep_time(env, system_clock)
    if app.client.user:
        await app.client.user.edit(username="Forty Thieves")
    app.client.dispatch("guild_join", app.client.get_guild(server.id))  # SimCord never does.
    await env.settle()
    return channel, players
