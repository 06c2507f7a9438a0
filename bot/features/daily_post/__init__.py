"""One post a day in a server."""
