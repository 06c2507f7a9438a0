"""Whether a review's chances, moments and wins are true, and how long they take.

All times are CPU time. None of these deals was used for tuning or fitting.

python -m bench.reviews [PART ...]
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice, takewhile
from random import Random
from statistics import fmean, stdev

from bench.brief import size
from bench.solver import run_parts, spread, timed
from solitaire.deals import deal
from solitaire.moves import DRAW, WASTE, Move
from solitaire.plays import single_moves
from solitaire.position import Position
from solitaire.solver import Budget, Verdict, play_fair, play_plain, review, win_chance
from solitaire.solver.fair import FairPlayer
from solitaire.solver.moments import Moment, assess
from solitaire.solver.search.beam import search
from solitaire.solver.search.budget import Meter
from tools.chances import Game, after_each_draw

Player = Callable[[int], tuple[Move, ...]]
"""Plays the deal with this number."""

SKILL_STOCKS = (40, 24, 8)
FIRST_LOSS = 201
"""The rules for moments were chosen by reading the reviews of earlier deals."""
SLIP_RATE = 0.12
SHUFFLES = size(4, 1)
CHECK = Budget(states=size(8_000, 100))
WELL_AFTER = 10


def fair(number: int) -> tuple[Move, ...]:
    return play_fair(deal(number)).moves


def plain(number: int) -> tuple[Move, ...]:
    return play_plain(deal(number), number).moves


def middling(number: int) -> tuple[Move, ...]:
    """A narrower fair player, who now and then draws in place of its play."""
    player, position, played = FairPlayer(width=40), deal(number), []
    fraction = Random(number).random
    while moves := player.next_moves(position.layout):
        if position.stock and fraction() < SLIP_RATE:
            moves = [DRAW]
        played += moves
        position = position.after_all(moves)
    return tuple(played)


def losses(player: Player) -> Iterator[Game]:
    games = ((deal(number), player(number)) for number in count(FIRST_LOSS))
    return (game for game in games if not game[0].after_all(game[1]).layout.won)


def chances(games: int = size(1000, 3)) -> None:
    """Set the chance at every eighth draw against how the fair player's game ended."""
    by_stock = defaultdict(list)
    for number in range(1, games + 1):
        layouts, won = after_each_draw((deal(number), fair(number)))
        for stock in (63, *range(56, 0, -8)):
            by_stock[stock].append((win_chance(layouts[stock]), won))
    print(f"The fair player's games 1 to {games}")
    for stock, forecasts in by_stock.items():
        print(f"  Brier skill with {stock} in the stock: {skill(forecasts):.2f}")
    together = skill([it for stock in SKILL_STOCKS for it in by_stock[stock]])
    print(f"  with {SKILL_STOCKS} together: {together:.2f} (target 0.35)")
    tenths = defaultdict(list)
    for chance, won in (it for forecasts in by_stock.values() for it in forecasts):
        tenths[min(int(10 * chance), 9)].append((chance, won))
    for _, forecasts in sorted(tenths.items()):
        said, happened = map(fmean, zip(*forecasts, strict=True))
        print(f"  {len(forecasts)} said {said:.1%}, won {happened:.1%} (target: within 7 points)")


def skill(forecasts: list[tuple[float, bool]]) -> float:
    """The share of the squared error of always saying the mean that the forecasts remove."""
    mean = fmean(won for _, won in forecasts)
    return 1 - fmean((chance - won) ** 2 for chance, won in forecasts) / (mean * (1 - mean))


def moments(games: int = size(100, 2)) -> None:
    for player in (plain, middling, fair):
        lost = list(islice(losses(player), games))
        runs = [timed(partial(assess, secret=False), *game) for game in lost]
        found = [(game, it.moments) for game, (it, _) in zip(lost, runs, strict=True) if it.moments]
        causes = Counter(str(it.cause) for it, _ in runs)
        print(f"{games} losses of the {player.__name__} player: {dict(causes)}")
        print(f"  {len(found)} have a moment (target: half of the plain's, none of the fair's)")
        print(f"  {spread([took for _, took in runs])} (target: 95% within 1 s)", flush=True)
        if len(found) < 2:
            continue
        mended = [is_mended(game, moment) for game, some in found for moment in some]
        print(f"  {sum(mended)} of {len(mended)} moments are mended slips (target: a tenth)")
        gains = [gain(game, some[0]) for game, some in found]
        error = stdev(gains) / len(gains) ** 0.5
        print(f"  the first's better moves gain {fmean(gains):.1f} ± {error:.1f} cards (target 6)")


def is_mended(game: Game, moment: Moment) -> bool:
    """Whether the moment is a draw, and the card that it buried came out within two more."""
    _, moves = game
    if moment.played.move != DRAW:
        return False
    over = draws = 0
    for move in moves[moment.move - 1 :]:
        draws += move == DRAW
        over += (move == DRAW) - (move.source == WASTE)
        if draws > 3 or over < 0:
            break
    return over < 0


def gain(game: Game, moment: Moment) -> float:
    """How many more cards go up after the better moves, over shuffles of the unseen cards."""
    opening, moves = game
    layout, stock = opening.after_all(moves[: moment.move - 1])
    player, gains = FairPlayer(width=100), []
    for seed in range(SHUFFLES):
        position = Position(layout, tuple(Random(seed).sample(stock, len(stock))))
        better, played = (
            player.play(position.after_all(line)).cards_up
            for line in (moment.better, single_moves(layout, moment.played))
        )
        gains.append(better - played)
    return fmean(gains)


def wins(games: int = size(50, 2)) -> None:
    """Search from every position that is well after the win shown, and isn't proven lost."""
    lost = [game for player in (plain, middling) for game in islice(losses(player), games // 2)]
    runs = [timed(review, *game) for game in lost]
    missed = 0
    for (opening, moves), (found, _) in zip(lost, runs, strict=True):
        first = 0 if found.winnable_after is None else found.winnable_after + WELL_AFTER
        later = range(first, len(moves) + 1 if found.lost_by is None else found.lost_by)
        verdicts = (search(opening.after_all(moves[:made]), Meter(CHECK))[0] for made in later)
        missed += Verdict.WON in takewhile(lambda verdict: verdict != Verdict.LOST, verdicts)
    shown = sum(found.is_won(0) for found, _ in runs)
    print(f"{len(lost)} losses of the plain and middling players: a win is shown in {shown}")
    print(f"  a later win was missed in {missed} (target: 1 in 50)")
    print(f"  {spread([took for _, took in runs])} (target: median within 5 s)")


PARTS = {"chances": chances, "moments": moments, "wins": wins}

if __name__ == "__main__":
    run_parts("Measure the reviews.", PARTS)
