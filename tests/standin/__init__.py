"""Discord on loopback, for testing and measuring the bot as a process of its own."""
