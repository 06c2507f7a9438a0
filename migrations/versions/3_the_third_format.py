"""The third format: closing times, retries, the new streak, server tools, and playing together."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from itertools import groupby

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"

_PLAYERS_AT_ONCE = 2_000


def upgrade() -> None:
    _days()
    _deletions()
    _newest_tables()
    _games()
    _post_retries()
    _card_retries()
    _finished_tries()
    _streaks()
    _two_crowns()
    _unplayed_scores()
    _server_checks()
    _champion_roles()
    _exclusions()
    _spare_cards()
    _matches()
    _shared_tables()
    _languages()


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


def _post_retries() -> None:
    op.add_column("posts", sa.Column("retry_at", sa.DateTime()))
    op.add_column("posts", sa.Column("refusals", sa.Integer(), nullable=False, server_default="0"))
    retried = sa.text("retry_at IS NOT NULL")
    op.create_index(
        "posts_to_retry", "posts", ["retry_at"], sqlite_where=retried, postgresql_where=retried
    )


def _card_retries() -> None:
    op.add_column(
        "challenges", sa.Column("refusals", sa.Integer(), nullable=False, server_default="0")
    )
    op.add_column("challenges", sa.Column("posting_since", sa.DateTime()))
    # Any closed card's last edit may have been refused, so each gets one more, after newer work.
    op.execute(
        "UPDATE challenges SET redraw_at = closes_at, refusals = 1"
        " WHERE message_id IS NOT NULL AND redraw_at IS NULL"
    )
    # A rematch with no known card, which nobody has accepted, may never have been posted.
    long_ago = sa.bindparam("long_ago", datetime.fromisoformat("2000-01-01"), sa.DateTime())
    op.execute(
        sa.text(
            "UPDATE challenges SET posting_since = :long_ago"
            " WHERE rematch_of IS NOT NULL AND message_id IS NULL AND number IS NULL"
        ).bindparams(long_ago)
    )


def _games() -> None:
    op.add_column(
        "games", sa.Column("hinted", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("plan", sa.Text()))
    op.add_column("games", sa.Column("late_for", sa.Date()))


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


def _shared_tables() -> None:
    op.create_table(
        "shared_tables",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("starter_id", sa.BigInteger()),
        sa.Column("server_id", sa.BigInteger()),
        sa.Column("channel_id", sa.BigInteger()),
        sa.Column("editable", sa.Boolean(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        sa.Column("refusals", sa.Integer(), nullable=False),
        sa.Column("retry_at", sa.DateTime()),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_shared_tables_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["starter_id"], ["players.id"], name="fk_shared_tables_starter_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("game_id", name="pk_shared_tables"),
    )
    op.create_index("shared_tables_by_starter", "shared_tables", ["starter_id"])
    op.create_index("shared_tables_by_server", "shared_tables", ["server_id"])
    op.create_table(
        "shared_changes",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.BigInteger()),
        sa.Column("actions", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_shared_changes_game_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_shared_changes_player_id", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("game_id", "revision", name="pk_shared_changes"),
        sqlite_with_rowid=False,
    )
    op.create_index("shared_changes_by_player", "shared_changes", ["player_id"])
    unshown = sa.text("unshown AND kind IN ('shared', 'shared-puzzle')")
    op.create_index(
        "shared_games_to_show",
        "games",
        ["touched_at"],
        sqlite_where=unshown,
        postgresql_where=unshown,
    )


def _languages() -> None:
    op.add_column("players", sa.Column("language", sa.Text()))
    op.add_column("servers", sa.Column("language", sa.Text()))
    op.add_column(
        "challenges", sa.Column("language", sa.Text(), nullable=False, server_default="en")
    )
