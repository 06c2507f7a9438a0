"""Pictures of the game, drawn with Pillow."""
