"""The handlers that start a game, and those that play it."""
