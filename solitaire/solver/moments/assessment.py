"""Judges a game: the moments that mattered most, and how well the rest was played."""

from collections.abc import Sequence
from dataclasses import dataclass

from solitaire.cards import Card
from solitaire.endings import is_dead
from solitaire.layout import Layout
from solitaire.moves import Move
from solitaire.phrases import Phrase
from solitaire.plays import Play
from solitaire.position import Position
from solitaire.solver.moments.choices import find_decisions, rate
from solitaire.solver.moments.playouts import Mistake
from solitaire.solver.moments.ranking import worst_mistakes
from solitaire.solver.moments.wins import NOTHING_PROVEN, Review, WinSearch
from solitaire.solver.plans import PlayStep, cut_into_plays
from solitaire.solver.search.beam import solve
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.shortening import shortened
from solitaire.solver.search.solution import Verdict

_PROOF_BUDGET = Budget(states=3_000)
_WIN_BUDGET = Budget(states=6_000)
_ENOUGH_DECISIONS = 20
_MOST_BLOCKERS = 4
_LONGEST_TO_SHORTEN = 450


@dataclass(frozen=True)
class Moment:
    move: int
    """Counted from 1. Of a carried run, the first single move."""
    played: Play
    better: tuple[Move, ...]
    """Legal from the position before `move`. It is a draw alone, or has no draw in it."""
    reason: Phrase
    """Two or three whole sentences: what went wrong, and then what looks better."""
    plan: tuple[PlayStep, ...] = ()
    """The plays of `better`, to step through. If no stock is left, they go on to any win found."""
    gone: bool = False
    """The win was already out of reach, so this cost only points. It is not always proven."""
    by_hindsight: bool = False
    """The play looked right, and only the order of the stock shows that it lost."""


@dataclass(frozen=True)
class Assessment:
    """The judgement of a game."""

    moments: tuple[Moment, ...]
    """Up to three: where the win was most at stake, then by cards lost, and last the `gone`."""
    decisions: tuple[int, ...]
    """For each decision, how many moves had been made before it."""
    matched: int
    """How many of the decisions the fair player finds as good as its own.

    In a game that wasn't won, a decision that is known to have kept the win counts too.
    """
    blockers: tuple[Card, ...]
    """In a dead game, the cards with nowhere to go that cover cards which could go up."""
    short_win: int | None
    """For a won game, the single moves of a short win: no more than the player's own."""
    still_winnable: bool = False
    """The game was left unfinished, and a win from there has been found."""
    proven: Review = NOTHING_PROVEN
    """What the quick searches proved. Hindsight goes on from it."""

    @property
    def key_moment(self) -> Moment | None:
        """The moment to open a review on. There is none if every moment is `gone`."""
        return next((moment for moment in self.moments if not moment.gone), None)

    @property
    def enough_play(self) -> bool:
        """Whether the player made enough decisions for their play to be judged as a whole."""
        return len(self.decisions) >= _ENOUGH_DECISIONS

    @property
    def sound(self) -> bool:
        return self.enough_play and not self.moments


def decisions(opening: Position, moves: Sequence[Move]) -> tuple[int, ...]:
    """For each decision of a game, how many moves had been made before it.

    A carried run is one decision. A safe card is none, nor is a draw when nothing else can move.
    """
    return tuple(decision.moves_before for decision in find_decisions(opening, moves))


def assess(opening: Position, moves: Sequence[Move], *, secret: bool = True) -> Assessment:
    """Judge a game of legal moves, finished or not. No move that is known to keep a win is blamed.

    If the deal is `secret`, only the layouts that the player saw are used, and never the order of
    the stock. Otherwise the solver also looks for wins with the real stock.
    """
    wins = WinSearch(opening, moves, secret=secret)
    end = wins.positions[-1].layout
    if opening.stock:
        wins.prove_from_the_end(_PROOF_BUDGET, last_win=len(moves))
        wins.try_to_win(len(moves), _WIN_BUDGET)
    else:
        wins.solve_as_puzzle()
    made = list(find_decisions(opening, moves))
    # A winner is still told how their play compared, up to the point where nothing was hidden.
    regrets = rate(
        [it for it in made if (it.layout.stock if end.won else not wins.is_won(it.moves_after))]
    )
    mistakes = worst_mistakes(regrets, wins)
    faults = {mistake.decision for mistake in mistakes} | {
        decision
        for decision, regret in regrets.items()
        if regret.amount and (end.won or not wins.is_won(decision.moves_after))
    }
    return Assessment(
        moments=tuple(_moment(mistake, wins, gone=gone) for mistake, gone in mistakes.items()),
        decisions=tuple(decision.moves_before for decision in made),
        matched=len(made) - len(faults),
        blockers=_blockers(end) if is_dead(end) else (),
        short_win=_short_win(opening, moves) if end.won else None,
        still_winnable=wins.is_won(len(moves)) and not end.won,
        proven=wins.found,
    )


def _moment(mistake: Mistake, wins: WinSearch, *, gone: bool) -> Moment:
    (made, _, played, _), _, advice, by_hindsight = mistake
    position, line = wins.positions[made], advice.better
    if wins.is_won(made) and not position.stock:
        rest = solve(position.after_all(line), _WIN_BUDGET)
        line += rest.moves if rest.verdict == Verdict.WON else ()
    plan = tuple(cut_into_plays(position, line))
    return Moment(made + 1, played, advice.better, advice.reason, plan, gone, by_hindsight)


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
    solution = solve(opening, _WIN_BUDGET)
    # Looking for detours takes time that grows with the square of the length.
    own = shortened(opening, moves) if len(moves) <= _LONGEST_TO_SHORTEN else moves
    return min(len(own), len(solution.moves)) if solution.verdict == Verdict.WON else len(own)
