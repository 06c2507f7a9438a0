"""The Discord bot. It is an application, and none of its names is promised."""
