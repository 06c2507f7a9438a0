"""A way to PostgreSQL that a test can cut, without disturbing the server that others use."""

import asyncio
from contextlib import closing, suppress

import sqlalchemy as sa


class Relay:
    def __init__(self, url):
        self.url = ""
        self._target = sa.make_url(url)
        self._open = True
        self._writers = []

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, "127.0.0.1", 0)
        _, port = self._server.sockets[0].getsockname()
        relayed = self._target.set(host="127.0.0.1", port=port)
        self.url = relayed.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *_):
        self.cut()
        self._server.close()

    def cut(self):
        self._open = False
        while self._writers:
            self._writers.pop().transport.abort()

    def mend(self):
        self._open = True

    async def _join(self, from_bot, to_bot):
        if not self._open:
            to_bot.close()
            return
        address = self._target.host, self._target.port or 5432
        from_server, to_server = await asyncio.open_connection(*address)
        self._writers += [to_bot, to_server]
        await asyncio.gather(pass_on(from_bot, to_server), pass_on(from_server, to_bot))


async def pass_on(reader, writer):
    with closing(writer), suppress(ConnectionError):
        while chunk := await reader.read(2**16):
            writer.write(chunk)
