"""Finds the decisions of a game, and rates each one from what the player could see."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from solitaire.layout import Layout
from solitaire.moves import DRAW, Move
from solitaire.plays import Play, after_play, plays
from solitaire.position import Position
from solitaire.solver.fair import WIDTH, FairPlayer
from solitaire.solver.hints.choosing import hint_play
from solitaire.solver.plans import PlayStep, next_play
from solitaire.solver.regrets import Regret, regret
from solitaire.solver.search.budget import Budget, Meter

_BUDGET = Budget(states=80_000)


class Decision(NamedTuple):
    """A choice that the player made. It holds no stock order, so no judgement can use one."""

    moves_before: int
    layout: Layout
    play: Play
    moves_after: int


def find_decisions(opening: Position, moves: Sequence[Move]) -> Iterator[Decision]:
    """Yield a game's decisions. A carried run is one. A safe card or a forced draw is none."""
    position, made = opening, 0
    while made < len(moves):
        layout = position.layout
        play, taken = next_play(layout, moves[made:])
        if plays(layout) if play.move == DRAW else not PlayStep(layout, play).safe:
            yield Decision(made, layout, play, made + taken)
        position = position.after_all(moves[made : made + taken])
        made += taken


def rate(decisions: Sequence[Decision]) -> dict[Decision, Regret]:
    """Return each decision's regret. A play that a hint would have given has none."""
    meter = Meter(_BUDGET)

    @cache  # A card that moves back and forth brings the same decision round many times.
    def rated(layout: Layout, play: Play) -> Regret:
        found = regret(layout, play, meter)
        hinted = found.amount and not found.rough and is_hinted(layout, play, meter)
        return found._replace(amount=0) if hinted else found

    return {decision: rated(decision.layout, decision.play) for decision in decisions}


def is_hinted(layout: Layout, play: Play, meter: Meter) -> bool:
    """Whether it is the fair player's own play, which two searches may still rate differently."""
    player, exposed = FairPlayer(), layout.exposed()
    plan = player.plan(layout)
    meter.charge(WIDTH)
    if play.move != DRAW and not (plan and exposed[plan[0].source] == exposed[play.source]):
        return False
    moves, advice = player.next_moves(layout), hint_play(layout)
    meter.charge(2 * WIDTH * len(moves))
    if not (moves and advice):
        return False
    own = {next_play(layout, moves)[0], advice.play}
    if DRAW in (play.move, moves[0], advice.move):
        return play in own
    return after_play(layout, play).shape in {after_play(layout, each).shape for each in own}


def with_shuffled_stock(layout: Layout, seed: int) -> Position:
    """Return a position that looks like this layout, with the unseen cards in a random order."""
    # Of all the generator's methods, only random() is promised never to change.
    fraction = Random(seed).random
    stock = sorted(layout.unseen(), key=lambda _: fraction())
    return Position(layout, tuple(stock[: layout.stock]))
