"""Finds the player's place in a plan that was made earlier, such as a review's."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from solitaire.errors import IllegalMove
from solitaire.layout import Layout
from solitaire.plays import Play
from solitaire.shortcuts import after_safe, safe_moves
from solitaire.solver.plans import same_columns
from solitaire.steps import PlayStep


def rest_of_plan(layout: Layout, plan: Sequence[PlayStep]) -> Iterator[PlayStep]:
    """Yield the plan's plays from this layout up to and including a draw. Safe cards go first.

    A layout is on the plan whatever the order of its columns, and whether or not the plan has sent
    up its safe cards yet. If it is not on the plan, only its safe cards are yielded.
    """
    ahead = [step for step in plan if step.before.stock == layout.stock and not step.safe]
    shapes = [after_safe(step.before).shape for step in ahead]
    while True:
        for move in safe_moves(layout):
            yield PlayStep(layout, Play(*move))
            layout = layout.after(move)
        if layout.shape not in shapes:
            return
        # If the plan comes back to a layout, its last visit is the one that leads on.
        index = len(shapes) - 1 - shapes[::-1].index(layout.shape)
        if not (step := _same_play(ahead[index], layout)):
            return
        yield step
        if step.draws:
            return
        layout, ahead, shapes = step.after, ahead[index + 1 :], shapes[index + 1 :]


def _same_play(planned: PlayStep, layout: Layout) -> PlayStep | None:
    """Make a planned play in the player's own layout, unless a safe card was a part of it."""
    before = after_safe(planned.before)
    place = {} if before == layout else same_columns(before, layout)
    source, target, cards = planned.play
    step = PlayStep(layout, Play(place.get(source, source), place.get(target, target), cards))
    with suppress(IllegalMove):
        if step.draws or after_safe(step.after).shape == after_safe(planned.after).shape:
            return step
    return None
