"""What the solver can prove about a finished game when it knows the stock."""

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Button, Message, Style
from bot.chat.start_buttons import GENTLE_DEAL, RANKED
from bot.chat.text import counted, moment
from bot.features.review.messages.pictures import moves_shown
from bot.features.review.service import Hindsight, NotYet, Reviewed
from bot.games.view import GameRef, GameView
from bot.store.records import Outcome
from bot.table.status import tell
from solitaire.moves import DRAW

HINDSIGHT = Id[GameRef]("hindsight")
WATCH_WIN = Id[GameRef]("watch-win")
WINNING_LINE = Id[GameRef]("line")


def review_message(reviewed: Reviewed) -> Message:
    table, review, _ = reviewed
    afresh = practise_afresh(table)
    if table.outcome is Outcome.WON:
        won = f"**Hindsight:** you won in {counted(table.moves_made, 'move')}"
        return Message(f"{won}, so no move was fatal.", [[afresh, RANKED]])
    text = f"**Hindsight:** {_verdict(reviewed)}"
    if review.winnable_after is None:
        return Message(text, [[GENTLE_DEAL._replace(style=Style.primary), afresh]])
    the_win = [watch_button(table.ref), Button("Winning line", WINNING_LINE(table.ref))]
    return Message(text, [[practise_button(table.ref, review.winnable_after)], the_win])


def practise_afresh(table: GameView) -> Button:
    """For whoever taps it."""
    assert table.deal
    if table.kind.rules.puzzle:
        return Button("Practise this puzzle", ids.NUMBERED_PUZZLE(table.deal))
    return Button("Practise this deal", ids.NUMBERED_DEAL(table.deal))


def practise_button(ref: GameRef, moves: int, style: Style = Style.secondary) -> Button:
    return Button("Practise from here", ids.PRACTISE_FROM(ref, moves), style)


def watch_button(ref: GameRef) -> Button:
    return Button("Watch the win", WATCH_WIN(ref), Style.primary)


def win_length(found: Hindsight, moves: int) -> int:
    """Of the win that follows so many moves, as the table would count it."""
    start, end = (found.win.table_after(it) for it in (moves, len(found.win.played)))
    return moves_shown(end) - moves_shown(start)


def win_title(found: Hindsight, moves: int) -> str:
    start = when_in_game(moves_shown(found.win.table_after(moves)))
    return f"A win in {counted(win_length(found, moves), 'move')}, starting {start}"


def when_in_game(moves: int) -> str:
    return f"after move {moves}" if moves else "at the deal"


def not_yet_message(wait: NotYet) -> Message:
    return Message(
        "That would give away a game that others can still play. "
        f"It opens when this one closes, {moment(wait.closes_at)}. "
        "You'll find it under **History** in `/stats`.",
        [[RANKED, GENTLE_DEAL]],
    )


def _verdict(reviewed: Reviewed) -> str:
    """Only what is proven. A move is called fatal only when the two proofs meet on it."""
    table, review, played = reviewed
    winnable, lost = review.winnable_after, review.lost_by
    if winnable is None:
        if lost == 0:
            return "this deal can't be won, even knowing the stock."
        proof = f" It was lost by move {lost}." if lost else ""
        return f"I found no win from any point, even knowing the stock. There may be one.{proof}"
    opening = f"knowing the stock, it was still winnable {when_in_game(winnable)}"
    if winnable == table.moves_made:
        return f"{opening}, where the game ended."
    if lost == winnable + 1:
        fatal = played[winnable]
        move = f"drawing {fatal.card}" if fatal.move == DRAW else tell(fatal)
        return f"{opening}. **Move {lost}, {move}, lost it.**"
    if lost is None:
        return f"{opening}. After that I found no win, but couldn't prove a loss."
    return f"{opening}, and lost by move {lost}. I couldn't settle the moves between."
