"""How gentle the gentle deals are, and the CPU time that finding one takes.

python -m bench.graded
"""

import random
import statistics

from bench.brief import miss_target, size
from bench.solver import spread, timed
from solitaire import graded
from solitaire.deals import LAST_DEAL, deal
from solitaire.solver import Difficulty, find_deal
from solitaire.solver.difficulty import seeds
from solitaire.solver.plain import plain_wins

CANDIDATES = size(20_000, 1_500)
"""As many as a gentle daily is chosen from."""
FRESH_TRIES = slice(500, size(700, 502))
TARGET = 0.2


def report_wins(name, numbers):
    """Print how often the plain player wins these deals, and return its worst share."""
    shares = [
        statistics.fmean(plain_wins(deal(number), seeds(number)[FRESH_TRIES])) for number in numbers
    ]
    mean = statistics.mean(shares)
    print(f"{name}: the plain player wins {mean:.1%} of fresh tries, at worst {min(shares):.1%}")
    return min(shares)


def main():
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
    listed = graded.deals(Difficulty.GENTLE)
    worst = min(report_wins("Those", found), report_wins(f"The {len(listed)} listed", listed))
    if worst < TARGET:
        miss_target(f"The target is {TARGET:.0%} at every deal.")


if __name__ == "__main__":
    main()
