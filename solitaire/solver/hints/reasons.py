"""Why a hint is good, in a player's words.

A reason tells only what the layout shows or what the plan goes on to do. It is one or more
whole clauses, with no capital and no full stop, because it follows the name of the move.
"""

from collections.abc import Sequence

from solitaire.cards import ACE, Card
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, Move, Place
from solitaire.phrases import Phrase
from solitaire.plays import plays
from solitaire.solver.hints.drawbacks import drawback
from solitaire.solver.plans import following_from, play_steps
from solitaire.solver.regrets import regret
from solitaire.steps import PlayStep, in_pile

_FORESIGHT = 5
"""How many plays ahead a reason may look and still be followed by eye."""
_DIGGING_DEPTH = 4


def why_safe(card: Card) -> Phrase:
    if card.rank == ACE:
        # Translators: The clauses of this file are reasons, shown as "💡 7♥ onto 8♥: reason."
        # Where one has no subject, the subject is that move.
        return Phrase("an ace is never any use on the table")
    below = Card(card.rank - 1, card.suit)
    return Phrase("both {card} are up, so nothing is left to put on it", card=below)


def why_draw(layout: Layout, plan: Sequence[Move]) -> Phrase:
    """Why to draw, when `plan` holds the good moves that are being put off."""
    steps, prospect = play_steps(layout, plan), _prospect(layout)
    stuck = (
        Phrase("{card} has nowhere to go", card=layout.waste[-1])
        if layout.waste
        else Phrase("the waste is empty")
    )
    if held := next((step for step in _open_plays(layout) if step.from_waste), None):
        # Translators: {reason} is a whole clause, such as "moving 7♥ onto 8♥ would bury A♠".
        why = Phrase(
            "{card} should wait, as {reason}", card=held.card, reason=drawback(held, steps).would
        )
    elif tempting := _tempting(layout):
        # The same moves may wait through many draws, so each draw tells of them another way.
        step = tempting[layout.stock // 2 % len(tempting)]
        why = _and(stuck, _later(step) if _can_wait(step, steps) else drawback(step, steps).would)
    else:
        return _and(stuck, prospect)
    return why if layout.stock % 2 else besides(why, prospect)


def why_play(layout: Layout, plan: Sequence[Move]) -> Phrase:
    """Why to make the first single move of `plan`."""
    steps = play_steps(layout, plan)
    if steps[0].play.cards > 1:
        return Phrase("starts to carry {play}", play=steps[0].name)
    return why_first(steps)


def aim_of(steps: Sequence[PlayStep]) -> Phrase:
    """Describe the most useful result of a plan's first play."""
    aims = _Aims(steps)
    return (
        aims.wins()
        or aims.frees_column()
        or aims.uncovers()
        or aims.makes_place()
        or aims.digs()
        or aims.plays_waste()
        or aims.prepares()
    )


def why_first(steps: Sequence[PlayStep]) -> Phrase:
    """Why to make the first play of a plan, and not one that is more tempting."""
    aim, first = aim_of(steps), steps[0]
    if _Aims(steps).wins():
        return aim
    passed = next((step for step in _tempting(first.before) if _looks_better(step, first)), None)
    if passed and not _is_planned(passed, steps):
        return besides(aim, drawback(passed, steps).would)
    return aim


def besides(first: Phrase, second: Phrase) -> Phrase:
    # Translators: Two whole clauses.
    return Phrase("{first}; {second}", first=first, second=second)


def _and(first: Phrase, second: Phrase) -> Phrase:
    # Translators: Two whole clauses.
    return Phrase("{first}, and {second}", first=first, second=second)


class _Aims:
    """The aims that a plan's first play may have. Each method words one, or returns None."""

    def __init__(self, steps: Sequence[PlayStep]) -> None:
        self._steps = steps
        self._first = steps[0]
        self._before, (self._source, self._target, _) = steps[0].before, steps[0].play
        self._after = steps[0].after
        self._consequences = [steps[index] for index in following_from(steps)]

    def wins(self) -> Phrase | None:
        if self._steps[-1].after.won and len(self._steps) <= _FORESIGHT:
            return Phrase.plural(
                "wins the game in {count} move",
                "wins the game in {count} moves",
                count=len(self._steps),
            )
        return None

    def frees_column(self) -> Phrase | None:
        empties = self._before.columns.count(())
        for count, step in enumerate(self._steps[:_FORESIGHT], start=1):
            emptied = step.empties_column and step.play.source == self._source
            if emptied and step.after.columns.count(()) > empties:
                column = self._source + 1
                if count == 1:
                    return Phrase("empties column {column}", column=column)
                return Phrase.plural(
                    "frees column {column} in {count} move",
                    "frees column {column} in {count} moves",
                    count=count,
                    column=column,
                )
        return None

    def uncovers(self) -> Phrase | None:
        if not (card := self._first.uncovered):
            return None
        named = self._first.beside_twin(card)
        if self._after.can_go_up(card):
            return Phrase("uncovers {card}, which can go up", card=named)
        use = self._next_at(self._source)
        if not use or not use.onto:
            return None
        if use.play.source == self._source:
            return Phrase(
                "uncovers {cards}, which can then go onto {card}",
                cards=named if use.play.cards == 1 else use.cards_named,
                card=use.onto,
            )
        if use.card == self._first.card:
            return None
        return Phrase("uncovers {card} as a place for {cards}", card=named, cards=use.cards_named)

    def makes_place(self) -> Phrase | None:
        if self._first.goes_up:
            rank, suit = self._first.card
            following = Card(rank + 1, suit)
            sent_up = (step.card for step in self._consequences[:_FORESIGHT] if step.goes_up)
            if following in sent_up and not self._before.can_go_up(following):
                return Phrase("lets {card} follow it up", card=following)
            return None
        use = self._next_at(self._target)
        if use and use.play.target == self._target:
            return Phrase("makes a place for {card}", card=in_pile(use.card, use.play.source))
        return None

    def digs(self) -> Phrase | None:
        for depth, card in enumerate(reversed(self._after.pile(self._source)[-_DIGGING_DEPTH:])):
            if self._after.can_go_up(card):
                return Phrase.plural(
                    "digs towards {card}, which can go up, under {count} more card",
                    "digs towards {card}, which can go up, under {count} more cards",
                    count=depth,
                    card=self._first.beside_twin(card),
                )
        return None

    def plays_waste(self) -> Phrase | None:
        if not self._first.from_waste:
            return None
        if self._before.stock:
            return Phrase("saves {card} from being buried by the next draw", card=self._first.card)
        if not (card := self._first.uncovered):
            return Phrase("clears the waste")
        return Phrase("uncovers {card} in the waste", card=self._first.beside_twin(card))

    def prepares(self) -> Phrase:
        """The first gain that needs the play, or else what it does at once."""
        if aim := next(filter(None, map(_aim, self._consequences)), None):
            return aim
        cards, under = self._first.cards_named, self._first.uncovered
        uncovered = self._first.beside_twin(under) if under else None
        if self._first.goes_up and uncovered:
            return Phrase("scores, and uncovers {card}", card=uncovered)
        if self._first.onto and uncovered:
            return Phrase(
                "uncovers {card}, and puts {cards} in sequence", card=uncovered, cards=cards
            )
        if uncovered:
            return Phrase("uncovers {card}", card=uncovered)
        return Phrase("moves {cards} out of the way", cards=cards)

    def _next_at(self, place: Place) -> PlayStep | None:
        """The next play that takes from a pile or adds to it, if it comes soon."""
        return next(
            (step for step in self._consequences[:_FORESIGHT] if place in step.play.move), None
        )


def _aim(step: PlayStep) -> Phrase | None:
    if step.goes_up:
        return Phrase("works towards sending {card} up", card=step.card)
    if step.from_waste:
        return Phrase("works towards getting {card} off the waste", card=step.card)
    if step.empties_column:
        return Phrase("works towards emptying column {column}", column=step.play.source + 1)
    return None


def _open_plays(layout: Layout) -> list[PlayStep]:
    """List the legal plays, with those that go up first and those into an empty column last."""
    steps = (PlayStep(layout, play) for play in plays(layout))
    return sorted(steps, key=lambda step: (not step.goes_up, step.fills_column))


def _tempting(layout: Layout) -> list[PlayStep]:
    """What a newcomer would do with each pile: play it up, or onto a card that it wasn't on."""
    by_pile: dict[Place, PlayStep] = {}
    for step in _open_plays(layout):
        if step.goes_up or (step.onto and (step.from_waste or step.onto != step.uncovered)):
            by_pile.setdefault(step.play.source, step)
    return list(by_pile.values())


def _looks_better(step: PlayStep, hinted: PlayStep) -> bool:
    """Whether a newcomer would wonder why a tempting play is not the one hinted."""
    if step.after.shape == hinted.after.shape:
        return False
    if hinted.goes_up:
        return step.goes_up and step.card == hinted.card
    return step.goes_up or (step.from_waste and not hinted.from_waste)


def _is_planned(step: PlayStep, plan: Sequence[PlayStep]) -> bool:
    told = step.card, step.play.source, step.goes_up, step.onto
    return any((each.card, each.play.source, each.goes_up, each.onto) == told for each in plan)


def _can_wait(step: PlayStep, plan: Sequence[PlayStep]) -> bool:
    """Whether a play may be held out for later: it is planned, and a review wouldn't blame it.

    A plan may have a play that is good only after another. The words also fit a play onto a twin.
    """
    alike = (other for other in _open_plays(step.before) if str(other) == str(step))
    return _is_planned(step, plan) and not any(
        regret(other.before, other.play).amount for other in alike
    )


def _later(step: PlayStep) -> Phrase:
    if step.goes_up:
        return Phrase("{card} can still go up after the draw", card=step.card)
    return Phrase(
        "{cards} can still go onto {card} after the draw", cards=step.cards_named, card=step.onto
    )


def _prospect(layout: Layout) -> Phrase:
    """Say what a draw may bring. Some draws give the odds, and others a card to hope for."""
    tops = [top for place, top in layout.exposed().items() if place in COLUMNS]
    unseen = layout.unseen()
    playable = [card for card in unseen if layout.can_go_up(card) or any(map(card.fits_on, tops))]
    if not playable:
        return Phrase("no unseen card fits anywhere yet")
    if layout.stock % 4 > 1:
        return Phrase.plural(
            "{playable} of {count} unseen card would go up or onto a card",
            "{playable} of {count} unseen cards would go up or onto a card",
            count=layout.stock,
            playable=len(playable),
        )
    card = playable[layout.stock % len(playable)]
    if layout.can_go_up(card):
        return Phrase("a draw may bring {card}, which would go up", card=card)
    onto = Card(card.rank + 1, card.suit)
    return Phrase("a draw may bring {card}, which would go onto {onto}", card=card, onto=onto)
