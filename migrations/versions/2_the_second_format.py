"""The second format: the pad, puzzles and challenges."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    _players()
    _games()
    _puzzles()


def _players() -> None:
    op.add_column(
        "players", sa.Column("controls", sa.String(16), nullable=False, server_default="cards")
    )
    op.add_column("players", sa.Column("table_id", sa.Text()))
    # Format 1 doesn't say which table was last seen. The game last touched is the best guess.
    op.execute(
        "UPDATE players SET table_id = (SELECT id FROM games WHERE player_id = players.id"
        " ORDER BY touched_at DESC LIMIT 1)"
    )


def _games() -> None:
    op.add_column("games", sa.Column("tries", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("games", sa.Column("par", sa.Integer()))
    op.add_column("games", sa.Column("source_id", sa.Text()))
    op.add_column("games", sa.Column("challenge_id", sa.Text()))
    _one_attempt("one_puzzle_attempt", "day", "kind = 'puzzle'")
    _one_attempt("one_challenge_attempt", "challenge_id", "challenge_id IS NOT NULL")
    op.add_column(
        "dailies", sa.Column("difficulty", sa.String(16), nullable=False, server_default="easy")
    )


def _puzzles() -> None:
    op.create_table(
        "puzzles",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("number", sa.Text(), nullable=False),
        sa.Column("difficulty", sa.String(16), nullable=False),
        sa.Column("par", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_puzzles"),
    )


def _one_attempt(name: str, column: str, condition: str) -> None:
    where = sa.text(condition)
    op.create_index(
        name,
        "games",
        [column, "player_id"],
        unique=True,
        sqlite_where=where,
        postgresql_where=where,
    )
