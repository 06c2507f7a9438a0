"""Endgames small enough to be settled by trying everything."""

from hypothesis import strategies as st

from solitaire.cards import KING, Card, Suit
from solitaire.layout import Layout
from solitaire.position import Position

# Cards that can never move fill the other columns, since spare empty ones make anything winnable.
WALL = (Card(KING + 2, Suit.CLUBS),)


@st.composite
def endgames(draw, stock=2):
    """Both foundations of two suits are a few cards short; those lie in three columns or by."""
    tops = [
        *sorted(draw(st.lists(st.integers(8, 10), min_size=2, max_size=2)), reverse=True),
        13,
        11,
    ]
    left = [Card(r, Suit(i // 2)) for i, top in enumerate(tops) for r in range(top + 1, KING + 1)]
    left = draw(st.permutations(left))
    undrawn, waste, rest = left[:stock], left[stock : stock + 2], left[stock + 2 :]
    columns = (*(tuple(rest[start::3]) for start in range(3)), *[WALL] * 7)
    layout = Layout(columns, tuple(waste), (*tops, 13, 13, 13, 13), len(undrawn))
    return Position(layout, tuple(undrawn))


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
