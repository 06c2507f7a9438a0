"""`Hindsight`: what the solver can prove about a finished game, knowing the stock."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.message import LONGEST_TEXT, Attachment, Button, Message, Panel, Style
from bot.chat.screens import puzzles, starting
from bot.chat.screens.reviewing.pictures import (
    animation,
    check_may_animate,
    moves_shown,
    show_position,
    still,
)
from bot.chat.table.status import tell
from bot.chat.text import counted, moment
from bot.chat.ways_in import GENTLE_DEAL, RANKED
from bot.play import reviews
from bot.play.reviews import Hindsight, NotYet, Reviewed
from bot.play.table import Table, Turn
from bot.store.records import Outcome
from solitaire.moves import DRAW
from solitaire.plays import Play


@control("hindsight:{turn}")
async def hindsight(call: Call, turn: Turn) -> None:
    await _answer(call, turn, _show_last_win)


@control("watch-win:{turn}")
async def watch_win(call: Call, turn: Turn) -> None:
    check_may_animate(call)
    await _answer(call, turn, _show_animation)


@control("line:{turn}")
async def winning_line(call: Call, turn: Turn) -> None:
    await _answer(call, turn, _show_line)


def review_message(reviewed: Reviewed) -> Message:
    table, review, _ = reviewed
    afresh = practise_afresh(table)
    if table.outcome is Outcome.WON:
        won = f"**Hindsight:** you won in {counted(table.moves_made, 'move')}"
        return Message(f"{won}, so no move was fatal.", [[afresh, RANKED]])
    text = f"**Hindsight:** {_verdict(reviewed)}"
    if review.winnable_after is None:
        return Message(text, [[GENTLE_DEAL._replace(style=Style.primary), afresh]])
    the_win = [watch_button(table.turn), Button("Winning line", winning_line.id(table.turn))]
    return Message(text, [[practise_button(table.turn, review.winnable_after)], the_win])


def practise_afresh(table: Table) -> Button:
    """For whoever taps it."""
    assert table.deal
    if table.kind.rules.puzzle:
        return Button("Practise this puzzle", puzzles.numbered.id(table.deal))
    return Button("Practise this deal", starting.practise_deal.id(table.deal))


def practise_button(turn: Turn, moves: int, style: Style = Style.secondary) -> Button:
    return Button("Practise from here", starting.practise_from.id(turn, moves), style)


def watch_button(turn: Turn) -> Button:
    return Button("Watch the win", watch_win.id(turn), Style.primary)


def win_length(found: Hindsight, moves: int) -> int:
    """Of the win that follows so many moves, as the table would count it."""
    start, end = (found.win.table_after(it) for it in (moves, len(found.win.played)))
    return moves_shown(end) - moves_shown(start)


async def _answer(
    call: Call, turn: Turn, show: Callable[[Call, Hindsight, int], Awaitable[None]]
) -> None:
    """`show` is for a win that was found, and is told how many moves come before it."""
    call.reply.think()
    await call.step_aside()
    found = await reviews.hindsight(call.house, call.visitor, *turn)
    if isinstance(found, NotYet):
        await call.reply.send(_not_yet(found))
    elif found.review.winnable_after is None or not found.review.line:
        await call.reply.send(review_message(found.reviewed))
    else:
        await show(call, found, found.review.winnable_after)


async def _show_last_win(call: Call, found: Hindsight, moves: int) -> None:
    game, review = found.game, found.review
    table = game.table_after(moves)
    if review.lost_by == moves + 1:
        fatal = Play(*game.played[moves].move)
        position = still(table, f"Move {moves_shown(table) + 1}", fatal, review.line)
    else:
        position = still(table, _when(moves_shown(table)).capitalize(), better=review.line)
    message = review_message(found.reviewed)
    await show_position(call, call.reply.send, message, position, table.preferences.display)


async def _show_animation(call: Call, found: Hindsight, moves: int) -> None:
    gif = await animation(call, found.win, moves)
    button = practise_button(found.game.table.turn, moves, Style.primary)
    await call.reply.send(Message(f"**{_win_title(found, moves)}**", [[button]], attachment=gif))


async def _show_line(call: Call, found: Hindsight, moves: int) -> None:
    """The text is the line alone, because a phone can only copy a message whole."""
    advice = Panel(
        _win_title(found, moves),
        "To play it, copy this message, tap **Practise from here**, and paste it into `/move`.",
    )
    button = practise_button(found.game.table.turn, moves, Style.primary)
    message = Message(found.line, [[button]], [advice])
    if len(found.line) > LONGEST_TEXT:
        advice = advice._replace(body="It is too long for one line, so type it in parts.")
        file = Attachment("line.txt", found.line.encode())
        message = replace(message, text="", panels=[advice], attachment=file)
    await call.reply.send(message)


def _win_title(found: Hindsight, moves: int) -> str:
    start = _when(moves_shown(found.win.table_after(moves)))
    return f"A win in {counted(win_length(found, moves), 'move')}, starting {start}"


def _verdict(reviewed: Reviewed) -> str:
    """Only what is proven. A move is called fatal only when the two proofs meet on it."""
    table, review, played = reviewed
    winnable, lost = review.winnable_after, review.lost_by
    if winnable is None:
        if lost == 0:
            return "this deal can't be won, even knowing the stock."
        proof = f" It was lost by move {lost}." if lost else ""
        return f"I found no win from any point, even knowing the stock. There may be one.{proof}"
    opening = f"knowing the stock, it was still winnable {_when(winnable)}"
    if winnable == table.moves_made:
        return f"{opening}, where the game ended."
    if lost == winnable + 1:
        fatal = played[winnable]
        move = f"drawing {fatal.card}" if fatal.move == DRAW else tell(fatal)
        return f"{opening}. **Move {lost}, {move}, lost it.**"
    if lost is None:
        return f"{opening}. After that I found no win, but couldn't prove a loss."
    return f"{opening}, and lost by move {lost}. I couldn't settle the moves between."


def _when(moves: int) -> str:
    return f"after move {moves}" if moves else "at the deal"


def _not_yet(wait: NotYet) -> Message:
    return Message(
        "That would give away a game that others can still play. "
        f"It opens when this one closes, {moment(wait.closes_at)}. "
        "You'll find it under **History** in `/stats`.",
        [[RANKED, GENTLE_DEAL]],
    )
