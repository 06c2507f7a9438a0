"""The animation of a win, and what is said when there is no win to show."""

from bot.chat.message import Attachment, Message, Style
from bot.chat.start_buttons import GENTLE_DEAL
from bot.features.review.messages.lines import Guide
from bot.features.review.messages.review import practise_afresh
from bot.features.review.messages.story import ending
from bot.features.review.service import GameReview
from bot.languages import _, plural, say


def no_win_message(review: GameReview) -> Message:
    if review.proven.is_won(review.game.end):
        text = say(ending(review.game))
    elif review.proven.is_lost(review.game.start):
        text = _("This deal can't be won.")
    else:
        text = _("I found no win, even knowing the stock. There may be one.")
    gentle = GENTLE_DEAL._replace(style=Style.primary)
    return Message(text, [[gentle], [practise_afresh(review.game)]])


def watch_message(guide: Guide, gif: Attachment) -> Message:
    win = guide.line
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
    button = guide.practice._replace(style=Style.primary)
    return Message(f"**{title}**", [[button]], attachment=gif)
