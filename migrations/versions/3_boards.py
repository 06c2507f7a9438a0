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
