"""Discord's plumbing: the client, and the way from an interaction to its answer."""
