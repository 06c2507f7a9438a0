"""How the offered puzzles play, and how long they take to find. All times are CPU time.

python -m bench.puzzles [--puzzles COUNT]
"""

import argparse
import random
import statistics

from bench.brief import miss_target, size
from bench.solver import spread, timed
from bench.taps import count_taps
from solitaire.plays import single_moves
from solitaire.puzzles import LAST_PUZZLE, counted_moves, puzzle
from solitaire.shortcuts import settled
from solitaire.solver import Difficulty, Hint, find_puzzle, puzzle_hint
from solitaire.solver.difficulty import seeds
from solitaire.solver.plain import plain_wins
from solitaire.solver.puzzle_solving.short_wins import short_win

CANDIDATES = 2000
FRESH_TRIES = slice(100, 200)
CLOSER_LOOKS = 10
"""How many puzzles of each grade are also played by hints, and searched far harder for par."""
FAR_WIDER = 4000


def measure(difficulty, count):
    """Print a grade's figures, and return the targets that it misses."""
    chance = random.Random(difficulty.value)
    lists = [[chance.randint(1, LAST_PUZZLE) for _ in range(CANDIDATES)] for _ in range(count)]
    found, times = zip(*(timed(find_puzzle, each, difficulty) for each in lists), strict=True)
    tried = [each.index(it.number) + 1 for each, it in zip(lists, found, strict=True)]
    games = [(puzzle(it.number), it.line) for it in found]
    wins = sum(opening.after_all(line).layout.won for opening, line in games)
    taps = [count_taps(*game) for game in games]
    plain = statistics.mean(
        won for it in found for won in plain_wins(puzzle(it.number), seeds(it.number)[FRESH_TRIES])
    )
    print(f"{difficulty}: {wins} of {count} replay to a win")
    print(f"  finding: {spread(times)}")
    print(f"  candidates tried: mean {statistics.mean(tried):.0f}, most {max(tried)}")
    print(f"  par: {extent([it.par for it in found])}; taps: {extent(taps)}")
    print(f"  the plain player wins {plain:.1%} of fresh tries")
    targets = {
        "every one is won": wins == count,
        "a median of 15 to 30 taps": 15 <= statistics.median(taps) <= 30,
        "none over 40 taps": max(taps) <= 40,
        "95% found in 3 s": sum(took <= 3 for took in times) >= 0.95 * count,
        "the plain player wins over half": difficulty != Difficulty.GENTLE or plain > 0.5,
        "the plain player wins under 5%": difficulty != Difficulty.HARD or plain < 0.05,
        "hints win": look_closer(found[:CLOSER_LOOKS]),
    }
    return [f"{difficulty}: {target}" for target, met in targets.items() if not met]


def look_closer(found):
    """Print how hints and par hold up, and return whether hints won every puzzle."""
    times, wins, beaten = [], 0, 0
    for each in found:
        opening = position = puzzle(each.number)
        while isinstance((asked := timed(puzzle_hint, position.layout))[0], Hint):
            hint, took = asked
            times.append(took)
            position = settled(position.after_all(single_moves(position.layout, hint.play)))
        wins += position.layout.won
        beaten += counted_moves(opening, short_win(opening.layout, FAR_WIDER)) < each.par
    print(f"  hints win {wins} of {len(found)}: {spread(times)}")
    print(f"  a search {FAR_WIDER} wide beats par in {beaten} of {len(found)}", flush=True)
    return wins == len(found)


def extent(values):
    return f"{min(values)} to {max(values)}, median {statistics.median(values):g}"


def main():
    parser = argparse.ArgumentParser(description="Measure the puzzles of each grade.")
    parser.add_argument("--puzzles", type=int, default=size(100, 1), metavar="COUNT")
    count = parser.parse_args().puzzles
    if missed := [target for difficulty in Difficulty for target in measure(difficulty, count)]:
        miss_target(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
