"""How strong and how quick the solver and the fair player are. All times are CPU time.

python -m bench.solver [PART ...]
"""

import argparse
import math
import random
import resource
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from bench.tune import FIRST_TUNING_DEAL
from solitaire.deals import deal
from solitaire.endings import status
from solitaire.position import Position
from solitaire.solver import Budget, Difficulty, Verdict, find_deal, hint, play_fair, review, solve

T = TypeVar("T")


def solver(deals: int, seconds: float) -> None:
    runs = [timed(solve, opening, Budget(seconds=seconds)) for opening in openings(deals)]
    # Shortening and replaying come after the search, and count against the time too.
    wins = [each for each, took in runs if each.verdict == Verdict.WON and took <= seconds]
    lost = sum(each.verdict == Verdict.LOST for each, _ in runs)
    print(f"Solver, deals 1 to {deals}, {seconds} s each: {len(wins)} won, {lost} proven lost")
    print(f"  median winning line {statistics.median(len(each.moves) for each in wins)} moves")
    print(f"  peak memory so far {peak_mebibytes():.0f} MiB")


def fair(deals: int = 1000) -> None:
    endings, cards_up, times = Counter[str](), [], []
    for opening in openings(deals):
        game, took = timed(play_fair, opening)
        endings[status(opening.after_all(game.moves).layout).value] += 1
        cards_up.append(game.cards_up)
        times.append(took)
    print(f"Fair player, deals 1 to {deals}: {dict(endings)}")
    print(f"  mean {statistics.mean(cards_up):.1f} cards up, {statistics.mean(times):.2f} s a game")


def hints(deals: int = 20) -> None:
    times = []
    for position in openings(deals):
        while True:
            advice, took = timed(hint, position.layout)
            times.append(took)
            if not advice:
                break
            position = position.after(advice.move)
    print(f"Hints, all through deals 1 to {deals}: {spread(times)}")


def reviews(deals: int = 20) -> None:
    runs = [timed(review, opening, play_fair(opening).moves) for opening in openings(deals)]
    print(f"Reviews of the fair player's games 1 to {deals}: {spread([took for _, took in runs])}")
    print("  (winnable after, lost by):", [(it.winnable_after, it.lost_by) for it, _ in runs])


def finding(searches: int = 40) -> None:
    chance = random.Random(0)
    for difficulty in Difficulty:
        lists = (chance.sample(range(1, FIRST_TUNING_DEAL), 400) for _ in range(searches))
        runs = [timed(find_deal, candidates, difficulty) for candidates in lists]
        found = sum(number is not None for number, _ in runs)
        print(f"Finding deals, {difficulty}: {found} found, {spread([took for _, took in runs])}")


def openings(deals: int) -> Iterable[Position]:
    return map(deal, range(1, deals + 1))


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    started = time.process_time()
    return work(*arguments), time.process_time() - started


def spread(times: list[float]) -> str:
    high = sorted(times)[math.ceil(0.95 * len(times)) - 1]
    middle = statistics.median(times)
    return f"{len(times)} runs, median {middle:.3f} s, 95% {high:.3f} s, most {max(times):.3f} s"


def peak_mebibytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


PARTS = {
    "quick": partial(solver, deals=200, seconds=1),
    "long": partial(solver, deals=100, seconds=10),
    "fair": fair,
    "hints": hints,
    "reviews": reviews,
    "finding": finding,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the solver and the fair player.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := [part for part in parts if part not in PARTS]:
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in parts:
        PARTS[part]()
        sys.stdout.flush()


if __name__ == "__main__":
    main()
