"""The types of the tables' columns."""

from datetime import UTC, datetime
from enum import StrEnum

import sqlalchemy as sa

from solitaire.history import History


class Moment(sa.TypeDecorator[datetime]):
    """An aware time, kept as UTC because SQLite has no time zones."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class DealNumber(sa.TypeDecorator[int]):
    """Kept as text, because deal numbers exceed 64 bits."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else int(value)


class Moves(sa.TypeDecorator[History]):
    """Moves in their stored form, with a comma between actions."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: History | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> History | None:
        return None if value is None else History.from_text(value)


def one_of(choices: type[StrEnum]) -> sa.Enum:
    """An enum kept as plain text, so that a new member needs no migration."""
    return sa.Enum(choices, native_enum=False, length=16, values_callable=lambda e: [*map(str, e)])


def player_id_column(*, primary_key: bool) -> sa.Column[int]:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.BigInteger, owner, primary_key=primary_key, nullable=False)
