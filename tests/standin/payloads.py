"""Discord's objects in JSON, with only the fields that discord.py needs."""

import itertools
import time
from enum import Enum, IntEnum, auto

APP_ID, SERVER_ID, CHANNEL_ID, DM_ID = (10**17 + 100 * n for n in range(1, 5))
CHANNELS_A_SERVER, ROLES_A_SERVER = 30, 20
EPHEMERAL, LOADING = 1 << 6, 1 << 7
PERMISSIONS = str(1 << 5 | 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15)
"""Manage Server, View Channel, Send Messages, Embed Links and Attach Files."""

_EPOCH_MS = 1_420_070_400_000
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_counter = itertools.count()


class Asking(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    FORM = 5


class Callback(IntEnum):
    SEND = 4
    DEFER_SEND = 5
    DEFER_EDIT = 6
    EDIT = 7
    CHOICES = 8
    FORM = 9


class Where(Enum):
    SERVER = auto()
    DM = auto()
    USER_INSTALL = auto()
    """A server that the bot has not joined."""


def snowflake(age=0):
    """An id, which also says that it was made `age` seconds ago."""
    return str((int((time.time() - age) * 1000) - _EPOCH_MS) << 22 | next(_counter) % 2**22)


def user(user_id):
    name = f"user{user_id % 10**6}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APP_ID) | {"bot": True}
APPLICATION = {
    "id": str(APP_ID),
    "name": "Forty Thieves",
    "description": "",
    "icon": None,
    "verify_key": "",
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "flags": 0,
}


def server(server_id):
    role, channel = {"name": "A role", "permissions": PERMISSIONS}, _channel(server_id)
    return {
        "id": str(server_id),
        "name": "Stand-in",
        "unavailable": False,
        "member_count": 2,
        "roles": [role | {"id": str(server_id + n)} for n in range(ROLES_A_SERVER)],
        "channels": [channel | {"id": str(CHANNEL_ID + n)} for n in range(CHANNELS_A_SERVER)],
        "members": [{"user": BOT, "roles": [], "flags": 0}],
    }


def command(name, options, focused=None):
    values = [
        {"name": key, "type": _OPTION_TYPES[type(value)], "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    return {"id": snowflake(), "name": name, "type": 1, "options": values}


def interaction(asking, data, user_id, where, age=0):
    ident = snowflake(age)
    return _place(user_id, where) | {
        "id": ident,
        "application_id": str(APP_ID),
        "type": asking,
        "data": data,
        "token": f"interaction-token-{ident}",
        "version": 1,
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10 << 20,
    }


def blank_message(channel_id, flags=0):
    return {
        "id": snowflake(),
        "channel_id": channel_id,
        "type": 0,
        "author": BOT,
        "edited_timestamp": None,
        "content": "",
        "embeds": [],
        "components": [],
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "flags": flags,
    }


def blank_answer(asked, flags):
    """A message that answers the interaction `asked`."""
    metadata = {key: asked[key] for key in ("id", "type", "authorizing_integration_owners")}
    metadata["user"] = asked.get("member", asked)["user"]
    answering = {"webhook_id": str(APP_ID), "interaction_metadata": metadata}
    return blank_message(asked["channel_id"], flags) | answering


def _channel(server_id):
    place = {"id": str(CHANNEL_ID), "guild_id": str(server_id)}
    return place | {"type": 0, "name": "cards", "position": 0}


def _place(user_id, where):
    if where is Where.DM:
        channel = {"id": str(DM_ID), "type": 1, "recipients": [user(user_id)]}
        place, owners = {"context": 1, "user": user(user_id)}, {"0": "0"}
    else:
        joined = where is Where.SERVER
        server_id = str(SERVER_ID if joined else SERVER_ID * 2)
        channel, owners = _channel(server_id), {"0": server_id} if joined else {"1": str(user_id)}
        place = {
            "context": 0,
            "member": {"user": user(user_id), "roles": [], "flags": 0, "permissions": PERMISSIONS},
            "guild_id": server_id,
            "guild": {"id": server_id, "locale": "en-US", "features": []},
        }
    place |= {"channel": channel, "channel_id": channel["id"]}
    return place | {"authorizing_integration_owners": owners}
