"""The parts of the announcer: what a post says, and how it reaches Discord."""
