"""What `/move` suggests while it is typed, and asks when it could mean two games."""

import re
from collections import Counter
from collections.abc import Sequence

from discord.app_commands import Choice

from bot.chat import ids
from bot.chat.aloud import aloud
from bot.chat.message import MENU_OPTIONS, Button, Message, Style
from bot.chat.text import game_name, with_text_suits
from bot.games.view import GameView
from bot.languages import _, button_label, current, say
from bot.table.words import play_label
from solitaire.cards import Suit
from solitaire.layout import Layout
from solitaire.moves import DRAW, FOUNDATION, place_code
from solitaire.pasted import without_markup
from solitaire.plays import Play, head, plays
from solitaire.resolving import write_card_up, write_play
from solitaire.steps import PlayStep

_LONGEST_CHOICE = 100
_GAME_NAME = re.compile(" ‹[^‹›]+›")
_SUIT_LETTERS = str.maketrans({suit.symbol: suit.code for suit in Suit})


def suggestions(
    layout: Layout, game: str, typed: str, dealt_up: Sequence[PlayStep] = ()
) -> list[Choice[str]]:
    """Legal plays of this layout that start like the text. Nothing is played to find them.

    `dealt_up` is what `play_line` will be given with the choice.
    """
    typed = without_game_name(typed)
    if len(typed) > _LONGEST_CHOICE:
        return []
    start = _compact(typed)
    # Enter takes the first choice, so that must be the line as typed.
    draw_word, game = button_label("Draw"), say(game)
    names = {typed: _in_game(typed, game)} if typed else {}
    draws = bool(layout.stock) and any(_compact(it).startswith(start) for it in ("draw", draw_word))
    for play in plays(layout):
        fits = any(_compact(it).startswith(start) for it in _spellings(layout, play))
        if fits and len(names) + draws < MENU_OPTIONS:
            value = _value(layout, play, dealt_up)
            if current().spoken:
                names[value] = _in_game(value, aloud(f"{play_label(layout, play)} · {game}"))
            else:
                names[value] = _in_game(_name(layout, play), game)
    if draws:
        names[str(DRAW)] = _in_game(str(DRAW), f"{draw_word} · {game}")
    return [Choice(name=name, value=value) for value, name in names.items()]


def without_game_name(line: str) -> str:
    """Discord sometimes sends a choice's name in place of its value.

    So a name is a move in symbols, and any words of it are in the brackets that this takes off.
    """
    return _GAME_NAME.sub("", line).strip()


def which_game(tables: Sequence[GameView]) -> Message:
    question = _("**Which game is this for?**") if tables[1:] else _("**Play it in this game?**")
    buttons = (
        Button(label, ids.PLAY_LINE(table.ref), Style.primary)
        for table, label in zip(tables, _labels(tables), strict=True)
    )
    return Message(question, [[it] for it in buttons])


def _labels(tables: Sequence[GameView]) -> list[str]:
    """Name each game. Those of one name also get their last free card, and then a number."""
    labels = [f"{say(game_name(it))} · {it.layout.cards_up}↑" for it in tables]
    cards = [f" · {[*it.layout.exposed().values()][-1]}" for it in tables]
    for extras in (cards, [f" ({number})" for number in range(1, len(tables) + 1)]):
        count = Counter(labels)
        labels = [it + more * (count[it] > 1) for it, more in zip(labels, extras, strict=True)]
    return labels


def _in_game(name: str, game: str) -> str:
    named = f"{name} ‹{game}›"
    return named if len(named) <= _LONGEST_CHOICE else name


def _compact(text: str) -> str:
    return re.sub(r"[\s>→ー-]", "", without_markup(text).translate(_SUIT_LETTERS).lower())


def _spellings(layout: Layout, play: Play) -> list[str]:
    card, onto = head(layout, play), PlayStep(layout, play).onto
    sources = (place_code(play.source), card.code, str(card))
    targets = [place_code(play.target), _target_name(layout, play)]
    if onto:
        targets += [onto.code, str(onto)]
    else:
        targets.append("up" if play.target == FOUNDATION else "empty")
    return [_name(layout, play), *(source + target for source in sources for target in targets)]


def _value(layout: Layout, play: Play, dealt_up: Sequence[PlayStep]) -> str:
    # By its piles alone, such a move would be taken for the deal's own, and skipped.
    if any(it.play == play for it in dealt_up):
        return write_card_up(layout, play.source)
    return write_play(layout, play)


def _name(layout: Layout, play: Play) -> str:
    """Name a suggestion in symbols, so that it can be read as a move too."""
    named = PlayStep(layout, play)
    card, source = named.card, named.cards_named
    twins = [pile for pile in (*layout.columns, layout.waste) if pile[-play.cards :][:1] == (card,)]
    if len(twins) > 1:
        source = f"{place_code(play.source).upper()}: {source}"
    link = " " if play.target == FOUNDATION else " → "
    return with_text_suits(source + link + _target_name(layout, play))


def _target_name(layout: Layout, play: Play) -> str:
    step = PlayStep(layout, play)
    if (onto := step.onto) is None:
        return "↑" if play.target == FOUNDATION else place_code(play.target)
    return f"{onto} ({place_code(play.target)})" if step.twin_would_take_it else str(onto)
