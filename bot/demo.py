"""The real bot in a simulated server, played in the browser."""

import asyncio
import webbrowser
from pathlib import Path

import simcord
from pydantic import SecretStr

from bot.app import build, stop_on_signals
from bot.play.calendar import system_clock
from bot.settings import Settings

DATABASE = Path("forty-thieves-demo.db")
_LONGEST_ANSWER_SECONDS = 120


async def serve_demo(settings: Settings, *, port: int | None, open_browser: bool) -> None:
    """Serve until Ctrl+C. The demo shares only the time zone with the real bot, and no secret."""
    own = Settings.model_construct(
        database_url=SecretStr(f"sqlite:///{DATABASE}"), timezone=settings.timezone, shard_count=1
    )
    async with (
        build(own) as app,
        simcord.run(app.client, settle_timeout=_LONGEST_ANSWER_SECONDS, check_errors=False) as env,
    ):
        stop_on_signals(app.stopping)
        owner = env.create_user("You")
        server = env.create_guild("Card room", owner=owner)
        channel = server.create_text_channel("forty-thieves")
        you = server.add_member(owner)
        guest = server.add_member(env.create_user("Guest"))
        page = env.preview(
            channel,
            viewers=[you, guest],
            layout="channel",
            timezone=settings.timezone.key,
            presentation_time=system_clock(),
            port=port,
        )
        async with page, app.chores():
            print(f"Open {page.url}\nType /daily or /help in the message box.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, page.url)
            await app.stopping.wait()
