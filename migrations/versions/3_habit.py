"""Streaks count any finished try at a puzzle, and forgive one missed day in seven."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby

import sqlalchemy as sa
from alembic import op

revision = "3habit"
down_revision = "3"

_PLAYERS_AT_ONCE = 2_000


def upgrade() -> None:
    _finished_tries()
    _streaks()


def _finished_tries() -> None:
    op.add_column(
        "games", sa.Column("try_finished", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    # A history has a comma once the player has acted, so a try without one was started over.
    # Only the rules could tell a first try that was left stuck, and so that one is not counted.
    op.execute(
        "UPDATE games SET try_finished = TRUE WHERE kind = 'puzzle' AND tries > 0"
        " AND (tries > 1 OR outcome IN ('won', 'gave-up') OR history NOT LIKE '%,%')"
    )


def _streaks() -> None:
    """Count every streak again. Each day that counted before still does, so none gets shorter."""
    db = op.get_bind()
    played = sa.text(
        "SELECT DISTINCT player_id, day FROM games WHERE player_id BETWEEN :first AND :last"
        " AND (try_finished OR (kind = 'daily' AND history LIKE '%,%')) ORDER BY player_id, day"
    ).columns(day=sa.Date())
    update = sa.text(
        "UPDATE players SET streak = :length, streak_day = :covered, best_streak = :best"
        " WHERE id = :player"
    ).bindparams(sa.bindparam("covered", type_=sa.Date()))
    players = db.scalars(sa.text("SELECT id FROM players ORDER BY id")).all()
    for start in range(0, len(players), _PLAYERS_AT_ONCE):
        batch = players[start : start + _PLAYERS_AT_ONCE]
        rows = db.execute(played, {"first": batch[0], "last": batch[-1]}).all()
        if rows:
            by_player = groupby(rows, key=lambda row: row.player_id)
            db.execute(
                update,
                [{"player": player} | _streak(it.day for it in own) for player, own in by_player],
            )


def _streak(played: Iterable[date]) -> dict[str, object]:
    length = best = previous = covered = forgiven = 0
    for day in map(date.toordinal, played):
        if day > covered + 1:
            length = forgiven = 0
        elif day > previous + 1:
            forgiven = day - 1
        length += 1
        best, previous = max(best, length), day
        covered = day + 1 if day + 1 - forgiven >= 7 else day
    return {"length": length, "covered": date.fromordinal(covered), "best": best}
