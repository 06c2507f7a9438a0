"""The `forty-thieves` command."""
