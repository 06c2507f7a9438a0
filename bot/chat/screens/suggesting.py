"""What `/move` offers while it is being typed."""

import re

from discord.app_commands import Choice

from bot.chat.table.controls import move_label
from bot.chat.text import with_text_suits
from solitaire.layout import Layout
from solitaire.moves import DRAW

_MOST_CHOICES = 25
_LONGEST_CHOICE = 100


def suggestions(layout: Layout | None, typed: str) -> list[Choice[str]]:
    """Legal moves of this layout that start like the text. Nothing is played to find them."""
    typed = typed.strip()
    if layout is None or len(typed) > _LONGEST_CHOICE:
        return []
    start = re.sub(r"[\s-]", "", typed.lower())
    offers = {
        str(move): with_text_suits(move_label(layout, move))
        for move in layout.choices()
        for card in [layout.pile(move.source)[-1]]
        if any(
            spelling.lower().startswith(start)
            for spelling in (str(move).replace("-", ""), card.code, card.code.replace("T", "10"))
        )
    }
    if layout.stock and "draw".startswith(start):
        offers[str(DRAW)] = "Draw"
    # Enter takes the first choice, so that must be the line as typed.
    if typed:
        offers = {typed: offers.get(typed, typed)} | offers
    return [Choice(name=name, value=value) for value, name in offers.items()][:_MOST_CHOICES]
