"""The fourth format: one table of jobs, the days served, servers' streaks and graded games."""

from collections.abc import Iterable
from datetime import datetime, timedelta

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    _served_days()
    _streaks()
    _server_days()
    _jobs()
    _post_edits()
    _server_checks()
    _challenge_jobs()
    _table_edits()
    _spares()
    _ranked_difficulty()
    _last_try()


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


def _add_jobs(work: str, jobs: Iterable[tuple[str, int, int, datetime]]) -> None:
    """Carry work over. Each job is its key, its server, its channel and when it is due."""
    names = "key", "server_id", "channel_id", "due_at"
    if rows := [dict(zip(names, job, strict=True), work=work) for job in jobs]:
        op.get_bind().execute(_table("jobs").insert(), rows)


def _table(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind(), resolve_fks=False)


def _post_edits() -> None:
    """Make a job of each edit that was due, and of each post that may not show its day's end."""
    db, posts = op.get_bind(), _table("posts")
    if latest := db.scalar(sa.select(sa.func.max(posts.c.day))):
        sent, failed = posts.c.message_id.is_not(None), posts.c.retry_at.is_not(None)
        db.execute(posts.update().where(sent, failed).values(digest=""))
        due = posts.c.stale | failed | (posts.c.day >= latest - timedelta(days=2))
        _add_jobs(
            "post-edit",
            (
                (f"{it.server_id} {it.day}", it.server_id, it.channel_id, it.refreshed_at)
                for it in db.execute(posts.select().where(sent, due))
            ),
        )
    for index in ("posts_to_retry", "posts_by_day", "posts_by_staleness"):
        op.drop_index(index)
    for column in ("stale", "retry_at", "refusals"):
        op.drop_column("posts", column)
    op.alter_column("posts", "refreshed_at", new_column_name="first_tried_at")
    op.create_index("posts_by_day", "posts", ["day"])
    op.drop_table("post_checks")


def _server_checks() -> None:
    servers = op.get_bind().execute(_table("servers").select())
    _add_jobs("check", ((str(it.id), it.id, it.id, it.check_at) for it in servers))
    op.drop_index("servers_to_check")
    op.drop_column("servers", "check_at")


def _challenge_jobs() -> None:
    """Turn the cards that are to be edited, and the winners that are to be announced, into jobs."""
    for work, due_at, needed in (
        ("card-edit", "redraw_at", "TRUE"),
        ("winner", "closes_at", "to_announce"),
    ):
        op.execute(
            "INSERT INTO jobs (work, key, server_id, channel_id, due_at)"
            f" SELECT '{work}', id, COALESCE(server_id, 0), channel_id, {due_at} FROM challenges"
            " WHERE message_id IS NOT NULL AND channel_id IS NOT NULL AND redraw_at IS NOT NULL"
            f" AND {needed}"
        )
    op.drop_index("challenges_to_redraw", "challenges")
    op.drop_column("challenges", "redraw_at")
    op.drop_column("challenges", "refusals")


def _table_edits() -> None:
    """Make a job of each shared table that was behind, and drop the marks of what was shown."""
    op.execute(
        "INSERT INTO jobs (work, key, server_id, channel_id, due_at)"
        " SELECT 'table-edit', game_id, server_id, channel_id, touched_at"
        " FROM shared_tables JOIN games ON games.id = game_id WHERE unshown AND editable"
        " AND message_id IS NOT NULL AND server_id IS NOT NULL AND channel_id IS NOT NULL"
    )
    op.drop_index("shared_games_to_show")
    op.drop_column("games", "unshown")
    op.drop_column("games", "moved_after")
    op.drop_column("players", "tables_sent")
    op.drop_column("shared_tables", "refusals")
    op.drop_column("shared_tables", "retry_at")


def _served_days() -> None:
    """Take each day that has cards as served, but for the last if it was only dealt ahead."""
    op.create_table(
        "served_days",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("lost", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("day", name="pk_served_days"),
    )
    op.execute(
        "INSERT INTO served_days"
        " WITH dealt AS (SELECT day FROM dailies UNION SELECT day FROM puzzles)"
        " SELECT day, FALSE FROM dealt"
        " WHERE day < (SELECT max(day) FROM dealt) OR day IN (SELECT day FROM days)"
    )


def _streaks() -> None:
    """Any move in a puzzle now counts. Outdate every streak, so that the bot counts it again."""
    op.drop_column("games", "try_finished")
    op.execute(
        "UPDATE players SET streak = 1, streak_day = '2000-01-01'"
        " WHERE id IN (SELECT player_id FROM games WHERE kind IN ('daily', 'puzzle'))"
    )


def _server_days() -> None:
    """Begin each server's streak with the days on which its present members played."""
    op.create_table(
        "server_days",
        sa.Column("server_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.PrimaryKeyConstraint("server_id", "day", name="pk_server_days"),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO server_days SELECT DISTINCT server_id, day"
        " FROM members JOIN games ON games.player_id = members.player_id"
        " WHERE kind IN ('daily', 'puzzle') AND (tries > 0 OR history LIKE '%,%')"
        " AND server_id IN (SELECT id FROM servers) AND NOT EXISTS (SELECT 1 FROM exclusions"
        " WHERE exclusions.server_id = members.server_id AND player_id = members.player_id)"
    )


def _spares() -> None:
    """Any game may now be dealt a spare, so each is a deal or a puzzle, and not a challenge."""
    op.execute(
        "UPDATE spare_cards SET kind = CASE kind WHEN 'challenge' THEN 'deal' ELSE 'puzzle' END"
    )


def _ranked_difficulty() -> None:
    for column in (
        sa.Column("level", sa.String(16), nullable=False, server_default="random"),
        sa.Column("knows_odds", sa.Boolean(), nullable=False, server_default=sa.false()),
    ):
        op.add_column("players", column)


def _last_try() -> None:
    op.add_column("games", sa.Column("last_try", sa.Text()))
