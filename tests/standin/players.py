"""People at the stand-in, and the messages in front of them."""

import asyncio
from dataclasses import dataclass, field, replace

from bot.chat import ids
from bot.games.view import GameRef
from tests.standin import payloads
from tests.standin.exchange import Exchange
from tests.standin.payloads import EPHEMERAL, Asking, Where

PATIENCE_SECONDS = 120
"""Only so that a broken bot fails a test instead of hanging it."""


@dataclass(frozen=True)
class Player:
    """Methods named `start_...` return the exchange at once. The others wait for its answer."""

    discord: object = field(repr=False)
    id: int
    where: Where = Where.SERVER
    shard: int | None = None
    locale: str = "en-US"
    delay: float = 0
    """How old their interactions seem when they reach the bot."""

    async def start(self, asking, data, message=None):
        asked = payloads.interaction(asking, data, self.id, self.where, self.delay)
        asked["locale"] = self.locale
        return await self.discord.deliver(
            asked | ({"message": message} if message else {}), self.shard
        )

    async def start_slash(self, name, **options):
        return await self.start(Asking.COMMAND, payloads.command(name, options))

    async def slash(self, name, **options):
        return await self.answer(await self.start_slash(name, **options))

    async def suggestions(self, typed):
        typing = payloads.command("move", {"moves": typed}, focused="moves")
        return (await self.answer(await self.start(Asking.AUTOCOMPLETE, typing))).message["choices"]

    async def answer(self, exchange):
        await asyncio.wait_for(exchange.answered.wait(), PATIENCE_SECONDS)
        return Screen(self, exchange)


@dataclass(frozen=True)
class Screen:
    """A message as it was when it answered, so that tapping an old one is a stale tap."""

    player: Player
    exchange: Exchange

    @property
    def message(self):
        return self.exchange.answer

    @property
    def text(self):
        embeds = (embed["description"] for embed in self.message["embeds"])
        return "\n".join([self.message["content"], *embeds])

    @property
    def picture(self):
        """What a table's picture says: its alt text, which begins with the title and the counts."""
        (attachment,) = self.message["attachments"]
        return attachment["description"]

    @property
    def private(self):
        return bool(self.message["flags"] & EPHEMERAL)

    @property
    def file(self):
        (attachment,) = self.message["attachments"]
        return self.player.discord.messages.files[attachment["id"]]

    @property
    def buttons(self):
        """The ids of the buttons that can be pressed and the options of menus, by label."""
        rows = self.message["components"]
        controls = [it for row in rows for it in row["components"] if not it.get("disabled")]
        options = {it["label"]: it["value"] for menu in controls for it in menu.get("options", ())}
        return options | {it["label"]: it["custom_id"] for it in controls if "label" in it}

    @property
    def ref(self):
        """The game and revision of a table, or None for any other message."""
        for control in self.buttons.values():
            verb, *words = control.split(ids.SEPARATOR)
            if verb in (ids.ASK_TO_GIVE_UP.verb, ids.REVIEW.verb):
                return GameRef(words[0], int(words[1]))
        return None

    def seen_by(self, player):
        return replace(self, player=player)

    async def start_tap(self, label):
        return await self._start_press(self.buttons[label])

    async def tap(self, label):
        return await self.press(self.buttons[label])

    async def press(self, custom_id):
        """Tap by id, whether or not the message shows such a button."""
        return await self.player.answer(await self._start_press(custom_id))

    async def move(self, move):
        return await self.press(ids.MOVE(self.ref, move))

    async def type(self, line):
        return await (await self.press(ids.OPEN_FORM(self.ref))).submit(line)

    async def submit(self, line):
        """Fill in the form that this is."""
        box = {"type": 18, "component": {"type": 4, "custom_id": "moves", "value": line}}
        filled = {"custom_id": self.message["custom_id"], "components": [box]}
        table = self.exchange.asked["message"]
        return await self.player.answer(await self.player.start(Asking.FORM, filled, table))

    async def give_up(self):
        return await (await self.tap("Give up")).tap("Yes, give up")

    async def _start_press(self, custom_id):
        pressed = {"custom_id": custom_id, "component_type": 2}
        for menu in (it for row in self.message["components"] for it in row["components"]):
            if any(option["value"] == custom_id for option in menu.get("options", ())):
                pressed = {
                    "custom_id": menu["custom_id"],
                    "component_type": 3,
                    "values": [custom_id],
                }
        return await self.player.start(Asking.COMPONENT, pressed, self.message)
