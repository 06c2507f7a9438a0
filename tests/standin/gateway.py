"""The gateway. It sends plain text, which discord.py accepts although it asks for compression."""

import asyncio
import itertools
from enum import IntEnum

from aiohttp import web

from tests.standin import payloads
from tests.standin.payloads import SERVER_ID

_HEARTBEAT_MS = 41_250
_ACK_SECONDS = 0.05
"""An instant acknowledgement makes discord.py report a lag that isn't there."""


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    RECONNECT = 7
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Gateway:
    def __init__(self):
        self.url = ""
        self.servers = [SERVER_ID]
        self.in_outage = set()
        """Servers that are listed, and never described."""
        self.close_code = None
        """If set, whoever identifies is turned away with it."""
        self.identifies = 0
        self.reachable = asyncio.Event()
        self.reachable.set()
        self._shard_count = 1
        self._sockets = {}
        self._sessions = {}
        self._sequence = itertools.count(1)

    def connected(self, shard=0):
        return shard in self._sockets

    def shard_of(self, server_id):
        """DMs, which have no server, reach shard 0."""
        return (int(server_id or 0) >> 22) % self._shard_count

    async def dispatch(self, shard, event, data):
        packet = {"op": Op.DISPATCH, "t": event, "s": next(self._sequence), "d": data}
        await self._sockets[shard].send_json(packet)

    async def ask_to_reconnect(self, shard=0):
        await self._sockets.pop(shard).send_json({"op": Op.RECONNECT, "d": None})

    async def end_session(self, shard=0):
        """Break the connection so that it can't be resumed, and the bot must identify again."""
        await self._sockets.pop(shard).send_json({"op": Op.INVALID_SESSION, "d": False})

    async def serve(self, request):
        await self.reachable.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        try:
            await socket.send_json({"op": Op.HELLO, "d": {"heartbeat_interval": _HEARTBEAT_MS}})
            async for frame in socket:
                await self._answer(socket, frame.json())
        except ConnectionError:
            pass  # The bot was killed.
        finally:
            self._sockets = {shard: it for shard, it in self._sockets.items() if it is not socket}
        return socket

    async def _answer(self, socket, packet):
        match packet["op"]:
            case Op.HEARTBEAT:
                await asyncio.sleep(_ACK_SECONDS)
                await socket.send_json({"op": Op.HEARTBEAT_ACK})
            case Op.IDENTIFY:
                self.identifies += 1
                if self.close_code:
                    await socket.close(code=self.close_code)
                else:
                    await self._welcome(socket, *packet["d"].get("shard", (0, 1)))
            case Op.RESUME:
                shard = self._sessions[packet["d"]["session_id"]]
                self._sockets[shard] = socket
                await self.dispatch(shard, "RESUMED", {})

    async def _welcome(self, socket, shard, shard_count):
        session = payloads.snowflake()
        self._shard_count = shard_count
        self._sessions[session], self._sockets[shard] = shard, socket
        servers = [it for it in self.servers if self.shard_of(it) == shard]
        ready = {
            "user": payloads.BOT,
            "application": payloads.APPLICATION,
            "session_id": session,
            "resume_gateway_url": self.url,
            "shard": [shard, shard_count],
            "guilds": [{"id": str(it), "unavailable": True} for it in servers],
        }
        await self.dispatch(shard, "READY", ready)
        for server_id in servers:
            if server_id not in self.in_outage:
                await self.dispatch(shard, "GUILD_CREATE", payloads.server(server_id))
