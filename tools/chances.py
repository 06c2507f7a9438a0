"""Fits the curves behind `win_chance` to the fair player's games, and rewrites curves.py.

    python -m tools.chances games.txt --games 2400

The games are added to the file as they are played, so stopping or fitting again loses none.
"""

import argparse
import math
import statistics
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from solitaire.deals import deal
from solitaire.layout import Layout
from solitaire.moves import Move, read_moves, write_moves
from solitaire.position import Position
from solitaire.solver import curves, play_fair
from solitaire.solver.chance import best_cost
from tools.tune import FIRST_TUNING_DEAL

Game = tuple[Position, Sequence[Move]]
Curve = tuple[int, int]

NEWTON_STEPS = 15
CURVES_IN_A_LINE = 4
HEADER = '''\
"""The curves of `win_chance`. `python -m tools.chances` rewrites this file.

For each size of stock: the cost at which the odds are even, and the cost that divides them by e.
"""

# fmt: off
'''


def self_play(file: Path, count: int) -> Iterator[Game]:
    """Yield the fair player's games, playing only those that the file doesn't have yet."""
    file.touch()
    kept = dict(line.split(" ", 1) for line in file.read_text().splitlines())
    for number in range(FIRST_TUNING_DEAL, FIRST_TUNING_DEAL + count):
        if not (moves := kept.get(str(number))):
            moves = write_moves(play_fair(deal(number)).moves)
            with file.open("a") as saved:
                print(number, moves, file=saved)
        yield deal(number), read_moves(moves)


def after_each_draw(game: Game) -> tuple[dict[int, Layout], bool]:
    """Return a game's first layout with each size of stock, and whether it was won."""
    opening, moves = game
    layouts = [it.layout for it in accumulate(moves, Position.after, initial=opening)]
    return {layout.stock: layout for layout in reversed(layouts)}, layouts[-1].won


def fitted_curves(games: Iterable[Game]) -> dict[int, Curve]:
    """Each size of stock has its own curve, because costs jump as the stock runs down."""
    samples: dict[int, list[tuple[int, bool]]] = {}
    for layouts, won in map(after_each_draw, games):
        for stock, layout in layouts.items():
            samples.setdefault(stock, []).append((best_cost(layout), won))
    return {stock: fit(samples[stock]) for stock in sorted(samples)}


def fit(samples: Sequence[tuple[int, bool]]) -> Curve:
    """Find the most likely logistic curve for some costs and results, by Newton's method."""
    mean, unit = statistics.fmean(cost for cost, _ in samples), 10_000
    points = [((cost - mean) / unit, won) for cost, won in samples]
    height = slope = 0.0
    for _ in range(NEWTON_STEPS):
        error = error_x = weight = weight_x = weight_xx = 0.0
        for x, won in points:
            chance = 1 / (1 + math.exp(-height - slope * x))
            variance = chance * (1 - chance)
            error += won - chance
            error_x += (won - chance) * x
            weight += variance
            weight_x += variance * x
            weight_xx += variance * x * x
        determinant = weight * weight_xx - weight_x**2
        height += (weight_xx * error - weight_x * error_x) / determinant
        slope += (weight * error_x - weight_x * error) / determinant
    return round(mean - unit * height / slope), round(-unit / slope)


def source(fitted: dict[int, Curve]) -> str:
    """The text of curves.py."""
    items = [f"{stock:2}: ({even:6}, {spread:5})," for stock, (even, spread) in fitted.items()]
    starts = range(0, len(items), CURVES_IN_A_LINE)
    lines = (f"    {' '.join(items[start : start + CURVES_IN_A_LINE])}\n" for start in starts)
    return f"{HEADER}CURVES = {{\n{''.join(lines)}}}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the chance of winning to self-play.")
    parser.add_argument("file", type=Path, help="where the games are kept")
    parser.add_argument("--games", type=int, default=2400, help="how many (default 2400)")
    options = parser.parse_args()
    fitted = fitted_curves(self_play(options.file, options.games))
    Path(curves.__file__).write_text(source(fitted), encoding="utf-8")


if __name__ == "__main__":
    main()
