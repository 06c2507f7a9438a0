"""Each server's wish for a daily post, and the posts."""

import sqlalchemy as sa

from bot.store.schema.columns import Moment, metadata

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
