"""Starts the bot in a simulated server with two players, and serves its page."""

import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import simcord
from pydantic import SecretStr

from bot.app import App, build, stop_on_signals
from bot.clock import system_clock
from bot.demo.page import catch_up, open_page
from bot.demo.welcome import WELCOME
from bot.errors import SettingsError
from bot.settings import Settings

DATABASE = Path("forty-thieves-demo.db")
_LAST_URL = DATABASE.with_suffix(".address")
_LONGEST_ANSWER_SECONDS = 120


async def serve_demo(settings: Settings, *, port: int | None, open_browser: bool) -> None:
    """Serve until Ctrl+C. The demo shares only the time zone with the real bot, and no secret."""
    own = Settings.model_construct(
        database_url=SecretStr(f"sqlite:///{DATABASE}"), timezone=settings.timezone, shard_count=1
    )
    async with (
        build(own, system_clock) as app,
        simcord.run(app.client, settle_timeout=_LONGEST_ANSWER_SECONDS, check_errors=False) as env,
        AsyncExitStack() as parts,
    ):
        stop_on_signals(app.stopping)
        channel, players = await _create_server(app, env)
        page = open_page(
            env,
            channel,
            viewers=players,
            timezone=settings.timezone.key,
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
        print(f"Open {page.url}\nPress Ctrl+C to stop.", flush=True)
        if open_browser:
            # A text browser would never return, so nothing waits for it.
            threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
        await app.stopping.wait()


async def _create_server(app: App, env: simcord.Env) -> tuple[Any, list[Any]]:
    """Create a server, and return its one channel and its two players."""
    # Made before the simulated clock is set, so that they have the same ids at every start.
    you, guest = env.create_user("You"), env.create_user("Guest")
    server = env.create_guild("Card room", owner=you)
    channel = server.create_text_channel("card-room")
    players = [server.add_member(you), server.add_member(guest)]
    await catch_up(env, system_clock)
    if app.client.user:
        await app.client.user.edit(username="Forty Thieves")
    await app.client.get_partial_messageable(channel.id).send(**WELCOME.to_send())
    return channel, players
