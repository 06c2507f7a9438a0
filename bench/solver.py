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
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import groupby
from typing import TypeVar

from bench.brief import size
from solitaire.deals import deal
from solitaire.endings import status
from solitaire.plays import single_moves
from solitaire.position import Position
from solitaire.shortcuts import safe_moves
from solitaire.solver import Budget, Difficulty, Verdict, find_deal, play_fair, solve
from solitaire.solver.hints import hint_play
from tools.tune import FIRST_TUNING_DEAL

T = TypeVar("T")


def solver(deals: int, seconds: float) -> None:
    runs = [timed(solve, opening, Budget(seconds=seconds)) for opening in openings(deals)]
    # Shortening and replaying come after the search, and count against the time too.
    wins = [each for each, took in runs if each.verdict == Verdict.WON and took <= seconds]
    lost = sum(each.verdict == Verdict.LOST for each, _ in runs)
    print(f"Solver, deals 1 to {deals}, {seconds} s each: {len(wins)} won, {lost} proven lost")
    print(f"  median winning line {statistics.median(len(each.moves) for each in wins)} moves")
    print(f"  peak memory so far {peak_mebibytes():.0f} MiB")


def fair(deals: int) -> None:
    endings, cards_up, times = Counter[str](), [], []
    for opening in openings(deals):
        game, took = timed(play_fair, opening)
        endings[status(opening.after_all(game.moves).layout).value] += 1
        cards_up.append(game.cards_up)
        times.append(took)
    print(f"Fair player, deals 1 to {deals}: {dict(endings)}")
    print(f"  mean {statistics.mean(cards_up):.1f} cards up, {statistics.mean(times):.2f} s a game")


def hints(deals: int) -> None:
    """Follow the hints through every easy deal among the first so many."""
    easy = [each for each in openings(deals) if play_fair(each).verdict == Verdict.WON]
    for autoplay in (True, False):
        games = [follow_hints(opening, autoplay=autoplay) for opening in easy]
        won = sum(end.layout.won for end, _ in games)
        repeats = max(
            len(list(same)) for _, given in games for _, same in groupby(it for it, _ in given)
        )
        print(f"Hints, autoplay {autoplay}: won {won} of the {len(easy)} easy deals to {deals}")
        print(f"  {spread([took for _, given in games for _, took in given])}")
        print(f"  the same reason at most {repeats} times running")


def follow_hints(position: Position, *, autoplay: bool) -> tuple[Position, list[tuple[str, float]]]:
    """The position at which the hints end, and each one's reason and time."""
    given = []
    while True:
        position = position.after_all(safe_moves(position.layout) if autoplay else ())
        advice, took = timed(hint_play, position.layout)
        if not advice:
            return position, given
        given.append((advice.reason, took))
        position = position.after_all(single_moves(position.layout, advice.play))


def finding(workers: int) -> None:
    chance = random.Random(0)
    for difficulty in (Difficulty.EASY, Difficulty.HARD):
        lists = (chance.sample(range(1, FIRST_TUNING_DEAL), 400) for _ in range(workers))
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
    "quick": partial(solver, deals=size(200, 7), seconds=1),
    "long": partial(solver, deals=size(100, 2), seconds=size(10, 3)),
    "fair": partial(fair, deals=size(1000, 2)),
    "hints": partial(hints, deals=size(100, 5)),
    "finding": partial(finding, workers=size(40, 1)),
}


def run_parts(description: str, known: Mapping[str, Callable[[], None]]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(known)}")
    parts = parser.parse_args().parts or list(known)
    if unknown := [part for part in parts if part not in known]:
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in parts:
        known[part]()
        sys.stdout.flush()


if __name__ == "__main__":
    run_parts("Measure the solver and the fair player.", PARTS)
