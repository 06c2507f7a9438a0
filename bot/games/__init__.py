"""What all kinds of game share: loading, moving, saving, scoring, and the view without secrets."""
