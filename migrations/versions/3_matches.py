"""Spare cards for challenges, and matches."""

import sqlalchemy as sa
from alembic import op

revision = "3matches"
down_revision = "3"


def upgrade() -> None:
    _spare_cards()
    _matches()


def _spare_cards() -> None:
    op.create_table(
        "spare_cards",
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("number", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.String(16), nullable=False),
        sa.Column("par", sa.Integer()),
        sa.PrimaryKeyConstraint("kind", "number", name="pk_spare_cards"),
    )


def _matches() -> None:
    """Run it after `_card_retries`, which gives each closed card a refusal."""
    # Every earlier challenge was easy, and open for two days.
    for column in (
        sa.Column("difficulty", sa.String(16), nullable=False, server_default="easy"),
        sa.Column("minutes", sa.Integer(), nullable=False, server_default="2880"),
        sa.Column("ending", sa.String(16)),
        sa.Column("to_announce", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("reply_id", sa.BigInteger()),
    ):
        op.add_column("challenges", column)
    op.execute(
        "UPDATE challenges SET to_announce = TRUE WHERE message_id IS NOT NULL AND refusals = 0"
    )
