"""The servers that have added the bot, and what their managers can set."""
