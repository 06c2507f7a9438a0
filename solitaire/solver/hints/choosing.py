"""Hints: the next play of the fair player, or of a given plan, and the reason for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.phrases import Phrase
from solitaire.plays import Play, after_play, first_play
from solitaire.shortcuts import after_safe, safe_moves
from solitaire.solver.fair import FairPlayer
from solitaire.solver.hints.following import rest_of_plan
from solitaire.solver.hints.reasons import aim_of, why_draw, why_first, why_play, why_safe
from solitaire.solver.plans import play_steps
from solitaire.steps import PlayStep


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: Phrase
    """Completes a sentence such as "7♥ onto 8♥: frees column 4 in 2 moves"."""
    cards: int = 1
    """How long a run is carried from the move's source to its target."""

    @property
    def play(self) -> Play:
        return Play(*self.move, self.cards)


def hint(layout: Layout) -> Hint | None:
    """The next move of `play_fair`, or None if nothing useful is left.

    Following hints therefore wins every easy deal. `FairPlayer.next_moves` says why it never loops.
    """
    if safe := safe_hint(layout):
        return safe
    player = FairPlayer()
    if not (moves := player.next_moves(layout)):
        return None
    explain = why_draw if moves[0] == DRAW else why_play
    return Hint(moves[0], explain(layout, player.plan(layout)))


def hint_play(layout: Layout, plan: Sequence[PlayStep] = ()) -> Hint | None:
    """As `hint`, but a run is carried as one play, and the first empty column stands for all.

    A hint takes the table to a layout that the fair player passes through, but for the order of
    the columns. So a run that the fair player leaves half carried is hinted in parts.

    While the layout is on `plan`, such as a moment's, the hint is that plan's next play instead.
    """
    if known := safe_hint(layout) or planned_hint(layout, plan):
        return known
    player = FairPlayer()
    if steps := _plays_to_progress(player, layout):
        end, play = steps[-1].after, steps[0].play
        return Hint(play.move, why_first(steps + play_steps(end, player.plan(end))), play.cards)
    return Hint(DRAW, why_draw(layout, player.plan(layout))) if layout.stock else None


def safe_hint(layout: Layout) -> Hint | None:
    """Return the hint to send up a safe card, if there is one."""
    move = next(safe_moves(layout), None)
    return Hint(move, why_safe(layout.pile(move.source)[-1])) if move else None


def planned_hint(layout: Layout, plan: Sequence[PlayStep]) -> Hint | None:
    """Return a plan's next play, or None if the layout isn't on the plan or has a safe card."""
    steps = list(rest_of_plan(layout, plan))
    if not steps or steps[0].safe:
        return None
    if steps[0].draws:
        return Hint(DRAW, why_draw(layout, ()))
    play = steps[0].play
    return Hint(play.move, aim_of([step for step in steps if not step.draws]), play.cards)


def _plays_to_progress(player: FairPlayer, layout: Layout) -> list[PlayStep]:
    """The hints from here to a draw, a play from the waste or a card sent up. A draw is left out.

    If they would come round in a circle there are none, as in `FairPlayer.next_moves`.
    """
    steps: list[PlayStep] = []
    passed = {layout}
    while moves := player.next_moves(layout):
        if moves[0] == DRAW:
            return steps
        steps.append(PlayStep(layout, _hinted_play(player, layout, moves)))
        if not moves[0].between_columns:
            return steps
        if (layout := steps[-1].after) in passed:
            break
        passed.add(layout)
    return []


def _hinted_play(player: FairPlayer, layout: Layout, moves: list[Move]) -> Play:
    play, _ = first_play(layout, moves)
    if moves[0].between_columns:
        # The player breaks off a carry to send up the safe cards that it uncovers.
        planned, taken = first_play(layout, player.plan(layout))
        if planned.cards > play.cards:
            end = after_safe(after_play(layout, planned))
            path = islice(_path(player, layout), taken + end.cards_up - layout.cards_up)
            if any(each.shape == end.shape for each in path):
                play = planned
    empty = layout.empty_column
    if empty is not None and PlayStep(layout, play).fills_column:
        return play._replace(target=empty)
    return play


def _path(player: FairPlayer, layout: Layout) -> Iterator[Layout]:
    """The layouts that the player passes through while it moves between columns or plays safe."""
    while True:
        for move in player.next_moves(layout) or [DRAW]:
            if move == DRAW or not (move.between_columns or PlayStep(layout, Play(*move)).safe):
                return
            yield (layout := layout.after(move))
