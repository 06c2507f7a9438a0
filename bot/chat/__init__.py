"""Commands, controls and messages: the only part of the bot that knows Discord."""
