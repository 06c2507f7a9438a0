"""A play in its layout, so that a message can say which card went where."""

from typing import NamedTuple

from solitaire.cards import Card
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, DRAW, FOUNDATION, WASTE, Move, Place
from solitaire.phrases import Phrase
from solitaire.plays import Play, after_play, head, single_moves
from solitaire.shortcuts import is_safe


class PlayStep(NamedTuple):
    """A play, and the layout in which it is made.

    A layout doesn't say what a draw will show, so a draw has no `after`, and a `card` only if it
    has been `drawn` already.
    """

    before: Layout
    play: Play
    drawn: Card | None = None

    @property
    def draws(self) -> bool:
        return self.play.move == DRAW

    @property
    def after(self) -> Layout:
        return after_play(self.before, self.play)

    @property
    def card(self) -> Card:
        """The card that moves: of a run, the highest."""
        return self.drawn or head(self.before, self.play)

    @property
    def onto(self) -> Card | None:
        """The card that it lands on in a column, unless the column is empty."""
        column = () if self.goes_up else self.before.columns[self.play.target]
        return column[-1] if column else None

    @property
    def uncovered(self) -> Card | None:
        left = self.before.pile(self.play.source)[: -self.play.cards]
        return left[-1] if left else None

    @property
    def goes_up(self) -> bool:
        return self.play.target == FOUNDATION

    @property
    def safe(self) -> bool:
        return self.goes_up and is_safe(self.before, self.card)

    @property
    def from_waste(self) -> bool:
        return self.play.source == WASTE

    @property
    def fills_column(self) -> bool:
        return not self.goes_up and not self.onto

    @property
    def empties_column(self) -> bool:
        """Whether it leaves one more column empty than there was."""
        return self.play.source in COLUMNS and not self.uncovered and not self.fills_column

    @property
    def moves(self) -> tuple[Move, ...]:
        return single_moves(self.before, self.play)

    @property
    def cards_named(self) -> str:
        """The card, or a run's highest card and its length, as in `J♠×3`."""
        return str(self.card) if self.play.cards == 1 else f"{self.card}×{self.play.cards}"

    @property
    def twin_is_free(self) -> bool:
        """Whether the twin of the card that moves is exposed in another pile."""
        exposed = self.before.exposed().items()
        return any(card == self.card and place != self.play.source for place, card in exposed)

    @property
    def twin_would_take_it(self) -> bool:
        """Whether the twin of the card that it lands on ends another column."""
        return sum(column[-1:] == (self.onto,) for column in self.before.columns) > 1

    def beside_twin(self, card: Card) -> Card | Phrase:
        """Name another card, so that it isn't taken for one that this play moves."""
        if card not in self.before.pile(self.play.source)[-self.play.cards :]:
            return card
        # Translators: A label for the second card of this rank and suit, not the one that moves.
        return Phrase("{card} (the other one)", card=card)

    @property
    def name(self) -> Phrase:
        """Such as "7♥ onto 8♥". It is a label, which a sentence takes as it is."""
        return Phrase.in_context("a move", "draw") if self.draws else self.named()

    @property
    def full_name(self) -> Phrase:
        """As `name`, but with the pile of each card whose twin is exposed too."""
        return self.name if self.draws else self.told_from(None)

    def told_from(self, other: "PlayStep | None") -> Phrase:
        """As `full_name`, and also with its pile if the `other` play moved the card's twin."""
        source = self.twin_is_free or self.moves_twin_of(other)
        return self.named(source=source, target=self.twin_would_take_it)

    def moves_twin_of(self, other: "PlayStep | None") -> bool:
        return bool(other and self.card == other.card and self.play.source != other.play.source)

    def named(self, *, source: bool = False, target: bool = False) -> Phrase:
        """Name a play other than a draw, and the pile that it leaves or joins if asked to."""
        cards = in_pile(self.cards_named, self.play.source) if source else self.cards_named
        if self.goes_up:
            # Translators: A move to a foundation. This and the next two are labels, as in chess
            # notation, and fill every {play}. {cards} is a card (7♥) or a run (7♥×3).
            return Phrase("{cards} up", cards=cards)
        if not self.onto:
            return Phrase("{cards} into an empty column", cards=cards)
        onto = in_pile(self.onto, self.play.target) if target else self.onto
        return Phrase("{cards} onto {card}", cards=cards, card=onto)

    def __str__(self) -> str:
        return str(self.name)


def in_pile(cards: Card | str, place: Place) -> Phrase:
    """Tell a card from its twin, in a way that needs no grammar: "7♥ (column 3)"."""
    if place == WASTE:
        return Phrase("{cards} (waste)", cards=cards)
    return Phrase("{cards} (column {column})", cards=cards, column=place + 1)
