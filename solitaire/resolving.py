"""Finds the play that an instruction means in a layout, or says why there is none."""

from collections.abc import Hashable
from contextlib import suppress

from solitaire.cards import Card
from solitaire.errors import AmbiguousMove, IllegalMove
from solitaire.layout import Layout, run_refusal, top_run
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, SOURCES, STOCK, WASTE, Place, place_code
from solitaire.notation import Anywhere, Instruction, Label, Source, Target
from solitaire.pad import Destination, destination, tapped
from solitaire.phrases import Phrase
from solitaire.plays import Play, after_play, head, plays_from


def resolve_play(layout: Layout, instruction: Instruction) -> Play:
    """The one play that an instruction can mean. If it is illegal, playing it will say why."""
    source, target, _ = instruction
    if source == STOCK:
        return Play(*DRAW)
    if target is Anywhere.FITTING:
        _check_not_meant_as_carry(layout, source, target)
    candidates = [
        Play(place, onto, cards)
        for place, cards in _sources(layout, source, target)
        for onto in _targets(layout, place, cards, target, by_card=not isinstance(source, int))
    ]
    results: dict[Hashable, Play] = {}
    for play in candidates:
        with suppress(IllegalMove):
            results.setdefault(after_play(layout, play).shape, play)
    if len(results) > 1:
        *others, last = (write_play(layout, play) for play in sorted(results.values()))
        raise AmbiguousMove(
            # Translators: Twins are the two copies of a card. Each place holds moves to type.
            "Twins fit, and it matters which you mean: type {one} or {other}.",
            one=" / ".join(others),
            other=last,
        )
    if not results:
        _check_not_meant_as_carry(layout, source, target)
    return next(iter(results.values()), candidates[0])


def write_play(layout: Layout, play: Play) -> str:
    """A play as one word that can mean no other: `3-7`, or for a run `3:JSx2-7`."""
    if play.cards == 1:
        return str(play.move)
    run = f"{head(layout, play).code}x{play.cards}"
    return f"{place_code(play.source)}:{run}-{place_code(play.target)}"


def write_card_up(layout: Layout, source: Place) -> str:
    """A move up as one word that names its card: `2D-f`, or `8:2D-f` if the twin is exposed too."""
    card = layout.pile(source)[-1]
    place = f"{place_code(source)}:" if len(_showing(layout, card)) > 1 else ""
    return f"{place}{card.code}-f"


def _check_not_meant_as_carry(layout: Layout, source: Source, target: Target) -> None:
    """Refuse a move of one card where only its whole run fits, and say what to type."""
    if not isinstance(source, int) or source not in COLUMNS or layout.empty_column is None:
        return
    exposed = layout.exposed()
    fitting = [
        play
        for play in plays_from(layout, source)
        if destination(layout, play) is not Destination.EMPTY_COLUMN
        and target in (play.target, exposed.get(play.target), Anywhere.FITTING)
    ]
    if fitting and all(play.cards > 1 for play in fitting):
        carry = fitting[0]
        top = head(layout, carry)
        raise IllegalMove(
            "{head} to {last} is a run, and a column's number moves one card. "
            "To carry the run, type {typed}.",
            head=top,
            last=exposed[source],
            typed=f"{top}×{carry.cards} {place_code(carry.target)}",
        )


def _sources(layout: Layout, source: Source, target: Target) -> list[tuple[Place, int]]:
    """List where the cards may be taken from, and how many."""
    if isinstance(source, Label):
        if target is Anywhere.FITTING and source.cards == 1 and source.place is not None:
            # The pad names a run by its highest card, without its length.
            source = source._replace(cards=_runs_from(layout, source.card).get(source.place, 1))
        return [(place, source.cards) for place in _labelled(layout, source)]
    if isinstance(source, Card):
        runs = _runs_from(layout, source)
        if runs:
            found = [(place, 1) for place in _showing(layout, source)] or list(runs.items())
            # A twin that has no move at all must not stop the one that has.
            movable = [it for it in found if plays_from(layout, it[0])]
            return movable if movable and target is Anywhere.FITTING else found
        raise IllegalMove(_why_not_exposed(layout, source))
    if source == FOUNDATION:
        raise IllegalMove("That can't be done: a card never comes back from a foundation.")
    return [(source, 1)]


def _runs_from(layout: Layout, card: Card) -> dict[Place, int]:
    """The piles where a card is exposed or heads a run, and how many cards would move with it."""
    runs = {place: top_run(layout.columns[place]) for place in COLUMNS} | {WASTE: layout.waste[-1:]}
    return {place: len(run) - run.index(card) for place, run in runs.items() if card in run}


def _labelled(layout: Layout, label: Label) -> list[Place]:
    """List the piles that match a label. One copied from an older table may match none."""
    card, named, cards = label
    runs = {at: size for at, size in _runs_from(layout, card).items() if named in (None, at)}
    if places := [place for place, size in runs.items() if size == cards]:
        return places
    for place, size in runs.items():
        raise IllegalMove(_wrong_length(card, place, size, cards))
    raise IllegalMove(
        _why_not_exposed(layout, card) if named is None else _not_at(layout, card, named)
    )


def _wrong_length(card: Card, place: Place, size: int, asked: int) -> Phrase:
    if size == 1:
        # Translators: {asked} is the number of cards that the player tried to move.
        return Phrase(
            "{card} is a single card, and the move is for {asked}.", card=card, asked=asked
        )
    # Translators: {size} and {asked} are numbers of cards.
    return Phrase(
        "{card} in column {column} heads a run of {size}, and the move is for {asked}.",
        card=card,
        column=place + 1,
        size=size,
        asked=asked,
    )


def _targets(
    layout: Layout, source: Place, cards: int, target: Target, *, by_card: bool
) -> list[Place]:
    """List where the cards may be meant to go."""
    pile = layout.pile(source)
    if not pile:
        return [FOUNDATION]  # Any will do: the rules refuse an empty source first.
    card = pile[-cards]
    if isinstance(target, Label):
        assert target.place is not None
        if target.place not in _showing(layout, target.card):
            raise IllegalMove(_not_at(layout, target.card, target.place))
        return [target.place]
    if isinstance(target, Card):
        places = _targets_showing(layout, card, target)
    elif target is Anywhere.FITTING:
        # A card with no destination may be copied from the pad, so it does what its button does.
        taps = tapped(layout, source) if by_card else []
        places = [play.target for play in taps if play.cards == cards]
        places = places or _fitting_targets(layout, card, cards)
    elif target is Anywhere.EMPTY_COLUMN:
        if layout.empty_column is None:
            raise IllegalMove("There is no empty column for {card}.", card=card)
        places = [layout.empty_column]
    else:
        places = [target]
    if cards > 1 and FOUNDATION in places:
        raise IllegalMove(run_refusal(card, pile[-1]))
    return places


def _targets_showing(layout: Layout, card: Card, target: Card) -> list[Place]:
    on_foundation = target.rank in layout.reached(target.suit)
    if on_foundation and target.fits_on(card):
        return [FOUNDATION]
    if columns := [place for place in _showing(layout, target) if place != WASTE]:
        return columns
    if _showing(layout, target):
        raise IllegalMove("{card} is on the waste, and nothing can be put there.", card=target)
    raise IllegalMove(_why_not_exposed(layout, target, moving=False))


def _fitting_targets(layout: Layout, card: Card, cards: int) -> list[Place]:
    if cards == 1 and layout.can_go_up(card):
        return [FOUNDATION]
    exposed = layout.exposed().items()
    if columns := [place for place, onto in exposed if place != WASTE and card.fits_on(onto)]:
        return columns
    if cards > 1:
        why = Phrase("{card} heads a run, and no column has a card for it to go on.", card=card)
    else:
        why = Phrase("{card} can't go up yet, and no column has a card for it to go on.", card=card)
    # Translators: Keep "e", which is typed.
    advice = None if layout.empty_column is None else Phrase("Add e to put it in the empty column.")
    raise IllegalMove(Phrase.sentences(why, advice))


def _showing(layout: Layout, card: Card) -> list[Place]:
    return [place for place, exposed in layout.exposed().items() if exposed == card]


def _not_at(layout: Layout, card: Card, place: Place) -> Phrase:
    pile, column = layout.pile(place), place + 1
    if card in pile:
        return _buried(layout, card, place)
    if place == WASTE:
        return Phrase("{card} isn't in the waste.", card=card)
    if not pile:
        return Phrase("{card} isn't in column {column}, which is empty.", card=card, column=column)
    return Phrase(
        "{card} isn't in column {column}, which shows {top}.",
        card=card,
        column=column,
        top=pile[-1],
    )


def _buried(layout: Layout, card: Card, place: Place) -> Phrase:
    top = layout.pile(place)[-1]
    if place == WASTE:
        return Phrase("{card} is buried under {top} in the waste.", card=card, top=top)
    return Phrase(
        "{card} is buried under {top} in column {column}.", card=card, top=top, column=place + 1
    )


def _why_not_exposed(layout: Layout, card: Card, *, moving: bool = True) -> Phrase:
    """Say where a covered or missing card is, using only what the table shows."""
    if holders := [place for place in SOURCES if card in layout.pile(place)]:
        nearest = min(holders, key=lambda place: layout.pile(place)[::-1].index(card))
        return _buried(layout, card, nearest)
    if max(layout.reached(card.suit)) < card.rank:
        return Phrase("{card} hasn't been drawn yet.", card=card)
    if moving:
        return Phrase(
            "{card} is already on a foundation, and a card never comes back from there.", card=card
        )
    return Phrase(
        "{card} is already on a foundation, and only the next rank up in its suit can follow it.",
        card=card,
    )
