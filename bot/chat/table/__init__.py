"""The table as a message: its status, its picture or text, and its controls."""
