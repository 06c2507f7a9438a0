"""A layout and its plays in words, for the text display, alt text and buttons."""

from functools import lru_cache

from bot.chat.aloud import rank_aloud
from bot.chat.text import card_list, game_title
from bot.games.view import GameView
from bot.languages import Language, _, current, in_context, plural, say, speaking
from bot.table.news import tell
from solitaire.cards import ALL_CARDS, Pile, Suit, rank_name
from solitaire.layout import Layout
from solitaire.lessons import LESSONS
from solitaire.moves import FOUNDATION, place_code
from solitaire.phrases import Phrase
from solitaire.plays import Play
from solitaire.steps import PlayStep

_COLUMNS_KEPT = 5_000


def title(table: GameView) -> Phrase:
    """Name the game, as the corner of its picture does."""
    rules = table.kind.rules
    if rules.lesson:
        return Phrase("Lesson {number} of {last}", number=table.deal, last=len(LESSONS))
    return game_title(table.kind, table.day)


def figures(table: GameView) -> str:
    """Write what the picture's corner shows, for those who can't see the picture."""
    layout, rules = table.layout, table.kind.rules
    if rules.puzzle:
        parts = [
            plural("{count} card left", "{count} cards left", count=ALL_CARDS - layout.cards_up),
            *([] if rules.undo else [_("Try {number}", number=table.tries)]),
        ]
    else:
        parts = [
            plural("{count} point", "{count} points", count=layout.points),
            # Translators: How many of all the cards are on the foundations.
            _("{up}/{total} up", up=layout.cards_up, total=ALL_CARDS),
            _("{cards} in stock", cards=layout.stock),
        ]
    moves = plural("{count} move", "{count} moves", count=table.moves)
    par = [_("Par {par}", par=table.par)] if table.par else []
    return " · ".join([say(title(table)), *parts, moves, *par])


def text_table(layout: Layout) -> str:
    """Write a line for each pile, so that it wraps on a phone. A won table has none."""
    lines = [
        # Translators: The top cards of the foundations.
        _("**Up:** {cards}", cards=_foundations(layout, " · ")),
        _("**Waste:** {cards}", cards=_marked(layout.waste)),
        "-# " + _("In each pile the free card is last, in bold."),
        *(f"`{number:>2}` {_marked(pile)}" for number, pile in enumerate(layout.columns, 1)),
    ]
    return "\n".join(lines[:1] if layout.won else lines)


def alt_text(layout: Layout) -> str:
    # Translators: It parts the four suits of the foundations. Keep any space that follows it.
    separator = in_context("between suits", "; ")
    sentences = [
        plural("Stock: {count} card.", "Stock: {count} cards.", count=layout.stock),
        _("Foundations: {cards}.", cards=_foundations(layout, separator)),
        _("Each pile ends with its free card."),
        _("Waste: {cards}.", cards=card_list(layout.waste) or _empty()),
    ]
    language = current()
    sentences += (_column(language, *it) for it in enumerate(layout.columns, 1))
    return " ".join(sentences)


@lru_cache(maxsize=_COLUMNS_KEPT)  # A move leaves most columns as they were.
def _column(language: Language, number: int, pile: Pile) -> str:
    with speaking(language):
        return _("Column {column}: {cards}.", column=number, cards=card_list(pile) or _empty())


def unseen(layout: Layout) -> str:
    if not layout.stock:
        return _("The stock is empty: every card is on the table.")
    heading = plural(
        "**{count} card unseen**, by suit and rank:",
        "**{count} cards unseen**, by suit and rank:",
        count=layout.stock,
    )
    lines, cards = [heading], layout.unseen()
    for suit in Suit:
        ranks = [card.rank for card in cards if card.suit is suit]
        if not current().spoken:
            lines.append(f"{suit.symbol} {' '.join(map(rank_name, ranks)) or '—'}")
        elif ranks:
            lines.append(f"{suit.symbol}: {', '.join(map(rank_aloud, ranks))}.")
    return "\n".join(lines)


def play_label(layout: Layout, play: Play) -> str:
    """Name a play, as in `3: 7♥→8♥`. It has no words, so it can be typed back in any language.

    The pile's number tells cards apart if suits don't show. The spoken display has words instead.
    """
    if current().spoken:
        return play_in_words(layout, play)
    named, column = PlayStep(layout, play), place_code(play.target)
    if play.target == FOUNDATION:
        where = "↑"
    elif named.onto is None:
        where = f"→{column}"
    else:
        where = f"→{named.onto} ({column})" if named.twin_would_take_it else f"→{named.onto}"
    return f"{place_code(play.source).upper()}: {named.cards_named}{where}"


def play_in_words(layout: Layout, play: Play) -> str:
    """Name a play, and its pile if its card's twin is free too. Spoken, likewise its target."""
    step = PlayStep(layout, play)
    with_target = current().spoken and step.twin_would_take_it
    return tell(step, with_pile=step.twin_is_free, with_target=with_target)


def _marked(pile: Pile) -> str:
    return f"{card_list(pile[:-1])} **{pile[-1]}**".strip() if pile else _empty()


def _empty() -> str:
    return in_context("a pile", "empty")


def _foundations(layout: Layout, separator: str) -> str:
    def tops(suit: Suit) -> str:
        cards = [rank_name(rank) + suit.symbol for rank in layout.reached(suit) if rank]
        # Translators: No card of this suit is on a foundation yet. {suit} is a sign, such as ♠.
        return " ".join(cards) or _("no {suit}", suit=suit.symbol)

    return separator.join(map(tops, Suit))
