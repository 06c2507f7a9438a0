"""A challenge's card: its words, how it is posted, and how the bot keeps it up to date."""
