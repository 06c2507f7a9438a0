"""`/puzzle`, and practice puzzles."""
