"""The use cases. Each loads what it needs, applies the rules, commits, and returns values."""
