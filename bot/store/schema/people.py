"""Players, and the servers where they play."""

import sqlalchemy as sa

from bot.store.records import Controls, Deck, Display
from bot.store.schema.columns import Moment, metadata, one_of, player_id_column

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
