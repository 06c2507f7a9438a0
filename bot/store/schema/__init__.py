"""The tables. A change here needs a migration, and a test holds the two together."""

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.columns import DealNumber, Moment, Moves, metadata, one_of, player_id_column
from bot.store.records import Board, Controls, Deck, Display, Outcome
from bot.store.schema import challenges, servers, shared
from solitaire.solver import Difficulty

__all__ = ["challenges", "metadata", "servers", "shared"]
"""Take `metadata` from here, where it has the tables of those modules too."""

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("autoplay", sa.Boolean, nullable=False),
    sa.Column("deck", one_of(Deck), nullable=False),
    sa.Column("display", one_of(Display), nullable=False),
    sa.Column("named", sa.Boolean, nullable=False),
    sa.Column("streak", sa.Integer, nullable=False),
    sa.Column("streak_day", sa.Date),
    sa.Column("best_streak", sa.Integer, nullable=False),
    sa.Column("controls", one_of(Controls), nullable=False, server_default=Controls.CARDS.value),
    sa.Column("table_id", sa.Text),
    sa.Column("tables_sent", sa.Integer, nullable=False, server_default="0"),
    sa.Column("language", sa.Text),
    sqlite_with_rowid=False,
)
sa.Index("players_by_streak", players.c.streak.desc(), players.c.id, players.c.streak_day)

members = sa.Table(
    "members",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True),
    player_id_column(primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("seen", sa.Date, nullable=False),
    sa.Index("members_by_player", "player_id"),
    sqlite_with_rowid=False,
)

# A keyed hash for each player who has just deleted their data, while older requests may still run.
deletions = sa.Table(
    "deletions",
    metadata,
    sa.Column("mark", sa.Text, primary_key=True),
    sa.Column("asked_at", Moment, nullable=False),
)

# Written out, not bound, so that both databases can see that a query fits a partial index.
IS_DAILY = sa.text("kind = 'daily'")
IS_UNFINISHED_RANKED = sa.text("kind = 'ranked' AND outcome IS NULL")
IS_TODAYS_PUZZLE = sa.text("kind = 'puzzle'")
IS_CHALLENGE = sa.text("challenge_id IS NOT NULL")
IS_UNSHOWN_SHARED = sa.text("unshown AND kind IN ('shared', 'shared-puzzle')")
CLOSES = sa.text("closes_at IS NOT NULL")


def _only_one(name: str, *columns: str, where: sa.TextClause) -> sa.Index:
    return sa.Index(name, *columns, unique=True, sqlite_where=where, postgresql_where=where)


games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    player_id_column(primary_key=False),
    sa.Column("kind", one_of(Kind), nullable=False),
    sa.Column("deal", DealNumber, nullable=False),
    sa.Column("cards_up", sa.Integer, nullable=False),
    sa.Column("day", sa.Date, nullable=False),
    sa.Column("started_at", Moment, nullable=False),
    sa.Column("touched_at", Moment, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("outcome", one_of(Outcome)),
    sa.Column("closes_at", Moment),
    sa.Column("difficulty", one_of(Difficulty)),
    sa.Column("public_channel", sa.BigInteger),
    sa.Column("first", sa.Boolean, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("unshown", sa.Boolean, nullable=False),
    sa.Column("history", Moves, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False, server_default="0"),
    sa.Column("par", sa.Integer),
    sa.Column("source_id", sa.Text),
    sa.Column("challenge_id", sa.Text),
    sa.Column("moved_after", sa.Integer),
    sa.Column("hinted", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("plan", Moves),
    sa.Column("late_for", sa.Date),
    sa.Column("try_finished", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("games_by_player", "player_id", "started_at"),
    _only_one("one_unfinished_ranked_game", "player_id", where=IS_UNFINISHED_RANKED),
    _only_one("one_daily_attempt", "day", "player_id", where=IS_DAILY),
    _only_one("one_puzzle_attempt", "day", "player_id", where=IS_TODAYS_PUZZLE),
    _only_one("one_challenge_attempt", "challenge_id", "player_id", where=IS_CHALLENGE),
)
sa.Index(
    "shared_games_to_show",
    games.c.touched_at,
    sqlite_where=IS_UNSHOWN_SHARED,
    postgresql_where=IS_UNSHOWN_SHARED,
)
sa.Index("games_by_last_move", games.c.touched_at, sqlite_where=CLOSES, postgresql_where=CLOSES)

# When each day's games close. Once stored, a time stands even if the time zone is changed.
days = sa.Table(
    "days",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("closes_at", Moment, nullable=False),
)

dailies = sa.Table(
    "dailies",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("deal", DealNumber, nullable=False),
    sa.Column("difficulty", one_of(Difficulty), nullable=False, server_default="easy"),
)

puzzles = sa.Table(
    "puzzles",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("number", DealNumber, nullable=False),
    sa.Column("difficulty", one_of(Difficulty), nullable=False),
    sa.Column("par", sa.Integer, nullable=False),
)

# A keyed hash for each open attempt of someone who then deleted their data.
spent_attempts = sa.Table(
    "spent_attempts",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("mark", sa.Text, primary_key=True),
)

secrets = sa.Table(
    "secrets",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

# Running sums, written in the same transaction as the move that earns them.
scores = sa.Table(
    "scores",
    metadata,
    player_id_column(primary_key=True),
    sa.Column("board", one_of(Board), primary_key=True),
    sa.Column("span", sa.Text, primary_key=True),
    sa.Column("score", sa.BigInteger, nullable=False),
    sa.Column("moves", sa.Integer, nullable=False),
    # A board's rows lie together, so that a large server's members are found in a few pages.
    sa.PrimaryKeyConstraint("board", "span", "player_id"),
    sa.Index("scores_by_player", "player_id"),
    sqlite_with_rowid=False,
)
sa.Index(
    "scores_by_place",
    scores.c.board,
    scores.c.span,
    scores.c.score.desc(),
    scores.c.moves,
    scores.c.player_id,
)

# Unplayed games of the first release, which gave points for the deal's own safe cards at once.
credited_openings = sa.Table(
    "credited_openings",
    metadata,
    sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
)
