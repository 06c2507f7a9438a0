"""The choice between yesterday's unfinished game and today's."""

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import Button, Message, Style
from bot.chat.text import moment, short_date
from bot.features.daily.service import Overlap

TODAYS_DAILY = Id[()]("daily-today")


def either_day(overlap: Overlap, todays_id: str) -> Message:
    """Yesterday's unfinished daily or puzzle, beside today's."""
    old, rules = overlap.unfinished, overlap.unfinished.kind.rules
    assert old.closes_at
    buttons = [
        Button(f"Finish {short_date(old.day)}", ids.OPEN_GAME(old.ref.game_id), Style.primary),
        Button(f"Play {short_date(overlap.today)}", todays_id),
    ]
    progress = "It" if rules.puzzle else f"You have **{old.layout.points:,}** points in it, and it"
    return Message(
        f"There's a new {rules.title.lower()}, but you haven't finished yesterday's. "
        f"{progress} closes {moment(old.closes_at)}.",
        [buttons],
    )
