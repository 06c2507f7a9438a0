"""How many taps a won game takes with the real controls, against picking up and putting down.

    python -m bench.taps_to_win

A tap counts only if it lands on a later position of the winning line, up to the order of the
columns. Autoplay is on, as it is by default. A choice from a menu counts as two taps.
"""

import math
from itertools import accumulate, count, islice
from statistics import median

from bot.chat.ids import Verb
from solitaire import shortcuts
from solitaire.deals import deal
from solitaire.moves import DRAW, Move
from solitaire.position import Position
from solitaire.solver import Budget, Verdict, play_fair, solve
from tests.tables import offered

GAMES = 40
PLAYERS = {
    "solver": lambda opening: solve(opening, Budget(states=30_000)),
    "fair player": play_fair,
}


def settled(position):
    return position.after_all(shortcuts.safe_moves(position.layout))


def one_tap_away(position):
    for verb, code, taps in offered(position.layout):
        if verb == Verb.MOVE:
            moves = [Move.from_code(code)]
        elif verb == Verb.ALL_UP:
            moves = shortcuts.all_up(position.layout)
        elif verb == Verb.DRAW_TO_PLAY:
            moves = shortcuts.draw_to_next_play(position, autoplay=True)
        else:
            continue
        yield settled(position.after_all(moves)), taps


def taps_needed(opening, line):
    waypoints = [settled(it) for it in accumulate(line, Position.after, initial=opening)]
    fewest = {waypoints[0].layout.shape: 0}
    for position in waypoints:
        so_far = fewest.get(position.layout.shape, math.inf)
        for following, taps in one_tap_away(position):
            shape = following.layout.shape
            fewest[shape] = min(fewest.get(shape, math.inf), so_far + taps)
    return fewest.get(waypoints[-1].layout.shape, math.inf)


def won_games(player):
    for number in count(1):
        if (found := player(deal(number))).verdict is Verdict.WON:
            yield deal(number), found.moves


def main():
    print(f"Medians over the first {GAMES} deals that each player wins")
    print("Lines of the    moves  pick up, put down   taps  ratio  worst")
    for name, player in PLAYERS.items():
        games = list(islice(won_games(player), GAMES))
        plain = [2 * len(line) - line.count(DRAW) for _, line in games]
        taps = [taps_needed(*game) for game in games]
        ratios = [ours / theirs for ours, theirs in zip(taps, plain, strict=True)]
        moves = median(len(line) for _, line in games)
        print(
            f"{name:<14}{moves:>7.0f}{median(plain):>19.0f}{median(taps):>7.0f}"
            f"{median(ratios):>7.2f}{max(ratios):>7.2f}"
        )


if __name__ == "__main__":
    main()
