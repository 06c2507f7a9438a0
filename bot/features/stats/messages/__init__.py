"""The messages of `/stats`."""
