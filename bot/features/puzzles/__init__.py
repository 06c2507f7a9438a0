"""Today's puzzle, practice puzzles and lessons."""
