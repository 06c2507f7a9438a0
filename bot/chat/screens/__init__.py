"""What each command and button does. A screen calls a use case and sends a message."""
