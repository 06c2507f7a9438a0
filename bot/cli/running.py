"""What the hosting commands share: settings, logging, and one message in place of a traceback."""

import asyncio
import logging
import os
import re
import sys
from collections.abc import Callable, Coroutine

from bot.chat.connecting import CannotConnect, quieten_voice_warnings
from bot.cli.console import BAD_INPUT, FAILED, fail
from bot.cli.first_run import with_token
from bot.errors import SettingsError
from bot.settings import Settings, load_settings
from bot.store.errors import Damaged, StoreError, Unavailable

if sys.platform == "win32":
    from asyncio import run as _run_fastest
else:
    from uvloop import run as _run_fastest

_OWNER_ONLY = 0o077
"""A database holds the secret deals, so other users of the machine must not read it."""
_SECRET_PLACES = (
    r"(?:(?<=/webhooks/)|(?<=/interactions/))\d+/[\w.-]+",
    r"(?<=://)[^\s/@:]*:(?!\*\*\*@)[^\s/@]+(?=@)",
    r"(?<=Basic )[\w+/]+=*",
)
"""An interaction's token, a password in a URL, and the header that carries a proxy's password."""


def run_with_settings(
    work: Callable[[Settings], Coroutine[None, None, None]], *, serving: bool = False
) -> None:
    """Do a command's work. `serving` asks a terminal for a missing token, and runs on uvloop."""
    run = _run_fastest if serving else asyncio.run  # The demo's server can't run on uvloop.
    os.umask(_OWNER_ONLY)
    quieten_voice_warnings()
    try:
        settings = load_settings()
        if serving and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
            settings = with_token(settings)
        _start_logging(settings)
        run(work(settings))
    except Unavailable as error:
        fail(error, BAD_INPUT if isinstance(error, Damaged) else FAILED)
    except (SettingsError, StoreError) as error:
        fail(error, BAD_INPUT)
    except CannotConnect as error:
        fail(_blotted(str(error)), FAILED if error.may_pass else BAD_INPUT)


class DiscreetFormatter(logging.Formatter):
    """Blots out secrets. The bot logs none, but a library's message or traceback might."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        secrets = filter(None, (settings.discord_token, settings.daily_seed))
        self._secrets = [secret.get_secret_value() for secret in secrets]

    def format(self, record: logging.LogRecord) -> str:
        return _blotted(super().format(record), *self._secrets)


def _blotted(text: str, *secrets: str) -> str:
    return re.sub("|".join([*map(re.escape, secrets), *_SECRET_PLACES]), "[secret]", text)


def _start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(DiscreetFormatter(settings))
    level = logging.getLevelNamesMapping()[settings.log_level]
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING))
    logging.getLogger("bot").setLevel(level)
    # At DEBUG, libraries log whole payloads and queries, with their tokens and secret deals.
    logging.getLogger("discord.gateway").setLevel(max(level, logging.INFO))
