"""The decisions of a game that cost most, judged only by what the player could see at the time."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from operator import itemgetter

from solitaire.cards import ALL_CARDS, Card
from solitaire.layout import Layout
from solitaire.moves import Move
from solitaire.plays import Play
from solitaire.position import Position
from solitaire.solver.moments.advice import advise
from solitaire.solver.moments.playouts import Mistake, cards_lost
from solitaire.solver.moments.regrets import Decision, Regret, find_decisions, regret
from solitaire.solver.search import Budget, Meter, Verdict
from solitaire.solver.search.beam import solve
from solitaire.solver.search.shortening import shortened

_REGRET_BUDGET = Budget(states=80_000)
_ENDGAME_BUDGET = Budget(states=6_000)
_SHORT_WIN_BUDGET = Budget(states=6_000)
_MOST_CANDIDATES = 5
_MOST_PLAYS = 7
"""Nobody can be blamed for missing a longer plan."""
_MOST_MOMENTS = 3
_MOST_BLOCKERS = 4
_LEAST_COST = 0.1
_LEAST_FURTHER_COST = 1
"""In cards. Once there is one moment, a slight one adds nothing."""
_NEIGHBOURS = 4
"""Decisions within so many moves of each other are taken for one mistake."""
_LONGEST_TO_SHORTEN = 450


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


def decisions(opening: Position, moves: Sequence[Move]) -> tuple[int, ...]:
    """For each decision of a game, how many moves had been made before it.

    A carried run is one decision. A safe card is none, nor is a draw when nothing else can move.
    """
    return tuple(decision.moves_before for decision in find_decisions(opening, moves))


def assess(opening: Position, moves: Sequence[Move]) -> Assessment:
    """Judge a game of legal moves, finished or not."""
    end = opening.after_all(moves).layout
    made = list(find_decisions(opening, moves))
    with_stock = [decision for decision in made if decision.layout.stock]
    kept, win = _kept_the_win(made[len(with_stock) :], end)
    after_the_win = made[len(with_stock) + kept :]
    regrets = _regrets(with_stock + after_the_win)
    faults = {decision for decision, found in regrets.items() if found.amount}
    costed = []
    if win:
        fatal = after_the_win[0]
        faults.add(fatal)
        if advice := advise(fatal.layout, fatal.play, win, regrets[fatal].recovery):
            costed.append((float(ALL_CARDS - end.cards_up), Mistake(fatal, 0, advice)))
        regrets = {decision: regrets[decision] for decision in with_stock}
    return Assessment(
        _costliest(costed + _costed(regrets)),
        tuple(decision.moves_before for decision in made),
        len(made) - len(faults),
        _blockers(end),
        _short_win(opening, moves) if end.won else None,
    )


def _kept_the_win(made: list[Decision], end: Layout) -> tuple[int, tuple[Move, ...]]:
    """How many decisions with no stock left kept a win, and the win that the next one let go.

    Nothing is hidden by then, so the solver sees no more than the player did.
    """

    @cache
    def win(index: int) -> tuple[Move, ...]:
        layout = made[index].layout if index < len(made) else end
        solution = solve(Position(layout, ()), _ENDGAME_BUDGET)
        return solution.moves if solution.verdict == Verdict.WON else ()

    if not made or end.won or win(len(made)):
        return len(made), ()
    if not win(0):
        return 0, ()
    last = bisect_left(range(len(made)), True, key=lambda index: not win(index)) - 1
    return last, win(last)


def _regrets(made: list[Decision]) -> dict[Decision, Regret]:
    # A card that shuttles brings the same decision round again and again.
    judge = cache(partial(regret, meter=Meter(_REGRET_BUDGET)))
    return {decision: judge(decision.layout, decision.play) for decision in made}


def _costed(regrets: dict[Decision, Regret]) -> list[tuple[float, Mistake]]:
    """The decisions with the largest regrets, and what each cost in cards."""
    worst = sorted(regrets.items(), key=lambda pair: -pair[1].amount)
    explained = (
        Mistake(decision, amount, advice)
        for decision, (amount, plan, recovery) in worst
        if amount and (advice := advise(decision.layout, decision.play, plan, recovery))
    )
    within_reach = (mistake for mistake in explained if mistake.advice.plays <= _MOST_PLAYS)
    mistakes = list(islice(within_reach, _MOST_CANDIDATES))
    return list(zip(cards_lost(mistakes), mistakes, strict=True))


def _costliest(costed: list[tuple[float, Mistake]]) -> tuple[Moment, ...]:
    chosen: list[Mistake] = []
    for cost, mistake in sorted(costed, key=itemgetter(0), reverse=True):
        least = _LEAST_FURTHER_COST if chosen else _LEAST_COST
        if cost >= least and not any(_one_mistake(mistake, other) for other in chosen):
            chosen.append(mistake)
    return tuple(
        Moment(decision.moves_before + 1, decision.play, advice.better, advice.reason)
        for decision, _, advice in chosen[:_MOST_MOMENTS]
    )


def _one_mistake(one: Mistake, other: Mistake) -> bool:
    apart = abs(one.decision.moves_before - other.decision.moves_before)
    return apart <= _NEIGHBOURS or one.advice.point == other.advice.point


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
    """The shorter of the solver's win, if it finds one quickly, and the player's less detours."""
    solution = solve(opening, _SHORT_WIN_BUDGET)
    # Looking for detours takes time that grows with the square of the length.
    own = shortened(opening, moves) if len(moves) <= _LONGEST_TO_SHORTEN else moves
    return min(len(own), len(solution.moves)) if solution.verdict == Verdict.WON else len(own)
