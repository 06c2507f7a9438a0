"""A game as a message: its status, its picture or text, and its controls."""
