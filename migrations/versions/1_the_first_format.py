"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "announcements",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("hour", sa.Integer(), nullable=False),
        sa.Column("role_id", sa.BigInteger()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("crowned", sa.Date()),
        sa.PrimaryKeyConstraint("server_id", name="pk_announcements"),
    )
    op.create_table(
        "dailies",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("deal", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_dailies"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("autoplay", sa.Boolean(), nullable=False),
        sa.Column("deck", sa.String(16), nullable=False),
        sa.Column("display", sa.String(16), nullable=False),
        sa.Column("named", sa.Boolean(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("streak_day", sa.Date()),
        sa.Column("best_streak", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "players_by_streak", "players", [sa.literal_column("streak DESC"), "id", "streak_day"]
    )

    op.create_table(
        "posts",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("refreshed_at", sa.DateTime(), nullable=False),
        sa.Column("crowns", sa.Date()),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("stale", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "day", name="pk_posts"),
    )
    op.create_index("posts_by_day", "posts", ["day"])
    op.create_index("posts_by_staleness", "posts", ["stale"])

    op.create_table(
        "secrets",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_secrets"),
    )
    op.create_table(
        "spent_attempts",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("day", "mark", name="pk_spent_attempts"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("deal", sa.Text(), nullable=False),
        sa.Column("cards_up", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("touched_at", sa.DateTime(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("outcome", sa.String(16)),
        sa.Column("closes_at", sa.DateTime()),
        sa.Column("difficulty", sa.String(16)),
        sa.Column("public_channel", sa.BigInteger()),
        sa.Column("first", sa.Boolean(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.Column("unshown", sa.Boolean(), nullable=False),
        sa.Column("history", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_games_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
    )
    op.create_index("games_by_player", "games", ["player_id", "started_at"])
    op.create_index(
        "one_daily_attempt",
        "games",
        ["day", "player_id"],
        unique=True,
        sqlite_where=sa.text("kind = 'daily'"),
        postgresql_where=sa.text("kind = 'daily'"),
    )
    op.create_index(
        "one_unfinished_ranked_game",
        "games",
        ["player_id"],
        unique=True,
        sqlite_where=sa.text("kind = 'ranked' AND outcome IS NULL"),
        postgresql_where=sa.text("kind = 'ranked' AND outcome IS NULL"),
    )

    op.create_table(
        "members",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("seen", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_members_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "player_id", name="pk_members"),
        sqlite_with_rowid=False,
    )
    op.create_index("members_by_player", "members", ["player_id"])

    op.create_table(
        "scores",
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("board", sa.String(16), nullable=False),
        sa.Column("span", sa.Text(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_scores_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("board", "span", "player_id", name="pk_scores"),
        sqlite_with_rowid=False,
    )
    op.create_index("scores_by_player", "scores", ["player_id"])
    op.create_index(
        "scores_by_place",
        "scores",
        ["board", "span", sa.literal_column("score DESC"), "moves", "player_id"],
    )
