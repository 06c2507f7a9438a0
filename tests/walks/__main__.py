"""`python -m tests.walks de` prints every screen in a language, for someone to read."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.languages import LANGUAGES
from tests.support.browser import chromium, measure_rows
from tests.support.languages import texts_in
from tests.walks import AREAS, rows_of_buttons, sent_on_a_walk


def main(code):
    with TemporaryDirectory() as folder:
        walks = [sent_on_a_walk(area, LANGUAGES[code], Path(folder)) for area in AREAS]
        sent = [payload for walk in walks for payload in asyncio.run(walk)]
    seen = set()
    for payload in sent:
        if new := [it for it in dict.fromkeys(texts_in(payload)) if it not in seen]:
            print(*new, "", sep="\n")
            seen.update(new)
    with chromium() as browser:
        rows = measure_rows(browser, rows_of_buttons(sent))
    spare = {" | ".join(it.get("label", "") for it in row.buttons): row.spare for row in rows}
    for labels, pixels in spare.items():
        if pixels < 0:
            print(f"Too wide by {-pixels:.0f} pixels: {labels}")


if __name__ == "__main__":
    main(*sys.argv[1:])
