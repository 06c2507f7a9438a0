"""Today's puzzle, the puzzles of earlier days, and practice puzzles."""
