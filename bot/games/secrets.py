"""Makes secret numbers, and marks that stand for a player without naming them."""

import hmac
import secrets

from solitaire.deals import LAST_DEAL


def keyed_hash(secret: str, text: str) -> str:
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()


def random_number() -> int:
    """Return the number of a deal or a puzzle that nobody can guess."""
    return secrets.randbelow(LAST_DEAL) + 1


def secret_numbers(seed: str, purpose: str, count: int) -> list[int]:
    """Numbers of deals or puzzles that only the holders of the seed can work out."""
    hashes = (keyed_hash(seed, f"{purpose} {index}") for index in range(count))
    return [int(digest, 16) % LAST_DEAL + 1 for digest in hashes]
