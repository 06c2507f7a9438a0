"""`Review`: what the solver can prove about a finished game."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.message import LONGEST_TEXT, Attachment, Button, Message, Panel, Style
from bot.chat.screens import starting
from bot.chat.table.status import tell
from bot.chat.text import counted, moment
from bot.chat.ways_in import EASY_DEAL, RANKED
from bot.play import reviews
from bot.play.reviews import NotYet, Reviewed
from bot.play.table import Turn
from bot.store.records import Outcome
from solitaire.moves import DRAW, write_moves


@control("review:{turn}")
async def review(call: Call, turn: Turn) -> None:
    await _answer(call, turn, review_message)


@control("line:{turn}")
async def winning_line(call: Call, turn: Turn) -> None:
    await _answer(call, turn, _line_message)


async def _answer(call: Call, turn: Turn, message: Callable[[Reviewed], Message]) -> None:
    call.reply.think()
    await call.step_aside()
    found = await reviews.review(call.house, call.visitor, turn.game_id)
    await call.reply.send(_not_yet(found) if isinstance(found, NotYet) else message(found))


def review_message(reviewed: Reviewed) -> Message:
    table, review, _ = reviewed
    assert table.deal
    afresh = Button("Practise this deal", starting.practise_deal.id(table.deal))
    if table.outcome is Outcome.WON:
        moves = counted(table.moves_made, "move")
        return Message(f"**Review:** you won in {moves}, so no move was fatal.", [[afresh, RANKED]])
    if review.winnable_after is None:
        buttons = [afresh, EASY_DEAL]
    else:
        buttons = [_from_here(reviewed), Button("Winning line", winning_line.id(table.turn))]
    return Message(f"**Review:** {_verdict(reviewed)}", [buttons])


def _line_message(reviewed: Reviewed) -> Message:
    """The text is the line alone, because a phone can only copy a message whole."""
    _, review, _ = reviewed
    if review.winnable_after is None or not review.line:
        return review_message(reviewed)
    advice = Panel(
        f"A win in {counted(len(review.line), 'move')}, starting {_when(review.winnable_after)}",
        "To play it, copy this message, tap **Practise from here**, and paste into **Type moves**.",
    )
    line = write_moves(review.line)
    message = Message(line, [[_from_here(reviewed)]], [advice])
    if len(line) <= LONGEST_TEXT:
        return message
    file = Attachment("line.txt", line.encode())
    advice = advice._replace(body="It is too long for one line, so type it in parts.")
    return replace(message, text="", panels=[advice], attachment=file)


def _from_here(reviewed: Reviewed) -> Button:
    copy = starting.practise_from.id(reviewed.table.turn, reviewed.review.winnable_after or 0)
    return Button("Practise from here", copy, Style.primary)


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
        "A review would give away a deal that others can still play. "
        f"It opens when this daily closes, {moment(wait.closes_at)}. "
        "You'll find the game under **History** in `/stats`.",
        [[RANKED, EASY_DEAL]],
    )
