"""Games recorded for this project from PySolFC 3.6.1, which implements the same rules.

One JSON object a line. The first stock card is already on the waste, and nothing is automatic.

- `deals`: `columns` (buried card first), `waste` and `stock` (next draw first).
- `walks`, of random play, and `wins`: each of `steps` has the `legal` moves and the `move` made,
  and `final` is the position at the end.
"""

import json
from pathlib import Path


def reference(name):
    """The records of `deals`, `walks` or `wins`."""
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]
