"""Spare cards for challenges, and matches."""

import sqlalchemy as sa
from alembic import op

revision = "3matches"
down_revision = "3"


def upgrade() -> None:
    _spare_cards()


def _spare_cards() -> None:
    op.create_table(
        "spare_cards",
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("number", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.String(16), nullable=False),
        sa.Column("par", sa.Integer()),
        sa.PrimaryKeyConstraint("kind", "number", name="pk_spare_cards"),
    )
