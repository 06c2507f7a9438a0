"""Five tiny games that teach the rules."""
