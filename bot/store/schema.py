"""The tables. A change here needs a migration, and a test holds the two together."""

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.columns import DealNumber, Moment, Moves, one_of, player_id_column
from bot.store.records.challenges import Ending
from bot.store.records.games import Board, Cards, Controls, Deck, Display, Level, Outcome
from bot.store.records.jobs import Work
from solitaire.solver import Difficulty

metadata = sa.MetaData(
    naming_convention={"pk": "pk_%(table_name)s", "fk": "fk_%(table_name)s_%(column_0_name)s"}
)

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
    sa.Column("language", sa.Text),
    sa.Column("level", one_of(Level), nullable=False, server_default=Level.RANDOM.value),
    sa.Column("knows_odds", sa.Boolean, nullable=False, server_default=sa.false()),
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
    sa.Column("history", Moves, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False, server_default="0"),
    sa.Column("par", sa.Integer),
    sa.Column("source_id", sa.Text),
    sa.Column("challenge_id", sa.Text),
    sa.Column("hinted", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("plan", Moves),
    sa.Column("late_for", sa.Date),
    sa.Column("last_try", Moves),
    sa.Index("games_by_player", "player_id", "started_at"),
    _only_one("one_unfinished_ranked_game", "player_id", where=IS_UNFINISHED_RANKED),
    _only_one("one_daily_attempt", "day", "player_id", where=IS_DAILY),
    _only_one("one_puzzle_attempt", "day", "player_id", where=IS_TODAYS_PUZZLE),
    _only_one("one_challenge_attempt", "challenge_id", "player_id", where=IS_CHALLENGE),
)
sa.Index("games_by_last_move", games.c.touched_at, sqlite_where=CLOSES, postgresql_where=CLOSES)

# When each day's games close. Once stored, a time stands even if the time zone is changed.
days = sa.Table(
    "days",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("closes_at", Moment, nullable=False),
)

# The days on which the bot served. One whose play a restore may have lost counts as a day down.
served_days = sa.Table(
    "served_days",
    metadata,
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("lost", sa.Boolean, nullable=False),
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

challenges = sa.Table(
    "challenges",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("kind", one_of(Kind), nullable=False),
    # Not foreign keys: a rival may never have played, and a challenge outlives either's data.
    sa.Column("maker_id", sa.BigInteger),
    sa.Column("rival_id", sa.BigInteger),
    sa.Column("named", sa.Boolean, nullable=False),
    sa.Column("closes_at", Moment, nullable=False),
    sa.Column("server_id", sa.BigInteger),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("rematch_of", sa.Text),
    sa.Column("number", DealNumber),
    sa.Column("par", sa.Integer),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("posting_since", Moment),
    sa.Column("difficulty", one_of(Difficulty), nullable=False, server_default="easy"),
    sa.Column("minutes", sa.Integer, nullable=False, server_default="2880"),
    sa.Column("ending", one_of(Ending)),
    sa.Column("to_announce", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("reply_id", sa.BigInteger),
    sa.Column("language", sa.Text, nullable=False, server_default="en"),
    sa.Index("challenges_by_maker", "maker_id", "closes_at"),
    sa.Index("challenges_by_rival", "rival_id"),
    sa.Index("one_rematch", "rematch_of", unique=True),
)

# Written in the same transaction as the move, so that a card needs no game replayed.
challenge_results = sa.Table(
    "challenge_results",
    metadata,
    sa.Column("game_id", sa.Text, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("score", sa.Integer, nullable=False),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("moves", sa.Integer, nullable=False),
)

# These numbers are secret. A row is deleted in the transaction that gives it to a game.
spare_cards = sa.Table(
    "spare_cards",
    metadata,
    sa.Column("kind", one_of(Cards), primary_key=True),
    sa.Column("number", DealNumber, primary_key=True),
    sa.Column("difficulty", one_of(Difficulty), nullable=False),
    sa.Column("par", sa.Integer),
)

announcements = sa.Table(
    "announcements",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("hour", sa.Integer, nullable=False),
    sa.Column("role_id", sa.BigInteger),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("crowned", sa.Date),
    sa.Column("off", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("refused_on", sa.Date),
)

posts = sa.Table(
    "posts",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("first_tried_at", Moment, nullable=False),
    sa.Column("crowns", sa.Date),
    sa.Column("message_id", sa.BigInteger),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("role_id", sa.BigInteger),
    sa.Column("role_unusable", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("with_puzzle", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("two_crowns", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Index("posts_by_day", "day"),
)

# Those that have the bot as a member. Where people only use it by a user install, there is no row.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    # Unknown for a server that the first release posted in, until the bot is seen there.
    sa.Column("bot_id", sa.BigInteger),
    sa.Column("language", sa.Text),
)

# The days on which any of a server's members played, which make its streak. They name nobody.
server_days = sa.Table(
    "server_days",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True),
    sa.Column("day", sa.Date, primary_key=True),
    sqlite_with_rowid=False,
)

champion_roles = sa.Table(
    "champion_roles",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("role_id", sa.BigInteger, nullable=False),
    sa.Column("permissions", sa.BigInteger, nullable=False),
    sa.Column("chosen_by", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
    sa.Column("given_for", sa.Date),
    sa.Column("refused", sa.Boolean, nullable=False),
    sa.Column("champion_left", sa.Date),
    sa.Index("champion_roles_by_manager", "chosen_by"),
)

# Those to whom the bot gave a role. A row outlasts its player until the role has been taken back.
role_holders = sa.Table(
    "role_holders",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True),
    sa.Column("user_id", sa.BigInteger, primary_key=True),
    sa.Column("role_id", sa.BigInteger, primary_key=True),
    sa.Index("role_holders_by_user", "user_id"),
)

# The mark is a keyed hash of the server and the user, so it can stay when they delete their data.
# `player_id` is filled in again when they next use the bot in that server.
exclusions = sa.Table(
    "exclusions",
    metadata,
    sa.Column("server_id", sa.BigInteger, primary_key=True),
    sa.Column("mark", sa.Text, primary_key=True),
    sa.Column("player_id", sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL")),
    sa.Index("exclusions_by_player", "player_id"),
)


def _game_id() -> sa.Column[str]:
    owner = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", sa.Text, owner, primary_key=True)


def _person(name: str) -> sa.Column[int]:
    """It is emptied when they delete their data, and the game goes on."""
    return sa.Column(name, sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL"))


# A shared game belongs to no person. Its owner is a row of `players` with a negative id, no name
# and the default settings, so it is loaded and saved like any other game.
shared_tables = sa.Table(
    "shared_tables",
    metadata,
    _game_id(),
    _person("starter_id"),
    sa.Column("server_id", sa.BigInteger),
    sa.Column("channel_id", sa.BigInteger),
    sa.Column("editable", sa.Boolean, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("message_id", sa.BigInteger),
    sa.Index("shared_tables_by_starter", "starter_id"),
    sa.Index("shared_tables_by_server", "server_id"),
)

# Who made each revision of a shared game, and how many of the players' actions it left standing.
shared_changes = sa.Table(
    "shared_changes",
    metadata,
    _game_id(),
    sa.Column("revision", sa.Integer, primary_key=True),
    _person("player_id"),
    sa.Column("actions", sa.Integer, nullable=False),
    sa.Index("shared_changes_by_player", "player_id"),
    sqlite_with_rowid=False,
)

# What the scheduler has to do. A job begins once both `due_at` and `not_before` have passed.
jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("work", one_of(Work), primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("server_id", sa.BigInteger, nullable=False),
    sa.Column("channel_id", sa.BigInteger, nullable=False),
    sa.Column("due_at", Moment, nullable=False),
    # The end of a claim, a rest or a back-off, which no mark cuts short.
    sa.Column("not_before", Moment),
    # A mark clears it, and so tells whoever is doing the job that it must be done again.
    sa.Column("claimed_at", Moment),
    sa.Column("tries", sa.Integer, nullable=False, server_default="0"),
    sa.Index("jobs_by_time", "work", "due_at"),
    sa.Index("jobs_by_channel", "channel_id"),
)
