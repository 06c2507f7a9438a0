"""The stand-in itself: Discord's REST API and gateway, on a loopback port.

It has no permissions or size limits, and only the rate limits that a test sets. See `spec`.
"""

import asyncio
import itertools
from collections import OrderedDict

from aiohttp import web

from tests.standin import payloads
from tests.standin.exchange import Exchange
from tests.standin.gateway import Gateway
from tests.standin.messages import Messages
from tests.standin.payloads import Where
from tests.standin.players import Player
from tests.standin.wire import API, ApiError, RateLimit, Trap, read, respond

TOKEN = "the-stand-ins.bot-token"
_ENTRY_POINT = 4
_FIRST_PLAYER = 10**17 + 1_000
_EXCHANGES_KEPT = 5_000


def _edited(stored, request):
    stored.update(request.body)
    return stored


class StandIn:
    """With `record=False` it keeps no requests and no files, which suits a long benchmark."""

    def __init__(self, *, record=True):
        self.url = ""
        self.gateway = Gateway()
        self.messages = Messages(keep_files=record)
        self.requests = []
        self.bot, self.application = dict(payloads.BOT), dict(payloads.APPLICATION)
        self.commands = []
        self.posts = []
        """The ids of the messages sent to a channel, rather than in answer to a player."""
        self.delay = lambda request: 0
        """How many seconds a request is on its way."""
        self._record = record
        self._traps = []
        self._by_nonce = {}
        self._exchanges = OrderedDict()
        self._player_ids = itertools.count(_FIRST_PLAYER)

    async def __aenter__(self):
        site = web.Application(client_max_size=10 << 20)
        site.router.add_get("/gateway", self.gateway.serve)
        for method, path, answer in self._routes():
            site.router.add_route(method, API + path, self._endpoint(answer))
        self._runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.url, self.gateway.url = f"http://{address}", f"ws://{address}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def player(self, where=Where.SERVER):
        """Someone new."""
        return Player(self, next(self._player_ids), where)

    def fail(self, pattern, status, code, carrying=""):
        """Refuse the next request whose `METHOD /path` matches."""
        self._traps.append(Trap(pattern, carrying, ApiError(status, code)))
        return self._traps[-1]

    def limit(self, pattern, seconds):
        """Answer the next request whose `METHOD /path` matches with a 429 of so many seconds."""
        self._traps.append(Trap(pattern, "", RateLimit(seconds)))
        return self._traps[-1]

    def enable_activities(self):
        launch = {"type": _ENTRY_POINT, "name": "launch", "description": "Launch", "handler": 2}
        self.commands.append(launch | {"id": payloads.snowflake()})

    def hold(self, pattern, carrying=""):
        """Keep the next request whose `METHOD /path` matches waiting, until it is released."""
        self._traps.append(Trap(pattern, carrying, None))
        return self._traps[-1]

    def requests_for(self, exchange):
        return [it for it in self.requests if exchange.asked["token"] in it.path]

    async def deliver(self, asked, shard=None):
        """Send the bot an interaction, by default on the shard that Discord would choose."""
        exchange = self._exchanges[asked["token"]] = Exchange(asked, self.messages)
        if len(self._exchanges) > _EXCHANGES_KEPT:
            self._exchanges.popitem(last=False)
        shard = self.gateway.shard_of(asked.get("guild_id")) if shard is None else shard
        await self.gateway.dispatch(shard, "INTERACTION_CREATE", asked)
        return exchange

    def _routes(self):
        hook, channel = "/webhooks/{app}/{token}", "/channels/{channel}/messages"
        return [
            ("GET", "/users/@me", lambda _: self.bot),
            ("PATCH", "/users/@me", lambda request: _edited(self.bot, request)),
            ("GET", "/oauth2/applications/@me", lambda _: self.application),
            ("PATCH", "/applications/@me", lambda request: _edited(self.application, request)),
            ("GET", "/gateway/bot", self._describe_gateway),
            ("GET", "/applications/{app}/commands", lambda _, app: self.commands),
            ("PUT", "/applications/{app}/commands", self._register_commands),
            ("POST", "/interactions/{ident}/{token}/callback", self._call_back),
            ("POST", hook, self._follow_up),
            ("PATCH", hook + "/messages/{message}", self._change),
            ("DELETE", hook + "/messages/{message}", self._change),
            ("POST", channel, self._post),
            ("PATCH", channel + "/{message}", self._edit_post),
        ]

    def _endpoint(self, answer):
        async def endpoint(raw):
            try:
                request = await read(raw)
            except (ConnectionError, ValueError):
                return web.Response(status=400)  # The bot was killed part way through.
            if self._record:
                self.requests.append(request)
            if seconds := self.delay(request):
                await asyncio.sleep(seconds)
            try:
                if trap := next((it for it in self._traps if it.catches(request)), None):
                    self._traps.remove(trap)
                    await trap.spring()
                if "token" not in raw.match_info and raw.headers["Authorization"] != f"Bot {TOKEN}":
                    raise ApiError(401, 0)
                return respond(answer(request, **raw.match_info))
            except ApiError as error:
                return error.response()

        return endpoint

    def _describe_gateway(self, _):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.gateway.url, "shards": 1, "session_start_limit": limit}

    def _register_commands(self, request, app):
        before, after = ({it["type"] for it in each} for each in (self.commands, request.body))
        if _ENTRY_POINT in before - after:
            raise ApiError(400, 50240)
        known = {"application_id": app, "version": "1"}
        self.commands = [{"id": payloads.snowflake()} | it | known for it in request.body]
        return self.commands

    def _call_back(self, request, ident, token):
        return self._exchange(token, unknown=10062).call_back(request)

    def _follow_up(self, request, app, token):
        return self._exchange(token, unknown=10015).follow_up(request)

    def _change(self, request, app, token, message):
        return self._exchange(token, unknown=10015).change(request, message)

    def _exchange(self, token, unknown):
        if token not in self._exchanges:
            raise ApiError(404, unknown)
        return self._exchanges[token]

    def _post(self, request, channel):
        nonce = request.body.get("enforce_nonce") and request.body["nonce"]
        if nonce in self._by_nonce:
            return self.messages.find(self._by_nonce[nonce])
        message = self.messages.write(payloads.blank_message(channel), request.body, request.files)
        self.posts.append(message["id"])
        if nonce:
            self._by_nonce[nonce] = message["id"]
        return message

    def _edit_post(self, request, channel, message):
        return self.messages.write(self.messages.find(message), request.body, request.files)
