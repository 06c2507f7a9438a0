"""The servers that have added the bot."""
