"""Going back in time: what the bot does before it serves a backup."""
