"""The tables of servers, with their daily posts, champions' roles and excluded players."""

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
    # When the bot next looks for players who have left, and moves the champions' role.
    sa.Column("check_at", Moment, nullable=False, server_default="2000-01-01 00:00:00"),
    sa.Column("language", sa.Text),
    sa.Index("servers_to_check", "check_at"),
)

champion_roles = sa.Table(
    "champion_roles",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("role_id", sa.BigInteger, nullable=False),
    sa.Column("permissions", sa.BigInteger, nullable=False),
    sa.Column("chosen_by", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
    sa.Column("given_for", sa.Date),
    sa.Column("refused", sa.Boolean, nullable=False),
    sa.Column("champion_left", sa.Date),
    sa.Index("champion_roles_by_manager", "chosen_by"),
)

# Those to whom the bot gave a role. A row outlasts its player until the role has been taken back.
role_holders = sa.Table(
    "role_holders",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True),
    sa.Column("user_id", sa.BigInteger, primary_key=True),
    sa.Column("role_id", sa.BigInteger, primary_key=True),
    sa.Index("role_holders_by_user", "user_id"),
)

# The mark is a keyed hash of the server and the user, so it can stay when they delete their data.
# `player_id` is filled in again when they next use the bot in that server.
exclusions = sa.Table(
    "exclusions",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True),
    sa.Column("mark", sa.Text, primary_key=True),
    sa.Column("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
    sa.Index("exclusions_by_player", "player_id"),
)
