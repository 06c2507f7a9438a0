"""Writes the lists of graded deals and puzzles, and prints the CPU time of each find.

python -m tools.graded COUNT            lengthen every list to at least COUNT
python -m tools.graded COUNT --afresh   the same, starting from empty lists

It saves after each find, so it can be stopped and run again. The lists come out the same.
"""

import argparse
import textwrap
import time
from collections import Counter
from itertools import count
from pathlib import Path

from solitaire import graded
from solitaire.solver import Difficulty, find_deal, find_puzzle
from solitaire.solver.difficulty import fair_player_wins, solver_wins

PACKAGE = Path(__file__).parent.parent / "solitaire"
MODULE = '''\
"""{summary} Written by `python -m tools.graded`."""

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
        started = time.process_time()
        lists.add(*shortest)
        took = time.process_time() - started
        lists.save()
        for name, now in lists.lengths().items():
            if now > lengths[name]:
                seconds[name] += took
                mean = seconds[name] / (now - before[name])
                print(f"{' '.join(name)}s: {now}, at {mean:.2f} s each", flush=True)


def main():
    parser = argparse.ArgumentParser(description="List graded deals and puzzles.")
    parser.add_argument("count", type=int, help="lengthen every list to this")
    parser.add_argument("--afresh", action="store_true", help="start from empty lists")
    arguments = parser.parse_args()
    write(arguments.count, arguments.afresh)


if __name__ == "__main__":
    main()
