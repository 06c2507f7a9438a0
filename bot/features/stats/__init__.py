"""A player's calendar, figures and history."""
