"""How often a review finds a moment, what following it gains, and how long reviews take.

All times are CPU time. None of these deals was used for tuning.

python -m bench.reviews [PART ...]
"""

import random
import statistics
from collections.abc import Iterator
from itertools import count, islice

from bench.solver import run_parts, spread, timed
from solitaire.deals import deal
from solitaire.moves import Move
from solitaire.plays import single_moves
from solitaire.position import Position
from solitaire.solver import Verdict, play_fair, review
from solitaire.solver.fair import FairPlayer
from solitaire.solver.moments import Moment, assess
from solitaire.solver.plain import play_plain

Game = tuple[Position, tuple[Move, ...]]

SHUFFLES = 4
PLAYER_WIDTH = 100
"""A quarter of the fair player's own, which would take four times as long."""


def moments(games: int = 200) -> None:
    gains, times = [], []
    for opening, moves in islice(plain_losses(), games):
        found, took = timed(assess, opening, moves)
        times.append(took)
        if found.moments:
            top = found.moments[0]
            gains.append(gain(opening.after_all(moves[: top.move - 1]), top))
    error = statistics.stdev(gains) / len(gains) ** 0.5
    print(f"Moments in {games} losses of the plain player: {len(gains)} have one (target 90%)")
    print(f"  the top one gains {statistics.mean(gains):.1f} ± {error:.1f} cards (target 10)")
    print(f"  {spread(times)} (target: 95% within 1 s)")


def gain(position: Position, moment: Moment) -> float:
    """How many more cards go up after the better moves than after the play that was made."""
    chance, gains = random.Random(str(position)), []
    played = single_moves(position.layout, moment.played)
    for _ in range(SHUFFLES if position.stock else 1):
        start = position._replace(stock=tuple(chance.sample(position.stock, len(position.stock))))
        better, worse = (
            FairPlayer(width=PLAYER_WIDTH).play(start.after_all(moves)).cards_up
            for moves in (moment.better, played)
        )
        gains.append(better - worse)
    return statistics.mean(gains)


def own(games: int = 100) -> None:
    openings = map(deal, range(1, games + 1))
    runs = [timed(assess, opening, play_fair(opening).moves) for opening in openings]
    faulted = sum(bool(found.moments) for found, _ in runs)
    print(f"The fair player's own games 1 to {games}: {faulted} have a moment (target 5% at most)")
    print(f"  {spread([took for _, took in runs])}")


def hindsight(games: int = 8) -> None:
    runs = [timed(review, *game) for game in islice(plain_losses(), games)]
    print(f"Hindsight on {games} losses of the plain player: {spread([took for _, took in runs])}")
    print("  (winnable after, lost by):", [(it.winnable_after, it.lost_by) for it, _ in runs])


def plain_losses() -> Iterator[Game]:
    for number in count(1):
        game = play_plain(opening := deal(number), number)
        if game.verdict != Verdict.WON:
            yield opening, game.moves


PARTS = {"moments": moments, "own": own, "hindsight": hindsight}

if __name__ == "__main__":
    run_parts("Measure the reviews.", PARTS)
