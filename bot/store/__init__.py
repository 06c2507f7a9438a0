"""Tables and queries: the only part of the bot that speaks SQL."""
