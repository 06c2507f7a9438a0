"""Challenges, the results of their games, and the cards that wait for new ones."""

import sqlalchemy as sa

from bot.kinds import Kind
from bot.store.columns import DealNumber, Moment, metadata, one_of
from bot.store.records.challenges import Ending
from solitaire.solver import Difficulty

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
    sa.Column("redraw_at", Moment),
    sa.Column("refusals", sa.Integer, nullable=False, server_default="0"),
    sa.Column("posting_since", Moment),
    sa.Column("difficulty", one_of(Difficulty), nullable=False, server_default="easy"),
    sa.Column("minutes", sa.Integer, nullable=False, server_default="2880"),
    sa.Column("ending", one_of(Ending)),
    sa.Column("to_announce", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("reply_id", sa.BigInteger),
    sa.Column("language", sa.Text, nullable=False, server_default="en"),
    sa.Index("challenges_by_maker", "maker_id", "closes_at"),
    sa.Index("challenges_by_rival", "rival_id"),
    sa.Index("challenges_to_redraw", "redraw_at"),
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

# These numbers are secret. A row is deleted in the transaction that gives it to a challenge.
spare_cards = sa.Table(
    "spare_cards",
    metadata,
    sa.Column("kind", one_of(Kind), primary_key=True),
    sa.Column("number", DealNumber, primary_key=True),
    sa.Column("difficulty", one_of(Difficulty), nullable=False),
    sa.Column("par", sa.Integer),
)
