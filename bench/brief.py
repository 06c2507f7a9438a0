"""A brief run, as in CI, shows that a benchmark still works. Its figures mean nothing."""

import os
import sys

BRIEF = bool(os.environ.get("BENCH_BRIEF"))


def size(full, brief):
    return brief if BRIEF else full


def miss_target(message):
    """Fail a full run. A brief one is too small to judge."""
    if not BRIEF:
        sys.exit(message)
