"""A shared result, and the message that holds a replay."""

from math import ceil

from bot.chat import ids
from bot.chat.message import Attachment, Button, Message, Row, Style
from bot.chat.start_buttons import DAILY, PUZZLE, RANKED
from bot.chat.text import countdown, counted, game_title
from bot.features.challenges.messages import ACCEPT
from bot.features.review.messages.ids import POST_REPLAY, PRACTISE_DAY
from bot.features.review.service.replays import Replay
from bot.games.view import GameView
from bot.kinds import Closing
from bot.store.records import Outcome
from solitaire.cards import ALL_CARDS, KING, Suit

_BAR_SQUARES = 10
"""As many squares as fit across a phone."""
_SQUARES = {Suit.SPADES: "🟪", Suit.HEARTS: "🟥", Suit.CLUBS: "🟩", Suit.DIAMONDS: "🟦"}


def result_card(game: Replay, player: str, streak: int) -> Message:
    """Show how far a game came, and nothing about any one card."""
    table = game.table
    trophy = " 🏆" if table.outcome is Outcome.WON and not game.is_puzzle else ""
    lines = [
        f"**Forty Thieves · {game_title(table.kind, table.day)}** · {player}{trophy}",
        *(_tries(table) if game.is_puzzle else _bars(table)),
        _figures(game),
    ]
    if streak:
        lines.append(f"🔥 {streak}-day streak")
    return Message("\n".join(lines), _invitations(game), public=True)


def replay_message(game: Replay, player: str, gif: Attachment, *, public: bool) -> Message:
    table = game.table
    text = f"**Replay · {game_title(table.kind, table.day)}** · {player} · {_figures(game)}"
    if table.secret:
        assert table.closes_at
        text += f"\n-# Only for you until it closes, {countdown(table.closes_at)}."
        return Message(text, attachment=gif)
    post = Button("Post it here", POST_REPLAY(table.ref), Style.primary)
    return Message(text, _invitations(game) if public else [[post]], attachment=gif, public=public)


def _tries(table: GameView) -> list[str]:
    """Draw a square for each try. The last is green if it solved the puzzle."""
    if table.kind.rules.undo:
        return []
    squares = "🟥" * min(table.tries - 1, _BAR_SQUARES - 1)
    squares += "🟩" if table.outcome is Outcome.WON else "🟥"
    return [f"{squares} {table.tries} {'try' if table.tries == 1 else 'tries'}"]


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
    """The bar is rounded up, so that any start shows, but only the last card fills it."""
    filled = min(ceil(cards * _BAR_SQUARES / total), _BAR_SQUARES - (cards < total))
    return square * filled + "⬛" * (_BAR_SQUARES - filled)


def _figures(game: Replay) -> str:
    table, moves = game.table, counted(game.move_count, "move")
    if not game.is_puzzle:
        points = f"**{table.layout.points:,}** points"
        if not table.acted:
            return "Not played"
        return f"{points} in {moves}" if game.move_count else points
    if table.outcome is not Outcome.WON:
        return f"Not solved · {counted(ALL_CARDS - table.layout.cards_up, 'card')} left"
    solved = f"{'⭐' * table.stars} **Solved** in {moves}".strip()
    return f"{solved} · par {table.par}" if table.par else solved


def _invitations(game: Replay) -> list[Row]:
    """Offer a game to whoever reads a post. Two of these labels don't fit in one row on a phone."""
    table, rules = game.table, game.table.kind.rules
    if table.secret and table.challenge_id:
        return [[Button("Accept the challenge", ACCEPT(table.challenge_id), Style.primary)]]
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
        label = "Play this puzzle" if kind.rules.undo else "Practise this puzzle"
        numbered = ids.NUMBERED_PUZZLE(number)
    else:
        label = "Play this deal" if kind.rules.undo else "Practise this deal"
        numbered = ids.NUMBERED_DEAL(number)
    of_a_day = kind.rules.closing is Closing.AFTER_ITS_DAY
    return Button(label, PRACTISE_DAY(kind, game.table.day.toordinal()) if of_a_day else numbered)
