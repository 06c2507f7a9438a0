"""SimCord's page, made to look and behave as Discord does.

SimCord has no hooks for this, so this module uses the private names of the pinned version. No other
module does. Each file in `static/` is added to the end of SimCord's file of the same name.
"""

import asyncio
from collections.abc import Callable
from datetime import datetime
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import simcord
from aiohttp import web
from simcord.preview._action_plans import _component_key, _component_paths
from simcord.preview._server import PreviewServer

_Clock = Callable[[], datetime]


def open_page(
    env: simcord.Env,
    channel: Any,
    *,
    clock: _Clock | None = None,
    port: int | None = None,
    last_url: str | None = None,
    **options: Any,
) -> simcord.Preview:
    """Return a channel's page, to be entered. Other options are those of `Env.preview`.

    Simulated time follows `clock`, and stands still without one. The page is served at `last_url`
    again if it can be, so that a tab left open carries on after a restart.
    """
    page = env.preview(channel, layout="channel", port=port, **options)
    last = urlsplit(last_url or "")
    page.capability = last.fragment or page.capability
    page._server = _Server(page, clock, [port] if port else [last.port or 0, 0])
    return page


def addition(path: str) -> str:
    """The text that we add to one of SimCord's files. For most files it is empty."""
    file = files("bot.demo") / "static" / path.lstrip("/")
    return file.read_text("utf-8") if file.is_file() else ""


async def keep_time(env: simcord.Env, clock: _Clock) -> None:
    """Move simulated time forward to the clock's."""
    await env.advance_time(max(0.0, (clock() - env.now()).total_seconds()))


class _Server(PreviewServer):
    def __init__(self, preview: simcord.Preview, clock: _Clock | None, ports: list[int]) -> None:
        super().__init__(preview)
        self._clock, self._ports = clock, ports
        self._shown: dict[str, int] = {}
        self._one_at_a_time = asyncio.Lock()
        self._act = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign, assignment]

    async def start(self) -> None:
        """Listen on the first of the ports that is free."""
        self._requested_port = self._ports.pop(0)
        try:
            await super().start()
        except simcord.SetupError:
            if not self._ports:
                raise
            await self.close()
            await self.start()

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if added := addition(request.path):
            response.text = f"{response.text}\n{added}"
        return response

    async def _state(self, request: web.Request) -> Any:
        """Each tab asks twice a second, but SimCord would only repeat what its last tap left."""
        name = request.headers.get("X-Simcord-Context", "")
        tab = self.preview._pages.get(name)
        if tab and self._authorized(request, context=name):
            if not self._one_at_a_time.locked():
                async with self._one_at_a_time:
                    await self._keep_time()
            # No event tells of a private message, so the messages themselves are compared.
            messages = hash(repr(self.preview.env.backend.messages.get(tab.channel_id)))
            if self._shown.get(name) != messages:
                self._shown[name] = messages
                self.preview._publish(tab, reason="refresh")
        return await super()._state(request)

    async def _act_in_turn(self, name: str | None, action: Any) -> dict[str, Any]:
        """SimCord refuses an action during another, or if anything in the channel has changed.

        Here it waits for its turn, and is refused only if the control that was used has changed.
        """
        async with self._one_at_a_time:
            await self._keep_time()
            tab = self.preview._get_page(name)
            if isinstance(action, dict):
                unchanged = action.get("custom_id") == self._custom_id(tab.channel_id, action)
                action["published_revision"] = tab.revision if unchanged else None
                if isinstance(options := action.get("options"), dict):
                    options |= self._ids_of_names(options)
            return await self._act(name, action)

    def _custom_id(self, channel_id: int, action: dict[str, Any]) -> str | None:
        """The id of the button or menu that is now in the place that an action names."""
        if action.get("kind") not in ("click", "select"):
            return None
        return next(
            (
                control.get("custom_id")
                for message in self.preview.env.backend.messages[channel_id].values()
                for number, row in enumerate(message.components)
                for path, control in _component_paths(row, str(number))
                if _component_key(control, path, message.id) == action.get("control_key")
            ),
            None,
        )

    def _ids_of_names(self, options: dict[str, Any]) -> dict[str, str]:
        """Find a role or channel that was typed by name, as in `channel:#card-room`."""
        (server,) = self.preview.env.bot.guilds
        return {
            option: str(it.id)
            for option, known in (("role", server.roles), ("channel", server.channels))
            for it in known
            if it.name.lstrip("@").casefold() == str(options.get(option)).lstrip("@#").casefold()
        }

    async def _keep_time(self) -> None:
        if self._clock:
            await keep_time(self.preview.env, self._clock)
