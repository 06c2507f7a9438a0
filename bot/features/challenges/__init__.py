"""The same secret cards for two players, or for all who see the card."""
