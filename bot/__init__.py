"""The Discord bot: its store, use cases, chat and entry points."""
