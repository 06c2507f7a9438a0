"""Whether a review opens where it should, and how long reviews take.

All times are CPU time. None of these deals was used for tuning.

python -m bench.reviews [PART ...]
"""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import count, islice

from bench.solver import run_parts, spread, timed
from solitaire.deals import deal
from solitaire.moves import Move
from solitaire.position import Position
from solitaire.solver import Budget, Difficulty, Verdict, find_deal, play_fair, play_plain, review
from solitaire.solver.moments import assess
from solitaire.solver.search.beam import search
from solitaire.solver.search.budget import Meter
from solitaire.solver.search.proof import Prover

Game = tuple[Position, tuple[Move, ...]]

MODES = {"secret": True, "open": False}
CHECK = Budget(states=50_000)
"""For checking a review's claims. It is several times what the review itself may spend on one."""


def moments(games: int = 200) -> None:
    losses = list(islice(plain_losses(count(1)), games))
    for name, secret in MODES.items():
        runs = [timed(partial(assess, secret=secret), *game) for game in losses]
        keys = [(game, it.key_moment) for game, (it, _) in zip(losses, runs, strict=True)]
        opened = [start.after_all(moves[: key.move - 1]) for (start, moves), key in keys if key]
        some = sum(bool(found.moments) for found, _ in runs)
        print(f"{games} losses of the plain player, {name}: {some} have a moment (target 90%)")
        print(
            f"  {len(opened)} open on one, and {some - len(opened)} have only moments flagged gone"
        )
        print(f"  {sum(map(proven_lost, opened))} open on a provably lost position (target 5)")
        print(f"  {spread([took for _, took in runs])} (target: 95% within 1 s)", flush=True)


def easy(games: int = 40) -> None:
    numbers = (number for number in count(1) if find_deal([number], Difficulty.EASY))
    losses = list(islice(plain_losses(numbers), games))
    for name, secret in MODES.items():
        keys = [(game, assess(*game, secret=secret).key_moment) for game in losses]
        wins = [
            solver_wins(opening.after_all((*moves[: key.move - 1], *key.better)))
            for (opening, moves), key in keys
            if key
        ]
        print(f"{games} losses on easy deals, {name}: {len(wins)} open on a moment")
        print(f"  the solver wins after its better moves in {sum(wins)} (target 90%)", flush=True)


def own(games: int = 50) -> None:
    played = [(opening, play_fair(opening).moves) for opening in map(deal, range(1, games + 1))]
    for name, secret in MODES.items():
        faulted = sum(bool(assess(*game, secret=secret).moments) for game in played)
        print(f"The fair player's games 1 to {games}, {name}: {faulted} have a moment (target 5%)")


def hindsight(games: int = 30) -> None:
    runs = [timed(review, *game) for game in islice(plain_losses(count(1)), games)]
    wins = [found for found, _ in runs if found.winnable_after is not None]
    fatal = sum(found.lost_by == found.winnable_after + 1 for found in wins)
    print(f"Hindsight on {games} losses: a win in {len(wins)}, and the fatal move in {fatal}")
    print(f"  {spread([took for _, took in runs])} (target: median within 5 s)")


@cache
def proven_lost(position: Position) -> bool:
    return Prover(Meter(CHECK)).prove(position)[0] == Verdict.LOST


@cache
def solver_wins(position: Position) -> bool:
    return search(position, Meter(CHECK))[0] == Verdict.WON


def plain_losses(numbers: Iterable[int]) -> Iterator[Game]:
    for number in numbers:
        game = play_plain(opening := deal(number), number)
        if game.verdict != Verdict.WON:
            yield opening, game.moves


PARTS = {"moments": moments, "easy": easy, "own": own, "hindsight": hindsight}

if __name__ == "__main__":
    run_parts("Measure the reviews.", PARTS)
