"""What the store keeps, as plain values."""

from bot.kinds import Kind
from bot.store.records.boards import Board
from bot.store.records.challenges import Challenge, Entrant, Result
from bot.store.records.games import DaysGame, Game, Outcome
from bot.store.records.players import (
    Controls,
    Deck,
    Display,
    Membership,
    Player,
    Preferences,
    Streak,
)
from bot.store.records.posts import Announcement, Post, PostAddress

__all__ = [
    "Announcement",
    "Board",
    "Challenge",
    "Controls",
    "DaysGame",
    "Deck",
    "Display",
    "Entrant",
    "Game",
    "Kind",
    "Membership",
    "Outcome",
    "Player",
    "Post",
    "PostAddress",
    "Preferences",
    "Result",
    "Streak",
]
