"""A layout and its plays in words, for the text display, alt text and buttons."""

from bot.chat.text import card_list, counted, game_title
from bot.games.view import GameView
from solitaire.cards import ALL_CARDS, Pile, Suit, rank_name
from solitaire.layout import Layout
from solitaire.lessons import LESSONS
from solitaire.moves import FOUNDATION, place_code
from solitaire.plays import Play, head


def title(table: GameView) -> str:
    """Name the game, as the corner of its picture does."""
    rules = table.kind.rules
    if rules.mistake:
        return f"Lesson {table.deal} of {len(LESSONS)}"
    return game_title(table.kind, table.day)


def figures(table: GameView) -> str:
    """Write what the picture's corner shows, for those who can't see the picture."""
    layout, rules = table.layout, table.kind.rules
    if rules.puzzle:
        parts = [
            f"{counted(ALL_CARDS - layout.cards_up, 'card')} left",
            *([] if rules.undo else [f"Try {table.tries}"]),
        ]
    else:
        parts = [
            f"{layout.points:,} points",
            f"{layout.cards_up}/{ALL_CARDS} up",
            f"{layout.stock} in stock",
        ]
    par = [f"Par {table.par}"] if table.par else []
    return " · ".join([title(table), *parts, counted(table.moves, "move"), *par])


def text_table(layout: Layout) -> str:
    """Write a line for each pile, so that it wraps on a phone and reads aloud in order."""
    lines = [
        f"**Up:** {_foundations(layout, ' · ')}",
        f"**Waste:** {_marked(layout.waste)}",
        "-# In each pile the free card is last, in bold.",
        *(f"`{number:>2}` {_marked(pile)}" for number, pile in enumerate(layout.columns, 1)),
    ]
    return "\n".join(lines)


def alt_text(layout: Layout) -> str:
    piles = {"Waste": layout.waste} | {f"Column {n}": it for n, it in enumerate(layout.columns, 1)}
    return " ".join(
        [
            f"Stock: {counted(layout.stock, 'card')}.",
            f"Foundations: {_foundations(layout, '; ')}.",
            "Each pile ends with its free card.",
            *(f"{name}: {card_list(pile) or 'empty'}." for name, pile in piles.items()),
        ]
    )


def unseen(layout: Layout) -> str:
    if not layout.stock:
        return "The stock is empty: every card is on the table."
    lines = [f"**{counted(layout.stock, 'card')} unseen**, by suit and rank:"]
    cards = layout.unseen()
    for suit in Suit:
        ranks = " ".join(rank_name(card.rank) for card in cards if card.suit is suit)
        lines.append(f"{suit.symbol} {ranks or 'none'}")
    return "\n".join(lines)


def run_name(layout: Layout, play: Play) -> str:
    """Name a card, or a run by its highest card and its length, as in `J♠×3`."""
    return f"{head(layout, play)}×{play.cards}" if play.cards > 1 else str(head(layout, play))


def play_label(layout: Layout, play: Play) -> str:
    """Name a play, as in `3: 7♥→8♥`. The pile's number tells cards apart if suits don't show."""
    if play.target == FOUNDATION:
        where = " up"
    elif not (column := layout.columns[play.target]):
        where = "→empty"
    else:
        twins = sum(other[-1:] == column[-1:] for other in layout.columns) > 1
        where = f"→{column[-1]} ({place_code(play.target)})" if twins else f"→{column[-1]}"
    return f"{place_code(play.source).upper()}: {run_name(layout, play)}{where}"


def _marked(pile: Pile) -> str:
    return f"{card_list(pile[:-1])} **{pile[-1]}**".strip() if pile else "empty"


def _foundations(layout: Layout, separator: str) -> str:
    def tops(suit: Suit) -> str:
        cards = [rank_name(rank) + suit.symbol for rank in layout.reached(suit) if rank]
        return " ".join(cards) or f"no {suit.symbol}"

    return separator.join(map(tops, Suit))
