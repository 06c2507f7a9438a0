"""How gentle the gentle deals are, and how long one takes to find. All times are CPU time.

python -m bench.gentle           measure
python -m bench.gentle --write   make the list in solitaire/gentle.py afresh
"""

import argparse
import random
import sys
import textwrap
from itertools import count, islice
from pathlib import Path

from bench.solver import spread, timed
from solitaire.deals import LAST_DEAL, deal
from solitaire.gentle import GENTLE_DEALS
from solitaire.solver import Difficulty, find_deal
from solitaire.solver.difficulty import seeds
from solitaire.solver.plain import plain_wins

CANDIDATES = 20_000
MEASURED = 20
TARGET = 0.2
LISTED = 150
LISTED_SHARE = 0.3

# Grading, listing and measuring each have tries of their own.
SCREENING_TRY = slice(100, 101)
LISTING_TRIES = slice(200, 300)
FRESH_TRIES = slice(300, 400)

LIST_FILE = Path(__file__).parent.parent / "solitaire" / "gentle.py"
LIST_TEXT = '''\
"""Gentle deals that need no search. Written by `python -m bench.gentle --write`."""

# fmt: off
GENTLE_DEALS = (
{numbers}
)
# fmt: on
'''


def share_won(number, tries):
    wins = list(plain_wins(deal(number), seeds(number)[tries]))
    return sum(wins) / len(wins)


def worth_listing(number):
    """Gentle, and not by luck. One try first, as passing over a good deal costs nothing."""
    return (
        share_won(number, SCREENING_TRY)
        and share_won(number, LISTING_TRIES) >= LISTED_SHARE
        and find_deal([number], Difficulty.GENTLE)
    )


def write_list():
    numbers = " ".join(f"{number}," for number in islice(filter(worth_listing, count(1)), LISTED))
    lines = textwrap.fill(numbers, 100, initial_indent="    ", subsequent_indent="    ")
    LIST_FILE.write_text(LIST_TEXT.format(numbers=lines))


def report_wins(name, numbers):
    shares = [share_won(number, FRESH_TRIES) for number in numbers]
    mean = sum(shares) / len(shares)
    print(f"{name}: the plain player wins {mean:.0%} of fresh tries, at worst {min(shares):.0%}")
    return mean


def measure():
    chance = random.Random(0)
    found, times, waited = [], [], 0.0
    for _ in range(CANDIDATES):
        number, took = timed(find_deal, [chance.randint(1, LAST_DEAL)], Difficulty.GENTLE)
        waited += took
        if number:
            found.append(number)
            times.append(waited)
            waited = 0.0
    print(f"Of {CANDIDATES:,} deals, {len(found)} are gentle; all took {sum(times) + waited:.0f} s")
    print(f"  from one to the next: {spread(times)}")
    means = [
        report_wins(f"The first {MEASURED}", found[:MEASURED]),
        report_wins(f"All {len(found)}", found),
        report_wins(f"The {len(GENTLE_DEALS)} listed deals", GENTLE_DEALS),
    ]
    if min(means) < TARGET:
        sys.exit(f"The target is {TARGET:.0%}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure gentle deals, or list some.")
    parser.add_argument("--write", action="store_true", help="rewrite solitaire/gentle.py")
    if parser.parse_args().write:
        write_list()
    else:
        measure()
