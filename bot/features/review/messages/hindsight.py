"""What the solver can prove about a finished game when it knows the stock."""

from bot.chat.message import Attachment, Button, Message, Style
from bot.chat.start_buttons import GENTLE_DEAL, PUZZLE
from bot.chat.text import counted, moment
from bot.features.review.messages.ids import PRACTISE_WIN, WATCH_WIN, WIN_STEP
from bot.features.review.messages.pictures import Illustrated, illustrated
from bot.features.review.messages.review import practise_afresh
from bot.features.review.messages.words import position_name, what_was_played
from bot.features.review.service import Hindsight, NotYet
from bot.features.review.service.replays import Line
from bot.store.records import Outcome


def last_win_screen(found: Hindsight, win: Line) -> Illustrated:
    game, ref = found.game, found.game.table.ref
    looking = [
        Button("Winning line", WIN_STEP(ref, 0), Style.primary),
        Button("Watch the win", WATCH_WIN(ref)),
    ]
    return illustrated(
        Message(f"**Hindsight:** {_verdict(found, win)}", [looking, [_practise_button(win)]]),
        game,
        win.start,
        position_name(game, win.start),
        played=game.play_after(win.start) if found.fatal else None,
        better=win.steps[0].play,
    )


def no_win_message(found: Hindsight) -> Message:
    """There is no win to show if none was found, or if the player won the game themselves."""
    game, afresh = found.game, [practise_afresh(found.game)]
    if game.table.outcome is Outcome.WON:
        moves = counted(game.move_count, "move")
        return Message(f"**Hindsight:** you won in {moves}, so no move was fatal.", [afresh])
    if found.lost_by is not None and found.lost_by <= game.start:
        verdict = "this deal can't be won, even knowing the stock."
    else:
        verdict = "I found no win from any point, even knowing the stock. There may be one."
        if found.lost_by:
            verdict += f" It was lost by move {game.counted(found.lost_by)}."
    return Message(
        f"**Hindsight:** {verdict}", [[GENTLE_DEAL._replace(style=Style.primary)], afresh]
    )


def watch_message(win: Line, gif: Attachment) -> Message:
    moves, after = counted(win.length, "move"), win.replay.counted(win.start)
    if after:
        title = f"A win in {moves}, starting after move {after}"
    else:
        title = f"A win in {moves}, starting at the deal"
    button = _practise_button(win)._replace(style=Style.primary)
    return Message(f"**{title}**", [[button]], attachment=gif)


def not_yet_message(wait: NotYet) -> Message:
    return Message(
        "That would give away a game that others can still play. "
        f"It opens when that game closes, {moment(wait.closes_at)}.",
        [[PUZZLE]],
    )


def no_answer_yet_message(wait: NotYet) -> Message:
    text = f"That day's puzzle hasn't closed yet. Its answer opens {moment(wait.closes_at)}."
    return Message(text, [[PUZZLE]])


def _practise_button(win: Line) -> Button:
    return Button("Practise from here", PRACTISE_WIN(win.replay.table.ref))


def _verdict(found: Hindsight, win: Line) -> str:
    """Say only what is proven. A play is called fatal only when the two proofs meet on it."""
    game, after = found.game, found.game.counted(win.start)
    if win.start == game.end:
        return "knowing the stock, it could still be won where you stopped."
    if after:
        winnable = f"knowing the stock, it could still be won after move {after}."
    else:
        winnable = "knowing the stock, it could be won from the deal."
    if found.fatal:
        return f"{winnable}\n**Move {after + 1} lost it.** {what_was_played(game, win.start)}"
    if found.lost_by is None:
        return f"{winnable} After that I found no win, but couldn't prove a loss."
    lost = game.counted(found.lost_by)
    return f"{winnable} It was lost by move {lost}. I couldn't settle the moves between."
