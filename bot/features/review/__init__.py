"""Looking back on a finished game, and showing it to others."""
