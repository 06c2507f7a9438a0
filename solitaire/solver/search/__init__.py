"""The searches, and the evaluation that guides them."""
