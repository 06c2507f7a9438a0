"""A shared result, and the message that holds a replay."""

from math import ceil

from bot.chat import ids
from bot.chat.message import Attachment, Button, Message, Row, Style
from bot.chat.start_buttons import DAILY, PUZZLE, RANKED
from bot.chat.text import countdown, game_title
from bot.features.challenges.messages import ACCEPT
from bot.features.daily.messages import DIFFICULTIES, streak_line
from bot.features.review.messages.ids import POST_REPLAY, PRACTISE_DAY
from bot.features.review.messages.review import PLAY_PUZZLE, PRACTISE_DEAL, PRACTISE_PUZZLE
from bot.features.review.replays import Replay
from bot.games.view import GameView
from bot.kinds import Closing, Scoring
from bot.languages import _, button_label, plural, say
from bot.store.records.games import Outcome
from bot.table.teaching import AT_PAR
from solitaire.cards import ALL_CARDS, KING, Suit
from solitaire.phrases import Phrase

_BAR_SQUARES = 10
"""As many squares as fit across a phone."""
_SQUARES = {Suit.SPADES: "🟪", Suit.HEARTS: "🟥", Suit.CLUBS: "🟩", Suit.DIAMONDS: "🟦"}


def result_card(game: Replay, player: str, streak: int) -> Message:
    """Show how far a game came, and nothing about any one card."""
    table = game.table
    trophy = " 🏆" if table.outcome is Outcome.WON and not game.is_puzzle else ""
    lines = [
        _heading("Forty Thieves", table, player) + trophy,
        *(_tries(table) if game.is_puzzle else _bars(table)),
        _figures(game),
    ]
    if streak and not table.kind.rules.shared:
        lines.append(streak_line(streak))
    return Message("\n".join(lines), _invitations(game), public=True)


def replay_message(game: Replay, player: str, gif: Attachment, *, public: bool) -> Message:
    table = game.table
    text = " · ".join([_heading(_("Replay"), table, player), _figures(game)])
    if table.secret:
        assert table.closes_at
        # Translators: {when} is a countdown, such as "in 3 hours".
        note = _("Only for you until it closes, {when}.", when=countdown(table.closes_at))
        return Message(f"{text}\n-# {note}", attachment=gif)
    post = Button(button_label("Post it here"), POST_REPLAY(table.ref), Style.primary)
    return Message(text, _invitations(game) if public else [[post]], attachment=gif, public=public)


def _heading(what: str, table: GameView, player: str) -> str:
    """Write a post's first line, which names the player unless the table was shared."""
    title = say(game_title(table.kind, table.day))
    if table.difficulty and Scoring.FORM in table.kind.rules.scoring:
        title += f" · {say(DIFFICULTIES[table.difficulty])}"  # Or it would pass for a random deal.
    heading = f"**{what} · {title}**"
    return heading if table.kind.rules.shared else f"{heading} · {say(player)}"


def _tries(table: GameView) -> list[str]:
    """Draw a square for each try. The last is green if it solved the puzzle."""
    if table.kind.rules.undo:
        return []
    squares = "🟥" * min(table.tries - 1, _BAR_SQUARES - 1)
    squares += "🟩" if table.outcome is Outcome.WON else "🟥"
    tries = plural("{count} try", "{count} tries", count=table.tries)
    return [f"{squares} {tries}"]


def _bars(table: GameView) -> list[str]:
    layout = table.layout
    if table.secret and table.kind.rules.closing is Closing.WITH_ITS_CHALLENGE:
        # A rival would learn which suits come easily.
        return [_bar("🟨", layout.cards_up, ALL_CARDS)]
    return [
        f"{_bar(_SQUARES[suit], sum(layout.reached(suit)), 2 * KING)} {suit.symbol}"
        for suit in Suit
    ]


def _bar(square: str, cards: int, total: int) -> str:
    """Draw a bar of squares. Any start shows, but only the last card fills it."""
    filled = min(ceil(cards * _BAR_SQUARES / total), _BAR_SQUARES - (cards < total))
    return square * filled + "⬛" * (_BAR_SQUARES - filled)


def _figures(game: Replay) -> str:
    table = game.table
    if game.is_puzzle:
        return _puzzle_figures(game)
    if not table.acted:
        return _("Not played")
    points = plural("**{count}** point", "**{count}** points", count=table.layout.points)
    if not (count := game.move_count):
        return points
    if count < game.end:
        # Translators: {points} is "500 points". The last card went up at move {number}.
        return _("{points} by move {number}", points=points, number=count)
    # Translators: {points} is "500 points".
    return plural(
        "{points} in {count} move", "{points} in {count} moves", count=count, points=points
    )


def _puzzle_figures(game: Replay) -> str:
    table = game.table
    if table.outcome is not Outcome.WON:
        left = ALL_CARDS - table.layout.cards_up
        return plural(
            "Not solved · {count} card left", "Not solved · {count} cards left", count=left
        )
    solved = plural(
        "**Solved** in {count} move", "**Solved** in {count} moves", count=game.move_count
    )
    parts = [f"{'⭐' * table.stars} {solved}".strip()]
    if table.par:
        par = _("par {par}", par=table.par)
        parts.append(f"{par} {AT_PAR}" if table.at_par else par)
    if table.hinted:
        # Translators: It follows "Solved in 20 moves".
        parts.append(_("with hints"))
    return " · ".join(parts)


def _invitations(game: Replay) -> list[Row]:
    """Offer a game to whoever reads a post. Two of these labels don't fit in one row on a phone."""
    table, rules = game.table, game.table.kind.rules
    if table.secret and table.challenge_id:
        label = button_label("Accept the challenge")
        return [[Button(label, ACCEPT(table.challenge_id), Style.primary)]]
    buttons = [] if table.deal is None else [_same_cards(game, table.deal)]
    if game.is_puzzle:
        buttons.append(PUZZLE)
    elif rules.closing is Closing.AFTER_ITS_DAY:
        buttons.append(DAILY)
    elif rules.scoring or table.secret:
        buttons.append(RANKED)
    return [
        [button._replace(style=Style.secondary if index else Style.primary)]
        for index, button in enumerate(buttons)
    ]


def _same_cards(game: Replay, number: int) -> Button:
    kind = game.table.kind
    if game.is_puzzle:
        label = PLAY_PUZZLE if kind.rules.undo else PRACTISE_PUZZLE
        numbered = ids.NUMBERED_PUZZLE(number)
    else:
        label = Phrase.button_label("Play this deal") if kind.rules.undo else PRACTISE_DEAL
        numbered = ids.NUMBERED_DEAL(number)
    of_a_day = kind.rules.closing is Closing.AFTER_ITS_DAY
    return Button(label, PRACTISE_DAY(kind, game.table.day.toordinal()) if of_a_day else numbered)
