"""Which cards and places the last action and a hint point at. Nothing here paints."""

from collections import Counter
from typing import NamedTuple

from render.box import Box
from render.geometry import Plan, foundation_box
from render.palette import Ink
from render.scene import Scene
from solitaire.layout import Layout
from solitaire.moves import FOUNDATION, Move, Place


class Marks(NamedTuple):
    tags: dict[Place, Ink]
    """The labels to light: where cards came from, and both ends of a hint."""
    rings: dict[Box, Ink]
    """The cards and empty places to ring: where cards went, and both ends of a hint."""
    arrow: tuple[Box, Box] | None


def marks(scene: Scene, plan: Plan) -> Marks:
    """The last action is marked in gold. Where a hint falls on the same spot, the hint shows."""
    tags = dict.fromkeys((move.source for move in scene.last), Ink.GOLD)
    rings = dict.fromkeys(_in_piles(scene, plan) + _on_foundations(scene, plan), Ink.GOLD)
    if scene.hint is None:
        return Marks(tags, rings, None)
    arrow = _ends(scene.hint, scene.layout, plan)
    tags |= {place: Ink.HINT for place in scene.hint if place != FOUNDATION}
    return Marks(tags, rings | dict.fromkeys(arrow, Ink.HINT), arrow)


def _in_piles(scene: Scene, plan: Plan) -> list[Box]:
    """The cards that the last action put on a column or the waste, and left there."""
    arrived: Counter[Place] = Counter()
    for source, target in scene.last:
        arrived[source] = max(0, arrived[source] - 1)
        arrived[target] += 1
    return [
        placed.box
        for place, count in arrived.items()
        if count and place != FOUNDATION
        for placed in plan.piles[place][-count:]
    ]


def _on_foundations(scene: Scene, plan: Plan) -> list[Box]:
    boxes, unmarked = [], list(scene.sent_up)
    # Of twin foundations that show the same card, the right one got there last.
    for card, _, box in reversed(plan.foundations):
        if card in unmarked:
            unmarked.remove(card)
            boxes.append(box)
    return boxes


def _ends(move: Move, layout: Layout, plan: Plan) -> tuple[Box, Box]:
    """The card that a legal move would take, and the card or empty place that it would cover."""
    source = plan.exposed(move.source)
    if move.target != FOUNDATION:
        return source, plan.exposed(move.target)
    card = layout.pile(move.source)[-1]
    twin = layout.reached(card.suit).index(card.rank - 1)
    return source, foundation_box(2 * card.suit + twin)
