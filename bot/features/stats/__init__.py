"""A player's record and history."""
