"""The daily post: kept while off, quick to find when outdated, and forgotten with its server."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    _announcements()
    _posts()
    _post_checks()
    _servers()


def _announcements() -> None:
    op.add_column("announcements", _flag("off"))
    op.add_column("announcements", sa.Column("refused_on", sa.Date()))


def _posts() -> None:
    op.add_column("posts", sa.Column("role_id", sa.BigInteger()))
    op.add_column("posts", _flag("role_unusable"))
    op.add_column("posts", _flag("with_puzzle"))
    # Format 1 doesn't say which role a post pinged. The server's present one is the best guess.
    op.execute(
        "UPDATE posts SET role_id ="
        " (SELECT role_id FROM announcements WHERE server_id = posts.server_id)"
    )
    op.drop_index("posts_by_day", "posts")
    op.create_index("posts_by_day", "posts", ["day", "refreshed_at"])


def _post_checks() -> None:
    op.create_table(
        "post_checks",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("checked_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_post_checks"),
    )
    closes = sa.text("closes_at IS NOT NULL")
    op.create_index(
        "games_by_last_move", "games", ["touched_at"], sqlite_where=closes, postgresql_where=closes
    )


def _servers() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("bot_id", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name="pk_servers"),
    )
    op.execute(
        "INSERT INTO servers (id)"
        " SELECT server_id FROM announcements UNION SELECT server_id FROM posts"
    )


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
