"""A shared result, and the message that holds a replay."""

from math import ceil

from bot.chat.ids import Id
from bot.chat.message import Attachment, Button, Message, Style
from bot.chat.start_buttons import DAILY, PUZZLE, RANKED
from bot.chat.text import countdown, counted, game_title
from bot.features.review.messages.hindsight import practise_afresh
from bot.games.view import GameRef, GameView
from bot.kinds import Closing
from bot.store.records import Outcome
from solitaire.cards import ALL_CARDS, KING, Suit

_BAR_SQUARES = 10
"""As many as fit across a phone."""
_SQUARES = {Suit.SPADES: "🟪", Suit.HEARTS: "🟥", Suit.CLUBS: "🟩", Suit.DIAMONDS: "🟦"}
POST_REPLAY = Id[GameRef]("post-replay")


def result_card(table: GameView, player: str, streak: int, moves: int | None = None) -> Message:
    """How far a game came, and nothing about any one card. `moves` is the boards' count."""
    trophy = " 🏆" if table.outcome is Outcome.WON and not table.kind.rules.puzzle else ""
    lines = [
        f"**Forty Thieves · {game_title(table.kind, table.day)}** · {player}{trophy}",
        *(_tries(table) if table.kind.rules.puzzle else _bars(table)),
        _figures(table, table.moves_made if moves is None else moves),
    ]
    if streak:
        lines.append(f"🔥 {streak}-day streak")
    return Message("\n".join(lines), [_invitations(table)], public=True)


def replay_message(table: GameView, player: str, gif: Attachment, *, public: bool) -> Message:
    title = game_title(table.kind, table.day)
    text = f"**Replay · {title}** · {player} · {_figures(table, table.moves_made)}"
    if table.secret:
        assert table.closes_at
        text += f"\n-# Only for you until it closes, {countdown(table.closes_at)}."
        return Message(text, attachment=gif)
    post = Button("Post it here", POST_REPLAY(table.ref), Style.primary)
    return Message(text, [_invitations(table) if public else [post]], attachment=gif, public=public)


def _tries(table: GameView) -> list[str]:
    """A square for each try, the last of them green if it solved the puzzle."""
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
    """Rounded up, so that any start shows, but only the last card fills it."""
    filled = min(ceil(cards * _BAR_SQUARES / total), _BAR_SQUARES - (cards < total))
    return square * filled + "⬛" * (_BAR_SQUARES - filled)


def _figures(table: GameView, moves: int) -> str:
    if table.kind.rules.puzzle:
        return _puzzle_figures(table)
    if not table.acted:
        return "Not played"
    points = f"**{table.layout.points:,}** points"
    return f"{points} · {counted(moves, 'move')}" if moves else points


def _puzzle_figures(table: GameView) -> str:
    if table.outcome is not Outcome.WON:
        return f"Not solved · {counted(ALL_CARDS - table.layout.cards_up, 'card')} left"
    solved = f"{'⭐' * table.stars} **Solved** in {counted(table.counted_moves, 'move')}".strip()
    return f"{solved} · par {table.par}" if table.par else solved


def _invitations(table: GameView) -> list[Button]:
    """For whoever reads a post. Each label says whether it opens this game or another."""
    rules, buttons = table.kind.rules, []
    if table.deal is not None:
        same = practise_afresh(table)
        buttons.append(
            same._replace(label=f"Play this {rules.noun.lower()}") if rules.undo else same
        )
    if rules.puzzle:
        buttons.append(PUZZLE)
    elif rules.closing is Closing.AFTER_ITS_DAY:
        buttons.append(DAILY)
    elif rules.scoring or table.deal is None:
        buttons.append(RANKED)
    first, *others = buttons
    return [
        first._replace(style=Style.primary),
        *(button._replace(style=Style.secondary) for button in others),
    ]
