"""Judges a game: its chance of winning, the moments that cost most, and why it was lost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import islice

from solitaire.cards import Card
from solitaire.endings import is_dead
from solitaire.layout import Layout
from solitaire.moves import Move
from solitaire.phrases import Phrase
from solitaire.plays import Play
from solitaire.position import Position
from solitaire.solver.chance import estimate
from solitaire.solver.moments.advice import advise
from solitaire.solver.moments.mistakes import Mistake, find_decisions, find_mistakes
from solitaire.solver.moments.wins import NOTHING_PROVEN, Review, WinSearch
from solitaire.solver.plans import cut_into_plays
from solitaire.solver.search.beam import solve
from solitaire.solver.search.budget import Budget
from solitaire.solver.search.shortening import shortened
from solitaire.solver.search.solution import Verdict
from solitaire.steps import PlayStep

_LEAST_MOMENT = 0.02
_LITTLE = 0.10
"""Mistakes that cost less chance than this did not lose a game."""
_MOST_MOMENTS = 3
_MOST_PLAYS = 7
"""Nobody can be blamed for missing a longer plan, unless it was the last chance of a sure win."""
_WIN_BUDGET = Budget(states=6_000)
_ENOUGH_DECISIONS = 20
_MOST_BLOCKERS = 4
_LONGEST_TO_SHORTEN = 450


class Cause(StrEnum):
    """Why a game was not won."""

    MISTAKE = "mistake"
    """The first moment cost ten points or more."""
    SLIPS = "slips"
    """Smaller mistakes cost that much between them."""
    CARDS = "cards"
    STOPPED = "stopped"
    """It was left with a known win, or with a fair chance, and more than its mistakes had cost."""


@dataclass(frozen=True)
class Moment:
    move: int
    """Counted from 1. Of a carried run, the first single move."""
    played: Play
    better: tuple[Move, ...]
    """Legal from the position before `move`. It is a draw alone, or has no draw in it."""
    reason: Phrase
    """Two or three whole sentences: what went wrong, and then what looks better."""
    plan: tuple[PlayStep, ...]
    """The plays of `better`, to step through. If no stock is left, they go on to any win found."""
    chance_before: float
    """With the better plays. For a draw, that is after them and a draw of the same card."""
    chance_after: float
    kept_win: bool
    """A win is known from after the play, so it only made the game harder."""
    gone = by_hindsight = False
    """No play is blamed in a game that was lost already, or only by the order of the stock."""


@dataclass(frozen=True)
class Assessment:
    """The judgement of a game."""

    moments: tuple[Moment, ...]
    """Up to three mistakes of two points or more, the costliest first."""
    chances: tuple[float, ...]
    """The chance of winning at the opening, and after each move."""
    cause: Cause | None
    """None if the game was won."""
    decisions: tuple[int, ...]
    """For each decision, how many moves had been made before it."""
    matched: int
    """How many of the decisions were no mistake."""
    blockers: tuple[Card, ...]
    """In a dead game, the cards with nowhere to go that cover cards which could go up."""
    short_win: int | None
    """For a won game, the single moves of a short win: no more than the player's own."""
    proven: Review

    @property
    def key_moment(self) -> Moment | None:
        return self.moments[0] if self.moments else None

    @property
    def sound(self) -> bool:
        """Whether there is no moment in enough decisions to judge by."""
        return len(self.decisions) >= _ENOUGH_DECISIONS and not self.moments


def decisions(opening: Position, moves: Sequence[Move]) -> tuple[int, ...]:
    """For each decision of a game, how many moves had been made before it.

    A carried run is one decision. A safe card is none, nor is a draw when nothing else can move.
    """
    return tuple(decision.moves_before for decision in find_decisions(opening, moves))


def assess(
    opening: Position, moves: Sequence[Move], *, secret: bool = True, proven: Review | None = None
) -> Assessment:
    """Judge a game of legal moves, finished or not. No move is blamed once it is proven lost.

    If the deal is `secret`, only the cards that the player saw are used. Otherwise the solver also
    looks briefly for wins with the real stock, unless it is handed what `review` has `proven`.
    """
    wins = WinSearch(opening, moves, proven or NOTHING_PROVEN)
    if not proven:
        wins.look_quickly(secret=secret)
    proven, positions, end = wins.found, wins.positions, wins.positions[-1].layout
    chances = tuple(_chances(positions, proven))
    made = list(find_decisions(opening, moves))
    in_time = [it for it in made if not proven.is_lost(it.moves_before)]
    mistakes = find_mistakes(in_time, positions, chances)
    moments = tuple(islice(_moments(mistakes, wins), _MOST_MOMENTS))
    return Assessment(
        moments=moments,
        chances=chances,
        cause=None if end.won else _cause(moments, mistakes, chances, proven),
        decisions=tuple(decision.moves_before for decision in made),
        matched=len(made) - len(mistakes),
        blockers=_blockers(end) if is_dead(end) else (),
        short_win=_short_win(opening, moves) if end.won else None,
        proven=proven,
    )


def _chances(positions: Sequence[Position], proven: Review) -> Iterator[float]:
    """As `win_chance` of each position, but with no stock it uses what is already `proven`."""
    estimated = cache(estimate)  # A card that moves back and forth brings the same layouts round.
    for made, (layout, stock) in enumerate(positions):
        settled = not stock and (proven.is_won(made) or proven.is_lost(made))
        yield float(proven.is_won(made)) if settled else estimated(layout)


def _moments(mistakes: Sequence[Mistake], wins: WinSearch) -> Iterator[Moment]:
    """Explain each mistake that is large enough, if there is advice that a person could follow."""
    for mistake in mistakes:
        (made, layout, play, moves_after), before, after, plan, recovery = mistake
        advice = advise(layout, play, plan, recovery) if mistake.cost >= _LEAST_MOMENT else None
        if not advice or (advice.plays > _MOST_PLAYS and mistake.cost < 1):
            continue
        position, line = wins.positions[made], advice.better
        if before == 1 and not position.stock:
            rest = solve(position.after_all(line), _WIN_BUDGET)
            line += rest.moves if rest.verdict == Verdict.WON else ()
        steps, kept_win = tuple(cut_into_plays(position, line)), wins.found.is_won(moves_after)
        yield Moment(made + 1, play, advice.better, advice.reason, steps, before, after, kept_win)


def _cause(
    moments: Sequence[Moment], mistakes: Sequence[Mistake], chances: Sequence[float], proven: Review
) -> Cause:
    end, total = len(chances) - 1, sum(mistake.cost for mistake in mistakes)
    # By the whole points that the player is shown, so that the verdict agrees with them.
    falls = (round(it.chance_before, 2) - round(it.chance_after, 2) for it in moments[:1])
    worst = round(next(falls, 0), 2)
    worth_playing_on = chances[end] >= max(total, min(_LITTLE, chances[0] / 2))
    if proven.is_won(end) or (worth_playing_on and not proven.is_lost(end)):
        return Cause.STOPPED
    if worst >= _LITTLE:
        return Cause.MISTAKE
    return Cause.SLIPS if total >= _LITTLE else Cause.CARDS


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
