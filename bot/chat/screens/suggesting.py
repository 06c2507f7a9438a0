"""What `/move` offers while it is being typed."""

import re

from discord.app_commands import Choice

from bot.chat.text import with_text_suits
from solitaire.layout import Layout
from solitaire.moves import DRAW, FOUNDATION, Move, place_code
from solitaire.steps import step

_MOST_CHOICES = 25
_LONGEST_CHOICE = 100


def suggestions(layout: Layout | None, typed: str) -> list[Choice[str]]:
    """Legal moves of this layout that start like the text. Nothing is played to find them."""
    typed = typed.strip()
    if layout is None or len(typed) > _LONGEST_CHOICE:
        return []
    start = re.sub(r"[\s-]", "", typed.lower())
    offers = {
        str(move): _name(layout, move)
        for move in layout.choices()
        if any(spelling.startswith(start) for spelling in _spellings(layout, move))
    }
    if layout.stock and "draw".startswith(start):
        offers[str(DRAW)] = "Draw"
    # Enter takes the first choice, so that must be the line as typed.
    if typed:
        offers = {typed: offers.get(typed, typed)} | offers
    return [Choice(name=name, value=value) for value, name in offers.items()][:_MOST_CHOICES]


def _spellings(layout: Layout, move: Move) -> tuple[str, ...]:
    card = layout.pile(move.source)[-1].code.lower()
    return str(move).replace("-", ""), card, card.replace("t", "10")


def _name(layout: Layout, move: Move) -> str:
    """Discord sometimes sends a choice's name in place of its value, so that is a move too."""
    _, card, onto = step(layout, move)
    exposed = list(layout.exposed().values())
    source = card if exposed.count(card) == 1 else place_code(move.source)
    if onto is None:
        target = "up" if move.target == FOUNDATION else "empty"
    else:
        target = str(onto) if exposed.count(onto) == 1 else place_code(move.target)
    return with_text_suits(f"{source} → {target}")
