"""The tables. A change here needs a migration, and a test holds the two together."""

from bot.store.schema.boards import credited_openings, scores
from bot.store.schema.challenges import challenge_results, challenges
from bot.store.schema.columns import DealNumber, Moment, Moves, metadata
from bot.store.schema.daily_posts import CLOSES, announcements, post_checks, posts, servers
from bot.store.schema.people import deletions, members, players
from bot.store.schema.play import (
    IS_CHALLENGE,
    IS_DAILY,
    IS_TODAYS_PUZZLE,
    IS_UNFINISHED_RANKED,
    dailies,
    days,
    games,
    puzzles,
    secrets,
    spent_attempts,
)

__all__ = [
    "CLOSES",
    "IS_CHALLENGE",
    "IS_DAILY",
    "IS_TODAYS_PUZZLE",
    "IS_UNFINISHED_RANKED",
    "DealNumber",
    "Moment",
    "Moves",
    "announcements",
    "challenge_results",
    "challenges",
    "credited_openings",
    "dailies",
    "days",
    "deletions",
    "games",
    "members",
    "metadata",
    "players",
    "post_checks",
    "posts",
    "puzzles",
    "scores",
    "secrets",
    "servers",
    "spent_attempts",
]
