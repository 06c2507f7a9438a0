"""The host's settings, read once from the environment and `.env`."""

import difflib
import logging
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from dotenv import set_key
from dotenv.parser import parse_stream
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import SettingsError

log = logging.getLogger(__name__)

_FILE = Path(".env")
_ENCODING = "utf-8-sig"
_QUOTED = re.compile(r"""^["'“‘](.*)["'”’]$""")
_COMMENT = re.compile(r"\s#|^#.*\s")
_PROXY = re.compile(r"https?://([^\s/?#@]+@)?([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?", re.IGNORECASE)


class Settings(BaseSettings):
    """`.env.example` explains each one."""

    model_config = SettingsConfigDict(
        env_file=_FILE,
        env_file_encoding=_ENCODING,
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    discord_token: SecretStr | None = None
    discord_proxy: SecretStr | None = None
    database_url: SecretStr = SecretStr("sqlite:///forty-thieves.db")
    backup_days: Annotated[int, Field(ge=0)] = 7
    timezone: ZoneInfo = ZoneInfo("UTC")
    daily_seed: SecretStr | None = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    metrics_port: Annotated[int, Field(ge=1, le=65_535)] | None = None
    metrics_host: str = "127.0.0.1"

    def token(self) -> str:
        """The token, for the commands that can't do without it."""
        if self.discord_token is None:
            raise SettingsError(
                "DISCORD_TOKEN is not set. Start `run` at a terminal, which asks for it, or put "
                "DISCORD_TOKEN=... in a file named .env in this folder. To play with no token, "
                "try `demo`."
            )
        return self.discord_token.get_secret_value()

    def proxy(self) -> str | None:
        return self.discord_proxy.get_secret_value() if self.discord_proxy else None

    @model_validator(mode="before")
    @classmethod
    def _trim(cls, values: dict[str, Any]) -> dict[str, Any]:
        trimmed = {key: _bare(it) if isinstance(it, str) else it for key, it in values.items()}
        return {key: value for key, value in trimmed.items() if value != ""}

    @field_validator("discord_token")
    @classmethod
    def _one_word(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(r"[\w.-]+", token.get_secret_value(), re.ASCII):
            raise ValueError("should be the token alone, with no spaces, quotes or prefix")
        return token

    @field_validator("discord_proxy")
    @classmethod
    def _an_http_proxy(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not _PROXY.fullmatch(url.get_secret_value()):
            raise ValueError(
                "should look like http://host:3128 or http://user:password@host:3128, with any "
                "@ / ? or # in the password written as %40 %2F %3F or %23. SOCKS won't work"
            )
        return url

    @field_validator("database_url")
    @classmethod
    def _a_database(cls, url: SecretStr) -> SecretStr:
        if not re.match(r"(sqlite|postgres|postgresql)(\+\w+)?://", url.get_secret_value()):
            raise ValueError("should look like sqlite:///games.db or postgresql://user@host/games")
        # Between double quotes, .env reads the \b of C:\bots as a backspace.
        if re.search(r"[\x00-\x1f]", url.get_secret_value()):
            raise ValueError("write the path with forward slashes, as in sqlite:///C:/bot/games.db")
        return url

    @field_validator("timezone", mode="before")
    @classmethod
    def _zone_in_any_case(cls, name: object) -> object:
        if not isinstance(name, str):
            return name
        zones = {zone.lower(): zone for zone in available_timezones()}
        if zone := zones.get(typed := name.lower().replace(" ", "_")):
            return zone
        cities = {key.rpartition("/")[2]: zone for key, zone in sorted(zones.items())}
        near = difflib.get_close_matches(typed.rpartition("/")[2], cities, cutoff=0.8)
        example = cities[near[0]] if near else "Europe/Paris or UTC"
        raise ValueError(f"there is no such time zone. Use a name such as {example}")

    @field_validator("daily_seed")
    @classmethod
    def _long_enough(cls, seed: SecretStr | None) -> SecretStr | None:
        if seed and len(seed) < 32:
            raise ValueError("must be 32 characters or more, so that nobody can guess it")
        return seed

    @field_validator("log_level", mode="before")
    @classmethod
    def _level_in_any_case(cls, level: str) -> str:
        return level.upper()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_ids(cls, ids: object) -> object:
        return re.findall(r"[^\s,;\[\]]+", ids) if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if (ids := self.shard_ids) is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all")
        if not ids or len(set(ids)) < len(ids) or min(ids) < 0 or max(ids) >= self.shard_count:
            raise ValueError(f"SHARD_IDS must be different numbers, 0 to {self.shard_count - 1}")
        return self


def load_settings() -> Settings:
    """Read the settings, or say which one is wrong."""
    for name, value in os.environ.items():
        _refuse_comment(name, value)
    try:
        if _FILE.is_file():
            _proofread(_FILE)
        return settings_with()
    except UnicodeDecodeError:
        raise SettingsError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"Can't read .env: {error.strerror}.") from None


def settings_with(**typed: Any) -> Settings:
    """Return the settings with some values that the host has just typed, checked as any other."""
    try:
        return Settings(**typed)
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"{str(problem['loc'][0]).upper()}: " if problem["loc"] else ""
        raise SettingsError(f"{name}{problem['msg'].removeprefix('Value error, ')}.") from None


def save_settings(typed: dict[str, str]) -> None:
    """Write values into `.env`, keeping its other lines. Only its owner may then read it."""
    try:
        _FILE.touch()
        _FILE.chmod(0o600)
        for name, value in typed.items():
            set_key(_FILE, name.upper(), _bare(value), quote_mode="never", follow_symlinks=True)
    except OSError as error:
        raise SettingsError(
            f"Can't write {_FILE.absolute()}: {error.strerror}. Run this in a folder of your own."
        ) from None


def _proofread(file: Path) -> None:
    """Catch what would be skipped: a lost DATABASE_URL would start an empty database."""
    names = [name.upper() for name in Settings.model_fields]
    with file.open(encoding=_ENCODING) as text:
        entries = list(parse_stream(text))
    for entry in entries:
        # An entry starts with the blank lines before it.
        written = entry.original.string
        line = entry.original.line + written.removesuffix(written.lstrip()).count("\n")
        if entry.error or (entry.key and entry.value is None):
            raise SettingsError(f".env, line {line}: write NAME=value, and close any quotes.")
        name = (entry.key or "").upper()
        if written.partition("=")[2].startswith("#"):
            _refuse_comment(name, entry.value or "")
        if name not in names and (meant := difflib.get_close_matches(name, names, cutoff=0.75)):
            log.warning(".env, line %d sets nothing. Did you mean %s?", line, meant[0])


def _refuse_comment(name: str, value: str) -> None:
    """Refuse a value with a comment, which Docker and systemd would keep in a path or a seed."""
    written = value.strip()
    if name.lower() in Settings.model_fields and _COMMENT.search(_QUOTED.sub("", written)):
        raise SettingsError(
            f"{name.upper()} has a # comment in its value. Move the comment to a line of its own. "
            "If the # belongs to the value, put the value between quotes."
        )


def _bare(value: str) -> str:
    """Take off the quotes that Docker and cmd.exe leave on a value, and .env does if curly."""
    return _QUOTED.sub(r"\1", value.strip()).strip()
