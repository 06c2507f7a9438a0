"""A layout for a screen reader: its free cards, and a menu that reads out the rest on request.

Cards are written as signs here, as everywhere. `bot.chat.aloud` turns them into words.
"""

from collections.abc import Callable, Iterator

from bot.chat.aloud import rank_aloud
from bot.chat.message import Menu, Option
from bot.languages import _, in_context, plural, say
from solitaire.cards import RANKS, Card, Pile, Suit
from solitaire.layout import Layout
from solitaire.moves import COLUMNS, SOURCES, WASTE
from solitaire.phrases import Phrase
from solitaire.steps import in_pile

_FOUNDATIONS = WASTE + 1
"""A topic is a pile's place, or this, or this plus a rank. Posted ids hold these numbers."""


def free_cards(layout: Layout) -> str:
    """Name the free card of each column in order, and then that of the waste."""
    columns = _("Free cards: {cards}.", cards=", ".join(map(_free, layout.columns)))
    return say(Phrase.sentences(columns, _("Waste: {cards}.", cards=_free(layout.waste))))


def reading_menu(layout: Layout, menu_id: str, id_of: Callable[[int], str]) -> Menu:
    """Offer each topic of `read_out`. There are 25, which is all that a menu holds."""
    labels = [f"{_pile_name(it)}: {_free(layout.pile(it))}" for it in SOURCES]
    labels.append(in_context("spoken", "Foundations"))
    # Translators: {rank} is such as "7" or "queen".
    labels += (_("Find each {rank}", rank=rank_aloud(rank)) for rank in RANKS)
    options = [Option(label, id_of(topic)) for topic, label in enumerate(labels)]
    return Menu(_("Read out…"), menu_id, options)


def read_out(layout: Layout, topic: int) -> str:
    """Read a pile from its free card down, or the foundations, or where a rank's cards are."""
    if topic in SOURCES:
        cards = ", ".join(map(str, reversed(layout.pile(topic)))) or _free(())
        # Translators: {pile} is "Column 3" or "Waste".
        return _("{pile}, free card first: {cards}.", pile=_pile_name(topic), cards=cards)
    if topic - _FOUNDATIONS in RANKS:
        alike = (Card(topic - _FOUNDATIONS, suit) for suit in Suit)
        return say(Phrase.sentences(*(it for card in alike for it in _whereabouts(layout, card))))
    if not (wanted := layout.wanted()):
        return _("Every card is up.")
    return _("The foundations take next: {cards}.", cards=", ".join(map(str, wanted)))


def _whereabouts(layout: Layout, card: Card) -> Iterator[str]:
    """Say where each of a card's twins is, unless it is up."""
    for place in SOURCES:
        for over, it in enumerate(reversed(layout.pile(place))):
            where = in_pile(str(card), place)
            if it == card and over:
                # Translators: {card} is such as "7♥ (column 3)".
                yield plural(
                    "{card}, under {count}.", "{card}, under {count}.", count=over, card=where
                )
            elif it == card:
                yield _("{card}, free.", card=where)
    for _twin in range(layout.unseen().count(card)):
        yield _("{card} in the stock.", card=card)
    if min(layout.reached(card.suit)) >= card.rank:
        yield _("{card}: both are up.", card=card)


def _pile_name(place: int) -> str:
    if place in COLUMNS:
        return _("Column {column}", column=place + 1)
    return in_context("spoken", "Waste")


def _free(pile: Pile) -> str:
    return str(pile[-1]) if pile else in_context("a pile", "empty")
