"""What the store keeps, as plain values."""

from bot.kinds import Kind
from bot.store.records.boards import Board
from bot.store.records.games import Game, Outcome
from bot.store.records.players import (
    Controls,
    Deck,
    Display,
    Membership,
    Player,
    Preferences,
    Streak,
)
from bot.store.records.posts import Announcement, Post

__all__ = [
    "Announcement",
    "Board",
    "Controls",
    "Deck",
    "Display",
    "Game",
    "Kind",
    "Membership",
    "Outcome",
    "Player",
    "Post",
    "Preferences",
    "Streak",
]
