"""The tables of servers, with their daily posts."""

import sqlalchemy as sa

from bot.store.columns import Moment, metadata

_RETRIED = sa.text("retry_at IS NOT NULL")

announcements = sa.Table(
    "announcements",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("hour", sa.Integer, nullable=False),
    sa.Column("role_id", sa.BigInteger),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("crowned", sa.Date),
    sa.Column("off", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("refused_on", sa.Date),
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
    sa.Column("role_id", sa.BigInteger),
    sa.Column("role_unusable", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("with_puzzle", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("retry_at", Moment),
    sa.Column("refusals", sa.Integer, nullable=False, server_default="0"),
    sa.Column("two_crowns", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("posts_to_retry", "retry_at", sqlite_where=_RETRIED, postgresql_where=_RETRIED),
    sa.Index("posts_by_day", "day", "refreshed_at"),
    sa.Index("posts_by_staleness", "stale"),
)

# One row: when the games were last searched for moves that outdate a post.
post_checks = sa.Table(
    "post_checks",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("checked_at", Moment, nullable=False),
)

# Those that have the bot as a member. Where people only use it by a user install, there is no row.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    # Unknown for a server that the first release posted in, until the bot is seen there.
    sa.Column("bot_id", sa.BigInteger),
)
