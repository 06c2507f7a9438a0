"""Endgames small enough to be settled by trying everything."""

from solitaire.cards import KING, Card, Suit
from solitaire.layout import Layout
from solitaire.position import Position

# Cards that can never move fill the other columns, since spare empty ones make anything winnable.
WALL = (Card(KING + 2, Suit.CLUBS),)


def endgame(random, stock=2):
    """The last spades, in two columns, the waste and the stock."""
    spades = sorted((random.randint(7, 9), random.randint(7, 9)), reverse=True)
    tops = (*spades, *[KING] * 6)
    left = [Card(r, Suit(i // 2)) for i, top in enumerate(tops) for r in range(top + 1, KING + 1)]
    random.shuffle(left)
    undrawn, waste, rest = left[:stock], left[stock : stock + 3], left[stock + 3 :]
    columns = (tuple(rest[::2]), tuple(rest[1::2]), *[WALL] * 8)
    return Position(Layout(columns, tuple(waste), tops, len(undrawn)), tuple(undrawn))


def reachable(start):
    """Every position that can be reached, up to the order of the columns."""
    seen, pending = {start.layout.shape}, [start]
    while pending:
        now = pending.pop()
        yield now
        for move in now.layout.legal_moves():
            if now.layout.exposed().get(move.source) == WALL[0]:
                continue
            following = now.after(move)
            if following.layout.shape not in seen:
                seen.add(following.layout.shape)
                pending.append(following)


def winnable(start):
    return any(position.layout.won for position in reachable(start))
