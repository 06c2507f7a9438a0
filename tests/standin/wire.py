"""Requests as the bot sent them, and replies and errors in Discord's shape."""

import asyncio
import json
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from aiohttp import web

API = "/api/v10"


class Request(NamedTuple):
    method: str
    path: str
    body: dict | list | None
    files: dict[str, tuple[str, bytes]]
    """The name and content of each upload, by its number."""


class ApiError(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code

    def response(self):
        return respond({"code": self.code, "message": "Refused by the stand-in"}, self.status)


class RateLimit(ApiError):
    def __init__(self, seconds):
        self.seconds = seconds

    def response(self):
        response = respond({"retry_after": self.seconds, "global": False}, 429)
        response.headers["Via"] = "1.1 google"  # Without it, discord.py takes a 429 for a ban.
        return response


@dataclass
class Trap:
    """Catches one request, to fail it or to hold it up."""

    pattern: str
    """Searched for in `METHOD /path`."""
    carrying: str
    """Words that its body must hold."""
    error: ApiError | None
    sprung: asyncio.Event = field(default_factory=asyncio.Event)
    released: asyncio.Event = field(default_factory=asyncio.Event)

    def catches(self, request):
        aimed = re.search(self.pattern, f"{request.method} {request.path}")
        return aimed and self.carrying in str(request.body)

    async def spring(self):
        self.sprung.set()
        if self.error:
            raise self.error
        await self.released.wait()


async def read(raw):
    body, files = None, {}
    if raw.content_type == "multipart/form-data":
        async for part in await raw.multipart():
            content = bytes(await part.read())
            if part.name == "payload_json":
                body = json.loads(content)
            else:
                files[part.name.removeprefix("files[").removesuffix("]")] = (part.filename, content)
    elif raw.can_read_body:
        body = await raw.json()
    return Request(raw.method, raw.path.removeprefix(API), body, files)


def respond(data, status=200):
    if data is None:
        return web.Response(status=204)
    # Not json_response: discord.py parses JSON only if the content type names no charset.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, content_type="application/json")
