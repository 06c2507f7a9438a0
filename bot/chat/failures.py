"""How a request to Discord can fail: the codes that matter, and whether it was carried out."""

from enum import Enum, IntEnum, auto
from http import HTTPStatus

import aiohttp
import discord


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    UNKNOWN_USER = 10013
    UNKNOWN_WEBHOOK = 10015
    UNKNOWN_INTERACTION = 10062
    TOO_MANY_COMMANDS_TODAY = 30034
    ALREADY_ACKNOWLEDGED = 40060
    TOO_MANY_FOLLOW_UPS = 40094
    NO_ACCESS = 50001
    NO_PERMISSION = 50013
    INVALID_WEBHOOK_TOKEN = 50027
    ARCHIVED_THREAD = 50083
    ENTRY_POINT_LEFT_OUT = 50240
    NO_MESSAGE_HISTORY = 160002
    LOCKED_THREAD = 160005
    BLOCKED_BY_AUTOMOD = 200000
    UPLOADS_LIMITED = 400001


GONE = (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_MESSAGE)
CLOSED_THREAD = (Code.ARCHIVED_THREAD, Code.LOCKED_THREAD)


ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Failure(Enum):
    REFUSED = auto()
    """It wasn't carried out, and won't be until someone changes something."""
    POSTPONED = auto()
    """It wasn't carried out, and may be later."""
    UNSURE = auto()
    """It may have been carried out."""


def failure_of(error: Exception) -> Failure:
    match error:
        case discord.RateLimited() | aiohttp.ClientConnectorError():
            return Failure.POSTPONED
        case discord.HTTPException(status=HTTPStatus.TOO_MANY_REQUESTS | HTTPStatus.UNAUTHORIZED):
            return Failure.POSTPONED
        case discord.HTTPException() if error.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return Failure.REFUSED
    return Failure.UNSURE
