"""Tune the weights of the solver or of the fair player, by an evolution strategy.

    python -m tools.tune fair --minutes 60 --write

Each step shifts every weight that isn't zero up or down at random, plays one deal with those
shifts and one with their opposites, and moves a little towards whichever did better.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from solitaire.cards import ALL_CARDS
from solitaire.deals import LAST_DEAL, deal
from solitaire.position import Position
from solitaire.solver import Budget
from solitaire.solver.fair import FairPlayer
from solitaire.solver.search import weights
from solitaire.solver.search.beam import beam_search
from solitaire.solver.search.budget import Meter
from solitaire.solver.search.evaluation import Weights

FIRST_TUNING_DEAL = 1_000_000
"""The benchmarks use only deals below this."""

WIN_BONUS = 30
RATE = 0.00005
"""The part of a shift that is kept, for each card by which it beat its opposite."""
MOST_STEPS_PER_DEAL = 10

SHIFT = 35
SHIFTS = {"buried": 10, "waste_buried": 10, "empty_columns": 80}
"""Costs that are paid many times over are shifted less, and the largest costs more."""

Player = Callable[[Position, Weights], int]
"""Plays a deal, and says how many cards went up."""

PLAYERS: dict[str, Player] = {
    "solver": lambda opening, tried: beam_search(opening, tried, 48, Meter(Budget())).cards_up,
    "fair": lambda opening, tried: FairPlayer(tried, width=100).play(opening).cards_up,
}

HEADER = '''"""The weights of the evaluation. `python -m tools.tune` rewrites this file."""

from solitaire.solver.search.evaluation import Weights

# fmt: off
'''
TRAIT_HEADINGS = "always late rank king near wait1 wait2 twin child parent"


def tuned(start: Weights, play: Player, chance: random.Random) -> Iterator[Weights]:
    """The weights after each step, without end."""
    mean = [float(weight) for _, row in rows(start) for weight in row]
    sizes = [SHIFTS.get(name, SHIFT) * bool(weight) for name, row in rows(start) for weight in row]
    while True:
        opening = deal(chance.randrange(FIRST_TUNING_DEAL, LAST_DEAL))
        steps, allowed = 0, 1
        while steps < min(allowed, MOST_STEPS_PER_DEAL):
            shifts = [chance.choice((-size, size)) for size in sizes]
            plus, minus = (play(opening, like(start, moved(mean, shifts, by))) for by in (1, -1))
            mean = moved(mean, shifts, RATE * (score(plus) - score(minus)))
            steps += 1
            # Most deals are lost or won whatever the weights. Stay with one that hangs on them.
            if (plus == ALL_CARDS) != (minus == ALL_CARDS):
                allowed += 3
            yield like(start, mean)


def score(cards_up: int) -> int:
    return cards_up + WIN_BONUS * (cards_up == ALL_CARDS)


def moved(mean: list[float], shifts: list[int], by: float) -> list[float]:
    return [weight + by * shift for weight, shift in zip(mean, shifts, strict=True)]


def rows(table: Weights) -> list[tuple[str, tuple[int, ...]]]:
    return [*table.cards.items(), *(("empty_columns", row) for row in table.empty_columns)]


def like(model: Weights, values: list[float]) -> Weights:
    """The values, rounded and set out in rows as the model's are."""
    rest = map(round, values)
    cards = {name: tuple(next(rest) for _ in row) for name, row in model.cards.items()}
    return Weights(cards, tuple((next(rest), next(rest)) for _ in model.empty_columns))


def source(tables: dict[str, Weights]) -> str:
    """The text of weights.py."""
    blocks = []
    for player, table in tables.items():
        headings = " ".join(f"{trait:>6}" for trait in TRAIT_HEADINGS.split())
        lines = [f"{player.upper()} = Weights(", "    cards={", f"        #{'':20}{headings}"]
        for name, row in table.cards.items():
            label = f'"{name}":'
            lines.append(f"        {label:20}({','.join(f'{weight:6}' for weight in row)}),")
        lines += ["    },", f"    empty_columns={table.empty_columns},", ")", ""]
        blocks.append("\n".join(lines))
    return HEADER + "\n".join(blocks)


def main() -> None:
    parser = argparse.ArgumentParser(description="Tune weights, starting from the present ones.")
    parser.add_argument("player", choices=PLAYERS)
    parser.add_argument("--minutes", type=float, default=60, help="CPU minutes (default 60)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="rewrite weights.py, not print it")
    options = parser.parse_args()

    tables = {"solver": weights.SOLVER, "fair": weights.FAIR}
    deadline = time.process_time() + 60 * options.minutes
    for step in tuned(tables[options.player], PLAYERS[options.player], random.Random(options.seed)):
        tables[options.player] = step
        if time.process_time() >= deadline:
            break
    if options.write:
        Path(weights.__file__).write_text(source(tables), encoding="utf-8")
    else:
        print(source(tables), end="")


if __name__ == "__main__":
    main()
