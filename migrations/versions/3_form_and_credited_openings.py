"""The form board, and a note of the games whose opening cards have been credited already."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

# Actions are stored with commas between them, and the first is the deal's own.
_ACTED = "history LIKE '%,%'"


def upgrade() -> None:
    _form()
    _credited_openings()


def _form() -> None:
    op.execute(
        "INSERT INTO scores (player_id, board, span, score, moves)"
        " SELECT player_id, 'form', 'all', 500 * sum(cards), 0 FROM ("
        f"  SELECT player_id, CASE WHEN {_ACTED} THEN cards_up ELSE 0 END AS cards,"
        "   row_number() OVER (PARTITION BY player_id ORDER BY started_at DESC) AS age"
        "  FROM games WHERE kind = 'ranked' AND outcome IS NOT NULL"
        " ) AS finished WHERE age <= 20 GROUP BY player_id"
    )


def _credited_openings() -> None:
    op.create_table(
        "credited_openings",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_credited_openings_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name="pk_credited_openings"),
    )
    op.execute(
        "INSERT INTO credited_openings (game_id) SELECT id FROM games"
        f" WHERE kind IN ('ranked', 'daily') AND outcome IS NULL AND cards_up > 0 AND NOT {_ACTED}"
    )
