"""Games recorded from PySolFC, read from ../shared/reference where that folder exists."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def reference(name):
    """The records of `deals`, `walks` or `wins`. Skips the calling test if they are absent."""
    path = SHARED / "reference" / f"{name}.jsonl"
    if not path.exists():
        pytest.skip(f"the reference games are not at {path}")
    return [json.loads(line) for line in path.read_text().splitlines()]
