"""A player's settings and data."""
