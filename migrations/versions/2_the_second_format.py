"""The second format: the pad, puzzles, form, the daily post's upkeep, and challenges."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

# Actions are stored with commas between them, and the first is the deal's own.
_ACTED = "history LIKE '%,%'"


def upgrade() -> None:
    _players()
    _games()
    _puzzles()
    _form()
    _credited_openings()
    _announcements()
    _posts()
    _post_checks()
    _servers()
    _challenges()
    _challenge_results()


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
    """Format 1 credited a deal's own safe cards at once. They mustn't be credited again."""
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


def _challenge_results() -> None:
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
