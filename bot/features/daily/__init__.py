"""Each day's deal and puzzle: choosing them, one attempt at each, and catching up."""
