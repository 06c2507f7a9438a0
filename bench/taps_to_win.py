"""How many taps a won game takes on the pad, and whether `Skip` passes a play.

    python -m bench.taps_to_win

Taps are counted by `bench.taps`, with autoplay on, as it is by default. They are set against
an interface in which a card is picked up and put down.
"""

from itertools import accumulate, count, islice
from statistics import median, quantiles
from time import process_time

from bench.brief import miss_target, size
from bench.taps import count_taps
from solitaire.autoplay import players_moves
from solitaire.deals import deal
from solitaire.moves import DRAW
from solitaire.position import Position
from solitaire.shortcuts import can_draw_to_next_play, draw_to_next_play, settled
from solitaire.solver import Budget, Verdict, play_fair, solve

WINS = size(40, 1)
PLAYERS = {
    "solver": lambda opening: solve(opening, Budget(states=30_000)),
    "fair player": play_fair,
}
MOST_TAPS = {"solver": 140, "fair player": 155}
USES_FOR_EACH_PASS = 200


def games_played(player):
    """The opening, the line and whether it won, for each deal up to the last win needed."""
    wins = 0
    for number in count(1):
        found = player(deal(number))
        yield deal(number), found.moves, found.verdict is Verdict.WON
        wins += found.verdict is Verdict.WON
        if wins == WINS:
            return


def report_taps(name, games):
    wins = [(opening, line) for opening, line, won in games if won]
    plain = [2 * len(line) - line.count(DRAW) for _, line in wins]
    taps = [count_taps(*game) for game in wins]
    ratio = median(ours / theirs for ours, theirs in zip(taps, plain, strict=True))
    moves = median(len(line) for _, line in wins)
    print(
        f"{name:<14}{moves:>7.0f}{median(plain):>19.0f}{median(taps):>7.1f}"
        f"{ratio:>7.2f}{MOST_TAPS[name]:>8}"
    )
    return median(taps) <= MOST_TAPS[name]


def passes(opening, line):
    """For each position that offers the button: whether it draws further than the line does."""
    played = list(players_moves(opening, line))
    before = [settled(opening), *(position for _, position in played)]
    for index, position in enumerate(before[:-1]):
        if can_draw_to_next_play(position.layout):
            draws = list(draw_to_next_play(position, autoplay=True)).count(DRAW)
            yield any(move != DRAW for move, _ in islice(played, index, index + draws))


def milliseconds_to_offer(layout, repeats=5):
    start = process_time()
    for _ in range(repeats):
        can_draw_to_next_play(layout)
    return (process_time() - start) * 1000 / repeats


def report_drawing(games):
    uses = [passed for opening, line, _ in games for passed in passes(opening, line)]
    print(
        f"Skip passed a play of the fair player's in {sum(uses)} of {len(uses):,} "
        f"uses, over {len(games)} games (target: under 1 in {USES_FOR_EACH_PASS})"
    )
    times = [
        milliseconds_to_offer(position.layout)
        for opening, line, _ in games
        for position in accumulate(line, Position.after, initial=opening)
        if position.stock
    ]
    print(
        f"Deciding whether to offer it: median {median(times):.3f} ms of CPU, "
        f"99th percentile {quantiles(times, n=100)[-1]:.2f} ms"
    )
    return sum(uses) * USES_FOR_EACH_PASS < len(uses)


def main():
    games = {name: list(games_played(player)) for name, player in PLAYERS.items()}
    print(f"Medians over the first {WINS} deals that each player wins")
    print("Lines of the    moves  pick up, put down   taps  ratio  target")
    met = [report_taps(name, played) for name, played in games.items()]
    if not all([*met, report_drawing(games["fair player"])]):
        miss_target("A target was missed.")


if __name__ == "__main__":
    main()
