"""Games, and the deals and puzzles of each day."""

import sqlalchemy as sa

from bot.store.records import Kind, Outcome
from bot.store.schema.columns import DealNumber, Moment, Moves, metadata, one_of, player_id_column
from solitaire.solver import Difficulty

# Written out, not bound, so that both databases can see that a query fits a partial index.
IS_DAILY = sa.text("kind = 'daily'")
IS_UNFINISHED_RANKED = sa.text("kind = 'ranked' AND outcome IS NULL")
IS_TODAYS_PUZZLE = sa.text("kind = 'puzzle'")
IS_CHALLENGE = sa.text("challenge_id IS NOT NULL")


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
    sa.Index("games_by_player", "player_id", "started_at"),
    _only_one("one_unfinished_ranked_game", "player_id", where=IS_UNFINISHED_RANKED),
    _only_one("one_daily_attempt", "day", "player_id", where=IS_DAILY),
    _only_one("one_puzzle_attempt", "day", "player_id", where=IS_TODAYS_PUZZLE),
    _only_one("one_challenge_attempt", "challenge_id", "player_id", where=IS_CHALLENGE),
)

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
