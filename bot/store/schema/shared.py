"""The tables of shared games.

A shared game belongs to no person. Its owner is a row of `players` with a negative id, no name and
the default settings, so it is loaded and saved like any other game.
"""

import sqlalchemy as sa

from bot.store.columns import Moment, metadata


def _game_id() -> sa.Column[str]:
    owner = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column("game_id", sa.Text, owner, primary_key=True)


def _person(name: str) -> sa.Column[int]:
    """It is emptied when they delete their data, and the game goes on."""
    return sa.Column(name, sa.BigInteger, sa.ForeignKey("players.id", ondelete="SET NULL"))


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
    sa.Column("refusals", sa.Integer, nullable=False),
    sa.Column("retry_at", Moment),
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
