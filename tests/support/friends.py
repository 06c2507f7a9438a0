"""Players at the stand-in who have added the bot to their own apps."""

from dataclasses import dataclass, replace
from functools import partial

import discord

from tests.standin import payloads
from tests.standin.payloads import Asking, Where
from tests.standin.players import Player
from tests.standin.processes import until

_USER, _PRIVATE_CHANNEL, _GROUP = 6, 2, 3


@dataclass(frozen=True)
class Friend(Player):
    """A player whose interactions differ from the usual in some fields."""

    fields: tuple = ()

    async def start(self, asking, data, message=None):
        asked = payloads.interaction(asking, data, self.id, self.where, self.delay)
        asked |= dict(self.fields)
        return await self.discord.deliver(asked | ({"message": message} if message else {}))

    async def challenge(self, rival):
        data = payloads.command("challenge", {})
        data["options"] = [{"name": "player", "type": _USER, "value": str(rival.id)}]
        data["resolved"] = {"users": {str(rival.id): payloads.user(rival.id)}}
        return await self.answer(await self.start(Asking.COMMAND, data))


def friend(host, where, **fields):
    return Friend(host.discord, host.discord.player().id, where, fields=tuple(fields.items()))


def in_dm(host, **fields):
    """Someone with the bot in their own apps, in a DM with a friend."""
    player = friend(host, Where.DM)
    installed = {
        "context": _PRIVATE_CHANNEL,
        "authorizing_integration_owners": {"1": str(player.id)},
    }
    return replace(player, fields=tuple((installed | fields).items()))


def in_group(host):
    group = {"id": str(payloads.DM_ID), "type": _GROUP, "name": "Friends", "recipients": []}
    return in_dm(host, channel=group)


def outsider(host, **permissions):
    """Someone in a server that the bot has not joined."""
    player = friend(host, Where.USER_INSTALL)
    allowed = str(discord.Permissions(**permissions).value)
    member = {"user": payloads.user(player.id), "roles": [], "flags": 0, "permissions": allowed}
    return replace(player, fields=(("member", member),))


PLACES = {
    "DM": in_dm,
    "group DM": in_group,
    "server without the bot": partial(outsider, send_messages=True, use_external_apps=True),
}
"""Each makes a player in a chat that the bot reaches only by answering."""


def now_says(card):
    return card.player.discord.messages.find(card.message["id"])["content"]


async def follow_up(card, player, label):
    """Tap the card as it now is, and return the new message that answers."""
    messages = player.discord.messages
    redrawn = await (await card.seen_by(player).tap("Results")).tap(label)
    await until(lambda: messages.answering(redrawn.exchange))
    (redrawn.exchange.answer,) = messages.answering(redrawn.exchange)
    return redrawn
