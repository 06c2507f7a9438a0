"""What a player can see of a game, and the moves that it allows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from solitaire.cards import ACE, ALL_CARDS, DECK, KING, Card, Pile, Suit
from solitaire.errors import IllegalMove
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, SOURCES, WASTE, Move, Place
from solitaire.phrases import Phrase

POINTS_PER_CARD = 500


class Layout(NamedTuple):
    """Every face-up card, and the size of the stock. It can't give away the stock's order."""

    columns: tuple[Pile, ...]
    waste: Pile
    foundations: tuple[int, ...]
    """The rank that each foundation has reached, 0 if empty: two per suit, the higher first."""
    stock: int

    @property
    def cards_up(self) -> int:
        return sum(self.foundations)

    @property
    def points(self) -> int:
        return self.cards_up * POINTS_PER_CARD

    @property
    def won(self) -> bool:
        return self.cards_up == ALL_CARDS

    @property
    def empty_column(self) -> Place | None:
        """The first empty column, if there is one."""
        return self.columns.index(()) if () in self.columns else None

    @property
    def shape(self) -> Hashable:
        """A key that is equal for layouts that differ only in the order of their columns."""
        return tuple(sorted(self.columns)), self.waste, self.foundations, self.stock

    def pile(self, place: Place) -> Pile:
        """The cards of a column or of the waste."""
        return self.waste if place == WASTE else self.columns[place]

    def exposed(self) -> dict[Place, Card]:
        """The cards that are free to move, by where they lie."""
        return {place: pile[-1] for place in SOURCES if (pile := self.pile(place))}

    def reached(self, suit: Suit) -> tuple[int, int]:
        """The ranks on top of a suit's two foundations, the higher first."""
        return self.foundations[2 * suit], self.foundations[2 * suit + 1]

    def can_go_up(self, card: Card) -> bool:
        return card.rank - 1 in self.reached(card.suit)

    def wanted(self) -> list[Card]:
        """The card that each unfinished foundation takes next."""
        return [Card(rank + 1, suit) for suit in Suit for rank in self.reached(suit) if rank < KING]

    def unseen(self) -> Pile:
        """The stock's cards by suit and rank, deduced from those that are face up."""
        seen = Counter(card for place in SOURCES for card in self.pile(place))
        return tuple(
            card
            for card in DECK
            for _ in range(sum(top < card.rank for top in self.reached(card.suit)) - seen[card])
        )

    def legal_moves(self) -> Iterator[Move]:
        """Every legal move, with one for each empty column."""
        for source, card in self.exposed().items():
            if self.can_go_up(card):
                yield Move(source, FOUNDATION)
            for target, column in enumerate(self.columns):
                if not column or card.fits_on(column[-1]):
                    yield Move(source, target)
        if self.stock:
            yield DRAW

    def after(self, move: Move) -> Layout:
        """The layout after any move but a draw, or `IllegalMove` with the reason."""
        source, target = move
        pile = self.pile(source)
        if not pile:
            raise IllegalMove(_nothing_to_move(source))
        card = pile[-1]
        columns, waste, foundations = list(self.columns), self.waste, self.foundations
        if source == WASTE:
            waste = pile[:-1]
        else:
            columns[source] = pile[:-1]
        if target == FOUNDATION:
            foundations = self._foundations_with(card)
        elif not (column := self.columns[target]) or card.fits_on(column[-1]):
            columns[target] = (*column, card)
        else:
            raise IllegalMove(self._why_not_onto(move))
        return Layout(tuple(columns), waste, foundations, self.stock)

    def _foundations_with(self, card: Card) -> tuple[int, ...]:
        ranks = self.foundations
        for index in (2 * card.suit, 2 * card.suit + 1):
            if ranks[index] == card.rank - 1:
                return (*ranks[:index], card.rank, *ranks[index + 1 :])
        below = max(rank for rank in self.reached(card.suit) if rank < card.rank)
        needed = Card(below + 1, card.suit)
        if needed.rank == ACE:
            raise IllegalMove(
                "{card} can't go up yet: foundations start with an ace, so {needed} comes first.",
                card=card,
                needed=needed,
            )
        raise IllegalMove(
            "{card} can't go up yet: foundations build up one rank at a time, "
            "so {needed} comes first.",
            card=card,
            needed=needed,
        )

    def _why_not_onto(self, move: Move) -> Phrase:
        card, onto = self.pile(move.source)[-1], self.columns[move.target][-1]
        if move.source == move.target:
            return already_there(card, move.target)
        if move.source in COLUMNS:
            for head in top_run(self.columns[move.source]):
                if head.fits_on(onto):
                    return run_refusal(head, card)
        if card.suit != onto.suit:
            return Phrase(
                "{card} can't go on {onto}: columns build down in the same suit.",
                card=card,
                onto=onto,
            )
        if onto.rank == ACE:
            return Phrase(
                "{card} can't go on {onto}: columns build down, and no rank is below an ace.",
                card=card,
                onto=onto,
            )
        wanted = Card(onto.rank - 1, onto.suit)
        return Phrase(
            "{card} can't go on {onto}: columns build down by one rank, so only {wanted} fits.",
            card=card,
            onto=onto,
            wanted=wanted,
        )


def top_run(column: Pile) -> Pile:
    """The cards at the exposed end of a column that lie in suit and sequence."""
    start = len(column) - 1
    while start > 0 and column[start].fits_on(column[start - 1]):
        start -= 1
    return column[start:]


def run_refusal(head: Card, exposed: Card) -> Phrase:
    return Phrase(
        "{head} to {last} is a run, and cards move one at a time: move {last} first.",
        head=head,
        last=exposed,
    )


def already_there(card: Card, column: Place) -> Phrase:
    return Phrase("{card} is already in column {column}.", card=card, column=column + 1)


def _nothing_to_move(source: Place) -> Phrase:
    if source == WASTE:
        return Phrase("There is no card to move: the waste is empty.")
    return Phrase("There is no card to move: column {column} is empty.", column=source + 1)
