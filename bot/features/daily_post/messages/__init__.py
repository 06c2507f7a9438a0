"""The daily post, and what `/announce` says."""
