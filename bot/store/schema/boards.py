"""The leaderboards."""

import sqlalchemy as sa

from bot.store.records import Board
from bot.store.schema.columns import metadata, one_of, player_id_column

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
