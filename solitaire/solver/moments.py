"""The decisions of a game that cost most, judged only by what the player could see at the time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from solitaire.cards import Card
from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play, plays
from solitaire.position import Position
from solitaire.solver.budget import Budget, Meter
from solitaire.solver.fair import WIDTH
from solitaire.solver.mistakes import advise
from solitaire.solver.plans import PlayStep, next_play
from solitaire.solver.regrets import regret
from solitaire.solver.solution import Verdict
from solitaire.solver.solving import solve

_MOST_MOMENTS = 3
_MOST_BLOCKERS = 4


@dataclass(frozen=True)
class Moment:
    move: int
    """Counted from 1. Of a carried run, the first single move."""
    played: Play
    better: tuple[Move, ...]
    """Legal from the position before `move`. It is a draw alone, or has no draw in it."""
    reason: str
    """One or two whole sentences."""


@dataclass(frozen=True)
class Assessment:
    """The fair player's judgement of a game. It owes nothing to the cards left undrawn."""

    moments: tuple[Moment, ...]
    """Up to three, the costliest first."""
    decisions: tuple[int, ...]
    """For each decision, how many moves had been made before it."""
    matched: int
    """How many of the decisions the fair player finds as good as its own."""
    blockers: tuple[Card, ...]
    """Cards with nowhere to go at the end, over cards that the foundations were waiting for."""
    short_win: int | None
    """For a won game, the single moves of a short win: no more than the player's own."""


class _Decision(NamedTuple):
    made: int
    layout: Layout
    play: Play


def decisions(opening: Position, moves: Sequence[Move]) -> tuple[int, ...]:
    """For each decision of a game, how many moves had been made before it.

    A carried run is one decision. A safe card is none, nor is a draw when nothing else can move.
    """
    return tuple(decision.made for decision in _decisions(opening, moves))


def assess(opening: Position, moves: Sequence[Move]) -> Assessment:
    """Judge a game of legal moves, finished or not."""
    end, meter = opening.after_all(moves).layout, Meter(Budget(states=60_000))
    decided, found, matched = list(_decisions(opening, moves)), [], 0
    for made, layout, play in decided:
        lost = regret(layout, play, 20 if meter.spent else WIDTH // 4, meter)
        matched += not lost.amount
        if lost.amount > 1000 and (advice := advise(layout, play, lost.plan, lost.remedy)):
            moment = Moment(made + 1, play, advice.better, advice.reason)
            found.append((lost.amount * (layout.stock + 10), moment))
    found.sort(key=lambda it: -it[0])
    return Assessment(
        tuple(moment for _, moment in found[:_MOST_MOMENTS]),
        tuple(decision.made for decision in decided),
        matched,
        _blockers(end),
        _short_win(opening, moves) if end.won else None,
    )


def _decisions(opening: Position, moves: Sequence[Move]) -> Iterator[_Decision]:
    position, made = opening, 0
    while made < len(moves):
        layout = position.layout
        play, taken = next_play(layout, moves[made:])
        if plays(layout) if play.move == DRAW else not PlayStep(layout, play).safe:
            yield _Decision(made, layout, play)
        position = position.after_all(moves[made : made + taken])
        made += taken


def _blockers(layout: Layout) -> tuple[Card, ...]:
    """Those that cover a wanted card least deeply come first."""
    tops = [column[-1] for column in layout.columns if column]
    covering = sorted(
        (depth, pile[-1])
        for pile in (*layout.columns, layout.waste)
        for depth, card in enumerate(reversed(pile))
        if layout.can_go_up(card)
    )
    stuck = (
        top for _, top in covering if not layout.can_go_up(top) and not any(map(top.fits_on, tops))
    )
    return tuple(dict.fromkeys(stuck))[:_MOST_BLOCKERS]


def _short_win(opening: Position, moves: Sequence[Move]) -> int:
    solution = solve(opening, Budget(states=10_000))
    return min(len(moves), len(solution.moves)) if solution.verdict == Verdict.WON else len(moves)
