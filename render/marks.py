"""Which cards and places the last action, a hint and a review point at. Nothing here paints."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from render.box import Box
from render.geometry import Arrangement, foundation_box
from render.palette import Ink
from render.scene import Scene
from solitaire.layout import Layout
from solitaire.moves import FOUNDATION, WASTE, Place
from solitaire.plays import Play


class Marks(NamedTuple):
    labels: dict[Place, Ink]
    """The labels to highlight: where cards came from, and both ends of a hint."""
    rings: list[tuple[Box, Ink]]
    """The cards and empty places to ring: where cards went, and both ends of a hint."""
    arrows: dict[Ink, tuple[Box, Box]]
    """The ends of the arrow of a hint, and of what was played."""


def marks(scene: Scene, arrangement: Arrangement) -> Marks:
    """What to highlight: the last action in gold, and over it the ends of any arrow."""
    labels = dict.fromkeys((move.source for move in scene.last), Ink.GOLD)
    arrived = [*_in_piles(scene, arrangement), *_on_foundations(scene, arrangement)]
    rings = [(box, Ink.GOLD) for box in arrived]
    arrows = {}
    for ink, play in _arrows(scene).items():
        labels |= {place: ink for place in play.move if place != FOUNDATION}
        source, target = arrows[ink] = _ends(play, scene.layout, arrangement)
        rings += (_down_to(source, arrangement.exposed(play.source)), ink), (target, ink)
    return Marks(labels, rings, arrows)


def marked_runs(scene: Scene, taps: Iterable[Play]) -> dict[Place, list[int]]:
    """For each pile, how many cards from its exposed end each of its marks takes in."""
    runs = defaultdict(list)
    for play in (*_arrows(scene).values(), *taps):
        runs[play.source].append(play.cards)
    for place, count in _arrivals(scene).items():
        runs[place].append(count)
    return runs


def _ends(play: Play, layout: Layout, arrangement: Arrangement) -> tuple[Box, Box]:
    """The card that heads a legal play, and the card or empty place that it would cover."""
    pile = arrangement.piles.get(play.source)
    source = pile[-play.cards].box if pile else arrangement.base(play.source)
    if play.target != FOUNDATION:
        return source, arrangement.exposed(play.target)
    card = layout.pile(play.source)[-1]
    twin = layout.reached(card.suit).index(card.rank - 1)
    return source, foundation_box(2 * card.suit + twin)


def _arrows(scene: Scene) -> dict[Ink, Play]:
    """The plays to point out. The later one's marks lie on top."""
    arrows = {Ink.PLAYED: scene.played} if scene.played else {}
    if scene.hint:
        arrows[Ink.HINT] = Play(*scene.hint, scene.hint_cards)
    return arrows


def _arrivals(scene: Scene) -> dict[Place, int]:
    """How many cards the last action put on each column and the waste, and left there."""
    arrived: Counter[Place] = Counter()
    for source, target in scene.last:
        arrived[source] = max(0, arrived[source] - 1)
        arrived[target] += 1
    return {place: count for place, count in arrived.items() if count and place != FOUNDATION}


def _in_piles(scene: Scene, arrangement: Arrangement) -> Iterator[Box]:
    """What to ring of the cards that arrived: a column's together, and the waste's each alone."""
    for place, count in _arrivals(scene).items():
        boxes = [placed.box for placed in arrangement.piles[place][-count:]]
        yield from boxes if place == WASTE else (_down_to(box, boxes[-1]) for box in boxes[:1])


def _down_to(first: Box, last: Box) -> Box:
    return first._replace(bottom=last.bottom)


def _on_foundations(scene: Scene, arrangement: Arrangement) -> list[Box]:
    boxes, unmarked = [], list(scene.sent_up)
    # Of twin foundations that show the same card, the right one got there last.
    for card, _, box in reversed(arrangement.foundations):
        if card in unmarked:
            unmarked.remove(card)
            boxes.append(box)
    return boxes
