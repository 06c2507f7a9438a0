"""What the solver can prove about a finished game when it knows the stock."""

from bot.chat.message import Attachment, Button, Message, Style
from bot.chat.start_buttons import GENTLE_DEAL, PUZZLE
from bot.chat.text import moment
from bot.features.review.messages.ids import PRACTISE_WIN, WATCH_WIN, WIN_STEP
from bot.features.review.messages.pictures import Illustrated, illustrated
from bot.features.review.messages.review import PRACTISE_HERE, practise_afresh
from bot.features.review.messages.words import fatal_move, position_name
from bot.features.review.replays import Line
from bot.features.review.service import Hindsight, NotYet
from bot.languages import _, button_label, plural, say
from bot.store.records.games import Outcome
from solitaire.phrases import Phrase


def last_win_screen(found: Hindsight, win: Line) -> Illustrated:
    game, ref = found.game, found.game.table.ref
    looking = [
        # Translators: This and "Watch the win" share a row: 27 letters for the two.
        Button(button_label("Winning line"), WIN_STEP(ref, 0), Style.primary),
        Button(button_label("Watch the win"), WATCH_WIN(ref)),
    ]
    return illustrated(
        Message(_verdict(found, win), [looking, [_practise_button(win)]]),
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
        won = plural(
            "**Hindsight:** you won in {count} move, so no move was fatal.",
            "**Hindsight:** you won in {count} moves, so no move was fatal.",
            count=game.move_count,
        )
        return Message(won, [afresh])
    if found.lost_by is not None and found.lost_by <= game.start:
        verdict = Phrase("**Hindsight:** this deal can't be won, even knowing the stock.")
    else:
        verdict = Phrase.sentences(
            _(
                "**Hindsight:** I found no win from any point, even knowing the stock. "
                "There may be one."
            ),
            _lost_by(game.counted(found.lost_by)) if found.lost_by else None,
        )
    return Message(say(verdict), [[GENTLE_DEAL._replace(style=Style.primary)], afresh])


def watch_message(win: Line, gif: Attachment) -> Message:
    if after := win.replay.counted(win.start):
        title = plural(
            "A win in {count} move, starting after move {number}",
            "A win in {count} moves, starting after move {number}",
            count=win.length,
            number=after,
        )
    else:
        title = plural(
            "A win in {count} move, starting at the deal",
            "A win in {count} moves, starting at the deal",
            count=win.length,
        )
    button = _practise_button(win)._replace(style=Style.primary)
    return Message(f"**{title}**", [[button]], attachment=gif)


def not_yet_message(wait: NotYet) -> Message:
    text = _(
        # Translators: {when} is a countdown and a time, such as "in 3 hours (01:00)".
        "That would give away a game that others can still play. "
        "It opens when that game closes, {when}.",
        when=moment(wait.closes_at),
    )
    return Message(text, [[PUZZLE]])


def no_answer_yet_message(wait: NotYet) -> Message:
    text = _(
        "That day's puzzle hasn't closed yet. Its answer opens {when}.", when=moment(wait.closes_at)
    )
    return Message(text, [[PUZZLE]])


def _practise_button(win: Line) -> Button:
    return Button(PRACTISE_HERE, PRACTISE_WIN(win.replay.table.ref))


def _verdict(found: Hindsight, win: Line) -> str:
    """Say only what is proven. A play is called fatal only when the two proofs meet on it."""
    game, after = found.game, found.game.counted(win.start)
    if win.start == game.end:
        return _("**Hindsight:** knowing the stock, it could still be won where you stopped.")
    if after:
        winnable = _(
            "**Hindsight:** knowing the stock, it could still be won after move {number}.",
            number=after,
        )
    else:
        winnable = _("**Hindsight:** knowing the stock, it could be won from the deal.")
    if found.fatal:
        return f"{winnable}\n{fatal_move(game, win.start)}"
    if found.lost_by is None:
        rest = [_("After that I found no win, but couldn't prove a loss.")]
    else:
        rest = [_lost_by(game.counted(found.lost_by)), _("I couldn't settle the moves between.")]
    return say(Phrase.sentences(winnable, *rest))


def _lost_by(move: int) -> str:
    return _("It was lost by move {number}.", number=move)
