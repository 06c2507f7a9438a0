"""Chooses the mistakes that a review shows, and their order: the win first, and then cards."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from operator import attrgetter

from solitaire.moves import DRAW
from solitaire.solver.moments.advice import advise
from solitaire.solver.moments.choices import Decision, is_hinted
from solitaire.solver.moments.playouts import Mistake, cards_lost
from solitaire.solver.moments.wins import WinSearch
from solitaire.solver.regrets import Regret
from solitaire.solver.search.beam import solve
from solitaire.solver.search.budget import Budget, Meter
from solitaire.solver.search.solution import Verdict

_ONE_PASS = Budget(states=2_400)
"""Enough for the solver's first and narrowest pass through a whole stock."""
_SECOND_LOOK = Budget(states=4_500)
_MOST_SECOND_LOOKS = 2
_HALVING_REGRET = 8_000
"""A mistake with this regret is taken to halve the chance of winning."""
_LEAST_REGRET = 200
"""About a tenth of a card."""
_LEAST_FURTHER_COST = 1
"""In cards. Once there is one moment, a slight one adds nothing."""
_MOST_CANDIDATES = 3
_MOST_PLAYS = 7
"""Nobody can be blamed for missing a longer plan."""
_MOST_MOMENTS = 3
_NEIGHBOURS = 4
"""Decisions within so many moves of each other are taken for one mistake."""


def worst_mistakes(regrets: Mapping[Decision, Regret], wins: WinSearch) -> dict[Mistake, bool]:
    """Return up to three mistakes in order, each with whether the game was already gone.

    None of them is a move after which `wins` knows a win.
    """
    mistakes = _explained(regrets)
    fatal = _fatal(mistakes, regrets, wins)
    first = fatal or _most_at_stake(_not_cleared(mistakes, wins), wins)
    if not first:
        return {}
    others = [it for it in _not_cleared(mistakes, wins) if not _one_mistake(it, first)]
    others = sorted(others, key=attrgetter("regret"), reverse=True)[:_MOST_CANDIDATES]
    costs = dict(zip(others, cards_lost(others), strict=True))
    chosen = [first]
    for mistake in sorted(others, key=costs.__getitem__, reverse=True):
        is_new = not any(_one_mistake(mistake, other) for other in chosen)
        if is_new and costs[mistake] >= _LEAST_FURTHER_COST:
            chosen.append(mistake)
    gone = {it: wins.is_gone(it.decision.moves_before) for it in chosen}
    kept = sorted(chosen, key=gone.__getitem__)[:_MOST_MOMENTS]
    return {mistake: gone[mistake] for mistake in kept}


def _explained(regrets: Mapping[Decision, Regret]) -> list[Mistake]:
    """List the decisions with a regret for which there is advice that a person could follow."""
    return [
        Mistake(decision, amount, advice)
        for decision, (amount, plan, recovery, rough) in regrets.items()
        if amount >= _LEAST_REGRET
        and not rough
        and (advice := advise(decision.layout, decision.play, plan, recovery))
        and advice.plays <= _MOST_PLAYS
    ]


def _not_cleared(mistakes: Sequence[Mistake], wins: WinSearch) -> list[Mistake]:
    return [mistake for mistake in mistakes if not wins.is_won(mistake.decision.moves_after)]


def _fatal(
    mistakes: Sequence[Mistake], regrets: Mapping[Decision, Regret], wins: WinSearch
) -> Mistake | None:
    """Find the decision before which the solver wins, and after which it doesn't."""
    endgame = [decision.moves_before for decision in regrets if not decision.layout.stock]
    if endgame and wins.try_to_win(endgame[0], _SECOND_LOOK):
        wins.bisect(endgame, _SECOND_LOOK)
    else:
        wins.bisect([mistake.decision.moves_after for mistake in mistakes], _ONE_PASS)
        for mistake in _not_cleared(mistakes, wins)[:_MOST_SECOND_LOOKS]:
            decision = mistake.decision
            if not wins.try_to_win_by(decision.moves_before, mistake.advice.better, _SECOND_LOOK):
                break
            if not wins.try_to_win(decision.moves_after, _SECOND_LOOK):
                return mistake
    last = next((decision for decision in regrets if not wins.is_won(decision.moves_after)), None)
    if last and wins.is_won(last.moves_before):
        return _against_the_win(last, regrets[last], wins)
    return None


def _against_the_win(decision: Decision, regret: Regret, wins: WinSearch) -> Mistake | None:
    """Explain the last decision that had a win, by the winning line that it left.

    While there is a stock, a play that looked right is blamed only if it is proven to lose, and
    never if a hint would have given it.
    """
    layout, play = decision.layout, decision.play
    by_hindsight = bool(layout.stock) and not regret.amount
    if by_hindsight and (
        not wins.is_lost(decision.moves_after) or is_hinted(layout, play, Meter(Budget()))
    ):
        return None
    win = solve(wins.positions[decision.moves_before], _SECOND_LOOK)
    if win.verdict != Verdict.WON:
        return None
    to_next_draw = list(takewhile(lambda move: move != DRAW, win.moves))
    advice = advise(layout, play, to_next_draw, regret.recovery)
    return Mistake(decision, regret.amount, advice, by_hindsight) if advice else None


def _most_at_stake(mistakes: Sequence[Mistake], wins: WinSearch) -> Mistake | None:
    """Guess which mistake took most from the chance of winning. They come in the order played.

    Each takes a share of what the earlier ones left, so a late blunder in a spoilt game counts for
    little. One in a game that was already gone is chosen only if there is no other.
    """
    chance, stakes = 1.0, {}
    for mistake in mistakes:
        stakes[mistake] = chance * mistake.regret / (mistake.regret + _HALVING_REGRET)
        chance -= stakes[mistake]
    ranked = sorted(mistakes, key=stakes.__getitem__, reverse=True)
    in_time = (it for it in ranked if not wins.is_gone(it.decision.moves_before))
    return next(in_time, ranked[0] if ranked else None)


def _one_mistake(one: Mistake, other: Mistake) -> bool:
    apart = abs(one.decision.moves_before - other.decision.moves_before)
    return apart <= _NEIGHBOURS or one.advice.point == other.advice.point
