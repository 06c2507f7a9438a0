"""The game of Forty Thieves: cards, deals, rules, notation and a solver. No I/O."""
