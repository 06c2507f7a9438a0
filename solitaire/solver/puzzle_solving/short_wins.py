"""The search for a short win of a layout with no stock.

Of the states that take the same number of moves to reach, safe cards aside, only the most
promising are followed. So a win that is found is seldom much longer than the shortest, and finding
none proves nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from heapq import nsmallest
from itertools import pairwise
from operator import itemgetter

from solitaire.layout import Layout
from solitaire.moves import FOUNDATION, WASTE, Move, Place
from solitaire.plays import after_play, run_moves, single_moves
from solitaire.shortcuts import with_safe_cards
from solitaire.solver.search.encoding import (
    NO_CARD,
    SUIT_SPAN,
    Code,
    Trail,
    padded_codes,
    plays_along,
    wanted_cards,
)

_MOST_MOVES = 60
"""Ends the search of a lost layout in which cards can be shuffled for ever."""

_Piles = list[bytes]
"""The columns, then the waste."""

_State = tuple[int, bytes, _Piles, list[Code], Trail]
"""A cost, a key that ignores the order of the columns, the piles, the wanted cards and a trail."""


def short_win(layout: Layout, width: int) -> tuple[Move, ...] | None:
    """A winning line, if one is found by following `width` states for each move."""
    moves, layout = with_safe_cards((), layout)
    if layout.won:
        return moves
    if not (trail := _search(layout, width)):
        return None
    for play in plays_along(trail):
        moves += single_moves(layout, play)
        moves, layout = with_safe_cards(moves, after_play(layout, play))
    return moves


def _search(layout: Layout, width: int) -> Trail:
    column_cost, waste_cost = cache(_column_cost), cache(_waste_cost)
    piles = padded_codes(*layout.columns, layout.waste)
    reached_in: defaultdict[int, dict[bytes, _State]] = defaultdict(dict)
    reached_in[0][b""] = (1, b"", piles, wanted_cards(layout), None)
    followed: set[bytes] = set()
    for moves in range(_MOST_MOVES + 1):
        fresh = (state for key, state in reached_in.pop(moves, {}).items() if key not in followed)
        for cost, key, piles, wanted, trail in nsmallest(width, fresh, key=itemgetter(0)):
            if not cost:
                return trail
            followed.add(key)
            for source, target, cards, taken in _plays(piles, wanted):
                left, now_wanted = _after(piles, wanted, source, target, cards)
                columns, waste = sorted(left[:WASTE]), left[WASTE]
                new_key, level = b"".join(columns) + waste, reached_in[moves + taken]
                if new_key not in level:
                    new_cost = sum(map(column_cost, columns)) + waste_cost(waste)
                    new_trail = trail, source, target, cards
                    level[new_key] = new_cost, new_key, left, now_wanted, new_trail
    return None


def _plays(piles: _Piles, wanted: list[Code]) -> Iterator[tuple[Place, Place, int, int]]:
    """Each play's source, target and cards, and how many single moves it takes."""
    tops = [pile[-1] for pile in piles[:WASTE]]
    empties = tops.count(NO_CARD)
    for source, pile in enumerate(piles):
        if not (card := pile[-1]):
            continue
        if card in wanted:
            yield source, FOUNDATION, 1, 1
        for cards in range(1, 2**empties + 1):
            parent, under = card + cards, pile[-cards - 1]
            if parent in tops:
                for target, top in enumerate(tops):
                    if top == parent:
                        yield source, target, cards, _moves_to_carry(cards, empties)
            if 2 * cards <= 2**empties and (under or source == WASTE):
                yield source, tops.index(NO_CARD), cards, _moves_to_carry(cards, empties - 1)
            if under != parent or source == WASTE:
                break


def _after(
    piles: _Piles, wanted: list[Code], source: Place, target: Place, cards: int
) -> tuple[_Piles, list[Code]]:
    """Return the piles and wanted cards after a play and the safe cards that follow it."""
    pile, piles = piles[source], piles.copy()
    piles[source] = pile[:-cards]
    if target == FOUNDATION:
        wanted = wanted.copy()
        wanted[wanted.index(pile[-1])] += 1
    else:
        piles[target] += pile[-cards:]
        if piles[source][-1] not in wanted[1::2]:
            return piles, wanted
        wanted = wanted.copy()
    _send_safe_cards_up(piles, wanted)
    return piles, wanted


def _send_safe_cards_up(piles: _Piles, wanted: list[Code]) -> None:
    """Send up, in place, each card that the lower foundation of its suit wants."""
    safe, rising = wanted[1::2], True
    while rising:
        rising = False
        for source, pile in enumerate(piles):
            if pile[-1] in safe:
                piles[source] = pile[:-1]
                wanted[wanted.index(pile[-1])] += 1
                safe, rising = wanted[1::2], True


@cache
def _moves_to_carry(cards: int, spare_columns: int) -> int:
    return len(list(run_moves(0, 0, cards, [0] * spare_columns)))


def _column_cost(pile: bytes) -> int:
    """A guess at the work left in a column, where 100 is about one move."""
    cards = pile[1:]
    out_of_sequence = sum(under != card + 1 for under, card in pairwise(cards))
    return (
        75 * bool(cards)
        + 10 * len(cards)
        + 23 * out_of_sequence
        + 100 * _count_over(cards, _lower_in_suit)
        + 65 * _count_over(cards, _lower_in_rank)
    )


def _waste_cost(pile: bytes) -> int:
    cards = pile[1:]
    return (
        30 * len(cards)
        + 115 * _count_over(cards, _lower_in_suit)
        + 51 * _count_over(cards, _lower_in_rank)
    )


def _count_over(cards: bytes, lower: Callable[[Code, Code], bool]) -> int:
    """How many cards lie somewhere over a lower one."""
    return sum(
        any(lower(under, card) for under in cards[:depth]) for depth, card in enumerate(cards)
    )


def _lower_in_suit(under: Code, card: Code) -> bool:
    """Whether `under` is lower in the same suit. If so, `card` must cost a move."""
    return under < card and under // SUIT_SPAN == card // SUIT_SPAN


def _lower_in_rank(under: Code, card: Code) -> bool:
    return under % SUIT_SPAN < card % SUIT_SPAN
