"""The screens of a review, of Hindsight, of a line to step through and of a shared result."""
