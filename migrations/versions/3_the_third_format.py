"""The third format."""

from datetime import datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _days()
    _deletions()
    _newest_tables()
    _games()
    _post_retries()
    _card_retries()


def _days() -> None:
    days = op.create_table(
        "days",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("closes_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_days"),
    )
    # After a change of time zone, a day could have two closing times. The later one stands.
    of_a_day = "kind IN ('daily', 'puzzle') AND closes_at IS NOT NULL"
    op.execute(
        f"INSERT INTO days SELECT day, max(closes_at) FROM games WHERE {of_a_day} GROUP BY day"
    )
    if latest := op.get_bind().scalar(sa.select(sa.func.max(days.c.day))):
        still_open = sa.bindparam("since", latest - timedelta(days=2), sa.Date())
        op.execute(
            sa.text(
                "UPDATE games SET closes_at = (SELECT closes_at FROM days WHERE day = games.day)"
                f" WHERE {of_a_day} AND day >= :since"
            ).bindparams(still_open)
        )


def _deletions() -> None:
    op.create_table(
        "deletions",
        sa.Column("mark", sa.Text(), nullable=False),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("mark", name="pk_deletions"),
    )


def _newest_tables() -> None:
    op.add_column(
        "players", sa.Column("tables_sent", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("games", sa.Column("moved_after", sa.Integer()))


def _post_retries() -> None:
    op.add_column("posts", sa.Column("retry_at", sa.DateTime()))
    op.add_column("posts", sa.Column("refusals", sa.Integer(), nullable=False, server_default="0"))
    retried = sa.text("retry_at IS NOT NULL")
    op.create_index(
        "posts_to_retry", "posts", ["retry_at"], sqlite_where=retried, postgresql_where=retried
    )


def _card_retries() -> None:
    op.add_column(
        "challenges", sa.Column("refusals", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("challenges", sa.Column("posting_since", sa.DateTime()))
    # Any closed card's last edit may have been refused, so each gets one more, after newer work.
    op.execute(
        "UPDATE challenges SET redraw_at = closes_at, refusals = 1"
        " WHERE message_id IS NOT NULL AND redraw_at IS NULL"
    )
    # A rematch with no known card, which nobody has accepted, may never have been posted.
    long_ago = sa.bindparam("long_ago", datetime.fromisoformat("2000-01-01"), sa.DateTime())
    op.execute(
        sa.text(
            "UPDATE challenges SET posting_since = :long_ago"
            " WHERE rematch_of IS NOT NULL AND message_id IS NULL AND number IS NULL"
        ).bindparams(long_ago)
    )


def _games() -> None:
    op.add_column(
        "games", sa.Column("hinted", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("plan", sa.Text()))
    op.add_column("games", sa.Column("late_for", sa.Date()))
