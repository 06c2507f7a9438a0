"""Challenges, and the results of their games."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    _challenges()
    _results()


def _challenges() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("maker_id", sa.BigInteger()),
        sa.Column("rival_id", sa.BigInteger()),
        sa.Column("named", sa.Boolean(), nullable=False),
        sa.Column("closes_at", sa.DateTime(), nullable=False),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("channel_id", sa.BigInteger()),
        sa.Column("rematch_of", sa.Text()),
        sa.Column("number", sa.Text()),
        sa.Column("par", sa.Integer()),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("redraw_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_challenges"),
    )
    op.create_index("challenges_by_maker", "challenges", ["maker_id", "closes_at"])
    op.create_index("challenges_by_rival", "challenges", ["rival_id"])
    op.create_index("challenges_to_redraw", "challenges", ["redraw_at"])
    op.create_index("one_rematch", "challenges", ["rematch_of"], unique=True)


def _results() -> None:
    op.create_table(
        "challenge_results",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_challenge_results_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name="pk_challenge_results"),
    )
