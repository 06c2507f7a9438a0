"""The fourth format: one table of jobs."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    _jobs()


def _jobs() -> None:
    op.create_table(
        "jobs",
        sa.Column("work", sa.String(16), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("not_before", sa.DateTime()),
        sa.Column("claimed_at", sa.DateTime()),
        sa.Column("tries", sa.Integer(), nullable=False, server_default="0"),
        sa.PrimaryKeyConstraint("work", "key", name="pk_jobs"),
    )
    op.create_index("jobs_by_time", "jobs", ["work", "due_at"])
    op.create_index("jobs_by_channel", "jobs", ["channel_id"])
