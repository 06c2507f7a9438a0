"""Showing a finished game to others: `Share` and `Replay`."""

from math import ceil

from bot.chat.call import Call, with_names
from bot.chat.control import control
from bot.chat.message import Attachment, Button, Message, Style
from bot.chat.screens.reviewing.hindsight import practise_afresh
from bot.chat.screens.reviewing.pictures import animation, check_may_animate
from bot.chat.text import countdown, counted, game_title
from bot.chat.ways_in import DAILY, PUZZLE, RANKED
from bot.kinds import Closing
from bot.play import reviews, stats
from bot.play.table import Table, Turn
from bot.store.records import Outcome
from solitaire.cards import ALL_CARDS, KING, Suit

_BAR_SQUARES = 10
"""As many as fit across a phone."""
_SQUARES = {Suit.SPADES: "🟪", Suit.HEARTS: "🟥", Suit.CLUBS: "🟩", Suit.DIAMONDS: "🟦"}


@control("share:{turn}")
async def share(call: Call, turn: Turn) -> None:
    game = await reviews.replay(call.house, call.visitor, *turn)
    table, player = game.table, call.visitor.name_here
    streak = await stats.streak_after(call.house, call.visitor, turn.game_id)
    moves = game.moves_to_last_card_up
    with call.posted.once(share, table.turn, call.visitor.channel_id):
        await with_names(
            lambda name: call.reply.send(result_card(table, name(player), streak, moves))
        )


@control("replay:{turn}")
async def replay(call: Call, turn: Turn, *, public: bool = False) -> None:
    check_may_animate(call)
    if not public:
        # Not before a post, which Discord would show as an answer to this private message.
        call.reply.think()
    await call.step_aside()
    game = await reviews.replay(call.house, call.visitor, *turn)
    gif, player = await animation(call, game), call.visitor.name_here
    await with_names(
        lambda name: call.reply.send(_replay_message(game.table, name(player), gif, public=public))
    )


@control("post-replay:{turn}")
async def post_replay(call: Call, turn: Turn) -> None:
    with call.posted.once(post_replay, turn, call.visitor.id, call.visitor.channel_id):
        await replay(call, turn, public=True)


def result_card(table: Table, player: str, streak: int, moves: int | None = None) -> Message:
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


def _tries(table: Table) -> list[str]:
    """A square for each try, the last of them green if it solved the puzzle."""
    if table.kind.rules.undo:
        return []
    squares = "🟥" * min(table.tries - 1, _BAR_SQUARES - 1)
    squares += "🟩" if table.outcome is Outcome.WON else "🟥"
    return [f"{squares} {table.tries} {'try' if table.tries == 1 else 'tries'}"]


def _bars(table: Table) -> list[str]:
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


def _figures(table: Table, moves: int) -> str:
    if table.kind.rules.puzzle:
        return _puzzle_figures(table)
    if not table.acted:
        return "Not played"
    points = f"**{table.layout.points:,}** points"
    return f"{points} · {counted(moves, 'move')}" if moves else points


def _puzzle_figures(table: Table) -> str:
    if table.outcome is not Outcome.WON:
        return f"Not solved · {counted(ALL_CARDS - table.layout.cards_up, 'card')} left"
    solved = f"{'⭐' * table.stars} **Solved** in {counted(table.counted_moves, 'move')}".strip()
    return f"{solved} · par {table.par}" if table.par else solved


def _invitations(table: Table) -> list[Button]:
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


def _replay_message(table: Table, player: str, gif: Attachment, *, public: bool) -> Message:
    title = game_title(table.kind, table.day)
    text = f"**Replay · {title}** · {player} · {_figures(table, table.moves_made)}"
    if table.secret:
        assert table.closes_at
        text += f"\n-# Only for you until it closes, {countdown(table.closes_at)}."
        return Message(text, attachment=gif)
    post = Button("Post it here", post_replay.id(table.turn), Style.primary)
    return Message(text, [_invitations(table) if public else [post]], attachment=gif, public=public)
