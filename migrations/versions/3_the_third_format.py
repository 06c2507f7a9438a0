"""The third format."""

from datetime import timedelta

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _days()
    _deletions()
    _newest_tables()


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
