"""Proves a position won or lost, by trying everything.

Unlike the other searches, it compares states card for card and not by fingerprint. It takes only
three shortcuts, none of which can lose a win: safe cards go up at once, one empty column stands for
all, and a lone card is not moved to another empty column.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from solitaire.moves import DRAW, FOUNDATION, WASTE, Move, Place
from solitaire.position import Position
from solitaire.solver.search.budget import Meter
from solitaire.solver.search.encoding import (
    Trail,
    code,
    lower_foundation,
    moves_along,
    wanted_cards,
)
from solitaire.solver.search.solution import Verdict

_MOST_STATES = 400_000
"""Keeps memory in bounds, whatever the budget."""


class _State(NamedTuple):
    piles: list[bytes]
    wanted: list[int]
    stock: bytes
    trail: Trail

    @property
    def key(self) -> Hashable:
        """What tells this state from others. The foundations hold the cards that aren't in it."""
        return (*sorted(self.piles[:WASTE]), self.piles[WASTE], len(self.stock))


class Prover:
    """Proves positions of one game. It remembers the lost ones, and doesn't search them again."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._lost: set[Hashable] = set()

    def prove(self, position: Position) -> tuple[Verdict, list[Move]]:
        """The verdict, with a line if it is won. It is unknown only if the budget runs out."""
        layout = position.layout
        piles = [bytes(map(code, pile)) for pile in (*layout.columns, layout.waste)]
        start = _State(piles, wanted_cards(layout), bytes(map(code, position.stock)), None)
        seen, pending = {start.key}, [start]
        while pending:
            state = pending.pop()
            if not state.stock and not any(state.piles):
                return Verdict.WON, moves_along(state.trail, layout)
            if self._meter.spent or len(seen) + len(self._lost) > _MOST_STATES:
                return Verdict.UNKNOWN, []
            for following in _successors(state):
                if (key := following.key) not in seen and key not in self._lost:
                    self._meter.charge(1)
                    seen.add(key)
                    pending.append(following)
        self._lost |= seen
        return Verdict.LOST, []


def _successors(state: _State) -> Iterator[_State]:
    """Yield the states one move away. Moves up come last, so the search tries them first."""
    piles, wanted, stock, trail = state
    exposed = [(source, pile[-1]) for source, pile in enumerate(piles) if pile]
    rising = [(source, card) for source, card in exposed if card in wanted]
    for source, card in rising:
        if wanted[lower_foundation(card)] == card:
            yield _after(state, source, FOUNDATION)
            return
    if b"" in piles[:WASTE]:
        space = piles.index(b"")
        for source, _ in exposed:
            if source == WASTE or len(piles[source]) > 1:
                yield _after(state, source, space)
    if stock:
        drawn = [*piles[:WASTE], piles[WASTE] + stock[:1]]
        yield _State(drawn, wanted, stock[1:], (trail, DRAW.source, DRAW.target, 1))
    targets: dict[int, list[Place]] = {}
    for target, card in exposed:
        if target != WASTE:
            targets.setdefault(card - 1, []).append(target)
    for source, card in exposed:
        for target in targets.get(card, ()):
            yield _after(state, source, target)
    for source, _ in rising:
        yield _after(state, source, FOUNDATION)


def _after(state: _State, source: Place, target: Place) -> _State:
    piles, wanted = state.piles.copy(), state.wanted
    piles[source], card = piles[source][:-1], piles[source][-1:]
    if target == FOUNDATION:
        wanted = wanted.copy()
        wanted[wanted.index(card[0])] += 1
    else:
        piles[target] += card
    return _State(piles, wanted, state.stock, (state.trail, source, target, 1))
