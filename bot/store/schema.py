"""The tables. A change here needs a migration, and a test holds the two together."""

from datetime import UTC, datetime
from enum import StrEnum

import sqlalchemy as sa

from bot.store.records import Board, Deck, Display, Kind, Outcome
from solitaire.history import History
from solitaire.solver import Difficulty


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


def _one_of(choices: type[StrEnum]) -> sa.Enum:
    """An enum kept as plain text, so that a new member needs no migration."""
    return sa.Enum(choices, native_enum=False, length=16, values_callable=lambda e: [*map(str, e)])


def _player_id(*, primary_key: bool) -> sa.Column[int]:
    owner = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.BigInteger, owner, primary_key=primary_key, nullable=False)


metadata = sa.MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"}
)

# Written out, not bound, so that both databases can see that a query fits a partial index.
IS_DAILY = sa.text("kind = 'daily'")
IS_UNFINISHED_RANKED = sa.text("kind = 'ranked' AND outcome IS NULL")

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("autoplay", sa.Boolean, nullable=False),
    sa.Column("deck", _one_of(Deck), nullable=False),
    sa.Column("display", _one_of(Display), nullable=False),
    sa.Column("named", sa.Boolean, nullable=False),
    sa.Column("streak", sa.Integer, nullable=False),
    sa.Column("streak_day", sa.Date),
    sa.Column("best_streak", sa.Integer, nullable=False),
    sqlite_with_rowid=False,
)
sa.Index("players_by_streak", players.c.streak.desc(), players.c.id, players.c.streak_day)

members = sa.Table(
    "members",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True),
    _player_id(primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("seen", sa.Date, nullable=False),
    sa.Index("members_by_player", "player_id"),
    sqlite_with_rowid=False,
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _player_id(primary_key=False),
    sa.Column("kind", _one_of(Kind), nullable=False),
    sa.Column("deal", DealNumber, nullable=False),
    sa.Column("cards_up", sa.Integer, nullable=False),
    sa.Column("day", sa.Date, nullable=False),
    sa.Column("started_at", Moment, nullable=False),
    sa.Column("touched_at", Moment, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("outcome", _one_of(Outcome)),
    sa.Column("closes_at", Moment),
    sa.Column("difficulty", _one_of(Difficulty)),
    sa.Column("public_channel", sa.BigInteger),
    sa.Column("first", sa.Boolean, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("unshown", sa.Boolean, nullable=False),
    sa.Column("history", Moves, nullable=False),
    sa.Index("games_by_player", "player_id", "started_at"),
    sa.Index(
        "one_unfinished_ranked_game",
        "player_id",
        unique=True,
        sqlite_where=IS_UNFINISHED_RANKED,
        postgresql_where=IS_UNFINISHED_RANKED,
    ),
    sa.Index(
        "one_daily_attempt",
        "day",
        "player_id",
        unique=True,
        sqlite_where=IS_DAILY,
        postgresql_where=IS_DAILY,
    ),
)

# Running sums, written in the same transaction as the move that earns them.
scores = sa.Table(
    "scores",
    metadata,
    _player_id(primary_key=True),
    sa.Column("board", _one_of(Board), primary_key=True),
    sa.Column("span", sa.Text, primary_key=True),
    sa.Column("score", sa.BigInteger, nullable=False),
    sa.Column("moves", sa.Integer, nullable=False),
    # A board's rows lie together, so that a large server's members are found in a few pages.
    sa.PrimaryKeyConstraint("board", "span", "player_id"),
    sa.Index("scores_by_player", "player_id"),
    sqlite_with_rowid=False,
)
sa.Index(
    "scores_by_place",
    scores.c.board,
    scores.c.span,
    scores.c.score.desc(),
    scores.c.moves,
    scores.c.player_id,
)

dailies = sa.Table(
    "dailies",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("deal", DealNumber, nullable=False),
)

# A keyed hash for each open daily that was tried by someone who then deleted their data.
spent_attempts = sa.Table(
    "spent_attempts",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("mark", sa.Text, primary_key=True),
)

secrets = sa.Table(
    "secrets",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

announcements = sa.Table(
    "announcements",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("hour", sa.Integer, nullable=False),
    sa.Column("role_id", sa.BigInteger),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("crowned", sa.Date),
)

posts = sa.Table(
    "posts",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("refreshed_at", Moment, nullable=False),
    sa.Column("crowns", sa.Date),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("stale", sa.Boolean, nullable=False),
    sa.Index("posts_by_day", "day"),
    sa.Index("posts_by_staleness", "stale"),
)
