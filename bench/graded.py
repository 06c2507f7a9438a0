"""Makes the lists of graded deals and puzzles, and measures gentle deals. Times are CPU time.

python -m bench.graded                          measure how gentle the gentle deals are
python -m bench.graded --write COUNT            lengthen every list to at least COUNT
python -m bench.graded --write COUNT --afresh   the same, starting from empty lists

Writing saves after each find, so it can be stopped and run again. The lists come out the same.
"""

import argparse
import random
import statistics
import sys
import textwrap
from collections import Counter
from itertools import count
from pathlib import Path

from bench.solver import spread, timed
from solitaire import graded
from solitaire.deals import LAST_DEAL, deal
from solitaire.solver import Difficulty, find_deal, find_puzzle
from solitaire.solver.difficulty import fair_player_wins, seeds, solver_wins
from solitaire.solver.plain import plain_wins

CANDIDATES = 20_000
"""As many as a gentle daily is chosen from."""
FRESH_TRIES = slice(500, 700)
TARGET = 0.2

PACKAGE = Path(__file__).parent.parent / "solitaire"
MODULE = '''\
"""{summary} Written by `python -m bench.graded --write`."""

# fmt: off
{lists}
# fmt: on
'''


class Lists:
    """The six lists, while they grow. Each is filled from number 1 upwards."""

    def __init__(self, afresh):
        self.deals = {each: [] if afresh else list(graded.deals(each)) for each in Difficulty}
        self.puzzles = {each: {} if afresh else dict(graded.puzzles(each)) for each in Difficulty}

    def lengths(self):
        deals = {(each, "deal"): len(self.deals[each]) for each in Difficulty}
        return deals | {(each, "puzzle"): len(self.puzzles[each]) for each in Difficulty}

    def add(self, difficulty, game):
        if game == "puzzle":
            found = find_puzzle(numbers_after(self.puzzles[difficulty]), difficulty)
            self.puzzles[difficulty][found.number] = found.par
        elif difficulty == Difficulty.GENTLE:
            listed = self.deals[difficulty]
            listed.append(find_deal(numbers_after(listed), difficulty))
        else:
            self.add_easy_or_hard_deal()

    def add_easy_or_hard_deal(self):
        """One search serves both lists. It passes over the easy deals that the solver misses."""
        easy, hard = self.deals[Difficulty.EASY], self.deals[Difficulty.HARD]
        number = next(filter(solver_wins, numbers_after(easy + hard)))
        (easy if fair_player_wins(number) else hard).append(number)

    def save(self):
        gentle, *others = (deals_source(*each) for each in self.deals.items())
        others += (puzzles_source(*each) for each in self.puzzles.items())
        write_module("gentle.py", "Gentle deals that need no search.", [gentle])
        write_module("graded_lists.py", "The lists behind `solitaire.graded`.", others)


def numbers_after(listed):
    return count(max(listed, default=0) + 1)


def deals_source(difficulty, numbers):
    return f"{difficulty.name}_DEALS = (\n{wrapped(numbers)}\n)"


def puzzles_source(difficulty, pars):
    items = (f"{number}:{par}" for number, par in pars.items())
    return f"{difficulty.name}_PUZZLES = {{\n{wrapped(items)}\n}}"


def wrapped(items):
    text = " ".join(f"{item}," for item in items)
    return textwrap.fill(text, 100, initial_indent="    ", subsequent_indent="    ")


def write_module(name, summary, lists):
    """Replace the file in one step, so that stopping the script can't leave half of it."""
    draft = PACKAGE / f"{name}.new"
    draft.write_text(MODULE.format(summary=summary, lists="\n\n".join(lists)), encoding="utf-8")
    draft.replace(PACKAGE / name)


def write(length, afresh):
    """Add to the shortest list until all are long enough, and print what each find took."""
    lists, seconds = Lists(afresh), Counter()
    before = lists.lengths()
    while min((lengths := lists.lengths()).values()) < length:
        shortest = min(lengths, key=lengths.get)
        _, took = timed(lists.add, *shortest)
        lists.save()
        for name, now in lists.lengths().items():
            if now > lengths[name]:
                seconds[name] += took
                mean = seconds[name] / (now - before[name])
                print(f"{' '.join(name)}s: {now}, at {mean:.2f} s each", flush=True)


def report_wins(name, numbers):
    """Print how often the plain player wins these deals, and return its worst share."""
    shares = [
        statistics.fmean(plain_wins(deal(number), seeds(number)[FRESH_TRIES])) for number in numbers
    ]
    mean = statistics.mean(shares)
    print(f"{name}: the plain player wins {mean:.1%} of fresh tries, at worst {min(shares):.1%}")
    return min(shares)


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
    listed = graded.deals(Difficulty.GENTLE)
    worst = min(report_wins("Those", found), report_wins(f"The {len(listed)} listed", listed))
    if worst < TARGET:
        sys.exit(f"The target is {TARGET:.0%} at every deal.")


def main():
    parser = argparse.ArgumentParser(description="Measure gentle deals, or list graded cards.")
    parser.add_argument("--write", type=int, metavar="COUNT", help="lengthen every list to this")
    parser.add_argument("--afresh", action="store_true", help="write from empty lists")
    arguments = parser.parse_args()
    if arguments.write:
        write(arguments.write, arguments.afresh)
    elif arguments.afresh:
        parser.error("--afresh needs --write.")
    else:
        measure()


if __name__ == "__main__":
    main()
