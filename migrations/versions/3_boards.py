"""The third format's boards and servers."""

from collections.abc import Iterator
from datetime import date

import sqlalchemy as sa
from alembic import op

revision = "3boards"
down_revision = "3"


def upgrade() -> None:
    _two_crowns()
    _unplayed_scores()
    _server_checks()
    _champion_roles()
    _exclusions()


def _two_crowns() -> None:
    op.add_column(
        "posts", sa.Column("two_crowns", sa.Boolean(), nullable=False, server_default=sa.false())
    )


def _unplayed_scores() -> None:
    """Delete the scores of 0 that players got only by opening a game."""
    db = op.get_bind()
    zeros = db.execute(sa.text("SELECT player_id, board, span FROM scores WHERE score = 0"))
    unplayed = set(map(tuple, zeros))
    played = sa.text(
        "SELECT player_id, kind, day, outcome FROM games"
        " WHERE kind IN ('ranked', 'daily') AND history LIKE '%,%'"
        " AND player_id IN (SELECT player_id FROM scores WHERE score = 0)"
    ).columns(day=sa.Date())
    for player_id, kind, day, outcome in db.execute(played):
        unplayed.difference_update((player_id, *it) for it in _boards_of(kind, day, outcome))
    if unplayed:
        db.execute(
            sa.text("DELETE FROM scores WHERE player_id = :id AND board = :board AND span = :span"),
            [
                {"id": player_id, "board": board, "span": span}
                for player_id, board, span in unplayed
            ],
        )


def _boards_of(kind: str, day: date, outcome: str | None) -> Iterator[tuple[str, str]]:
    """Yield each board and span on which a played game lists its player."""
    for span in ("all", f"{day:%Y-%m}", f"{day:%G-W%V}", day.isoformat()):
        yield "points", span
        if kind == "daily":
            yield "daily", span
    if kind == "ranked" and outcome:
        yield "form", "all"


def _server_checks() -> None:
    op.add_column(
        "servers",
        sa.Column("check_at", sa.DateTime(), nullable=False, server_default="2000-01-01 00:00:00"),
    )
    op.create_index("servers_to_check", "servers", ["check_at"])


def _champion_roles() -> None:
    op.create_table(
        "champion_roles",
        sa.Column("server_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("role_id", sa.BigInteger(), nullable=False),
        sa.Column("permissions", sa.BigInteger(), nullable=False),
        sa.Column("chosen_by", sa.BigInteger()),
        sa.Column("given_for", sa.Date()),
        sa.Column("refused", sa.Boolean(), nullable=False),
        sa.Column("champion_left", sa.Date()),
        sa.ForeignKeyConstraint(
            ["chosen_by"], ["players.id"], name="fk_champion_roles_chosen_by", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("server_id", name="pk_champion_roles"),
    )
    op.create_index("champion_roles_by_manager", "champion_roles", ["chosen_by"])
    op.create_table(
        "role_holders",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("role_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "user_id", "role_id", name="pk_role_holders"),
    )
    op.create_index("role_holders_by_user", "role_holders", ["user_id"])


def _exclusions() -> None:
    op.create_table(
        "exclusions",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger()),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_exclusions_player_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("server_id", "mark", name="pk_exclusions"),
    )
    op.create_index("exclusions_by_player", "exclusions", ["player_id"])
