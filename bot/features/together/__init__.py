"""One public table that anyone who sees it may tap."""
