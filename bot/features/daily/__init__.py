"""Today's game, and the one attempt that each player has at each of the day's games."""
