"""SimCord's page, made to look and update as Discord does.

SimCord has no hook for either, so this reaches into the pinned version's server. It is the only
module that does.
"""

from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from simcord.preview._server import PreviewServer

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


def open_page(
    env: simcord.Env, channel: Any, *, port: int | None = None, **options: Any
) -> simcord.Preview:
    """A channel's page, to be entered. The options are those of `Env.preview`."""
    page = env.preview(channel, layout="channel", port=port, **options)
    page._server = _Server(page, port or 0)
    return page


class _Server(PreviewServer):
    def __init__(self, preview: simcord.Preview, port: int) -> None:
        super().__init__(preview, port)
        self._shown: dict[str, int] = {}

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            response.text = (
                f"{response.text}\n{files('bot.demo').joinpath(name).read_text('utf-8')}"
            )
        return response

    async def _state(self, request: web.Request) -> Any:
        """Each tab asks twice a second, but SimCord would only repeat what its last tap left."""
        name = request.headers.get("X-Simcord-Context", "")
        tab = self.preview._pages.get(name)
        if tab and self._authorized(request, context=name):
            # No event tells of a private message, so the messages themselves are compared.
            messages = hash(repr(self.preview.env.backend.messages.get(tab.channel_id)))
            if self._shown.get(name) != messages:
                self._shown[name] = messages
                self.preview._publish(tab, reason="refresh")
        return await super()._state(request)
