"""What a daily post says. All of it is text, since not everyone sees an embed."""

import hashlib
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import partial

from bot.chat import ids, text
from bot.chat.message import LONGEST_TEXT, Button, Message, discord_length
from bot.chat.start_buttons import DAILY, HELP, PUZZLE
from bot.chat.text import Namer, counted, moment, short_date
from bot.features.daily_post.service.content import DaysPuzzle, PostContent
from bot.features.leaderboards.messages import board_lines, entrant
from bot.features.leaderboards.service import Placing, Standings
from bot.store.records import Board
from bot.table.teaching import DEAL_GRADES, PUZZLE_GRADES

_TODAYS_ROWS = 5
_WAYS_TO_FIT = (
    *((length, True) for length in (32, 20, 12)),
    *((length, False) for length in (32, 20, 12, 6, 3)),
)
"""The length of names, and whether tied champions are named or only counted. No row is dropped."""
_ROLE_WARNING = (
    "-# ⚠️ I can't ping the role for this post: it is deleted, or can't be mentioned. "
    "A manager can mend that with `/announce`."
)


def post_message(news: PostContent, role_id: int | None, name: Namer) -> Message:
    for length, name_ties in _WAYS_TO_FIT:
        words = _words(news, role_id, partial(_shortened, name, length), name_ties)
        if discord_length(words) <= LONGEST_TEXT:
            break
    review = [Button("Review mine", ids.REVIEW_MINE(news.closed_day.toordinal()))]
    return Message(words, [[PUZZLE, DAILY], [*review, HELP] if news.closed.rows else [HELP]])


def digest(news: PostContent) -> str:
    return hashlib.sha256(_words(news, None, text.name).encode()).hexdigest()[:16]


def _shortened(name: Namer, length: int, whole: str) -> str:
    return name(whole if len(whole) <= length else f"{whole[: length - 1]}…")


def _words(news: PostContent, role_id: int | None, name: Namer, name_ties: bool = True) -> str:
    """Today's games come last, beside the picture and the buttons."""
    parts = [_heading(news, role_id)]
    if news.month and news.champions:
        parts.append(_champions(news, news.month, name, name_ties))
    if news.closed.rows:
        parts.append(_recap(news, name))
    parts.append(_daily(news, name))
    if news.puzzle:
        parts.append(_puzzle(news, news.puzzle, name))
    return "\n\n".join(parts)


def _heading(news: PostContent, role_id: int | None) -> str:
    ping = f" <@&{role_id}>" if role_id else ""
    lines = [
        f"**The Forty Thieves for {short_date(news.day)}**{ping}",
        "Closed. The buttons open today's games."
        if news.over
        else f"The same cards for everyone. Closes {moment(news.closes_at)}.",
    ]
    return "\n".join([*lines, _ROLE_WARNING] if news.role_unusable else lines)


def _champions(news: PostContent, month: date, name: Namer, name_ties: bool) -> str:
    tied = len(news.champions) > 1
    title = f"Champion{'s' if tied else ''} of {month:%B}"
    if tied and not name_ties:
        names = f"a tie between {len(news.champions):,} players"
    else:
        names = ", ".join(entrant(row.entry, name) for row in news.champions)
    points = counted(news.champions[0].entry.score, "point")
    return f"👑 **{title}:** {names} · **{points}** in the month's dailies"


def _recap(news: PostContent, name: Namer) -> str:
    tally = f"-# {news.closed.entrants:,} played that daily, and {news.winners:,} won."
    rows = board_lines(Board.DAILY, _moves_only_for_ties(news.closed), name)
    return f"🏁 **Final results · {short_date(news.closed_day)}**\n{tally}\n{rows}"


def _daily(news: PostContent, name: Namer) -> str:
    grade = f"{DEAL_GRADES[news.difficulty]}." if news.difficulty else "It can be won."
    rows = _standings(Board.DAILY, news.standings, name) or _nobody(news, "played")
    return f"🃏 **The daily** · one attempt\n-# {grade}\n{rows}"


def _puzzle(news: PostContent, puzzle: DaysPuzzle, name: Namer) -> str:
    grade = PUZZLE_GRADES[puzzle.preview.difficulty]
    rows = _standings(Board.PUZZLE, puzzle.standings, name) or _nobody(news, "solved")
    return f"🧩 **The puzzle** · a quick one\n-# {grade}. Par {puzzle.preview.par}.\n{rows}"


def _nobody(news: PostContent, did: str) -> str:
    return f"Nobody here {did} it." if news.over else "Nobody yet."


def _standings(board: Board, standings: Standings, name: Namer) -> str:
    rows = board_lines(board, _moves_only_for_ties(standings), name, _TODAYS_ROWS)
    more = standings.entrants - _TODAYS_ROWS
    return f"{rows}\n-# and {more:,} more on `/leaderboard`" if more > 0 else rows


def _moves_only_for_ties(standings: Standings) -> Standings:
    """With its moves, a row takes two lines on a phone."""
    scores = Counter(row.entry.score for row in standings.rows)
    rows = (
        Placing(place, entry if scores[entry.score] > 1 else entry._replace(moves=0))
        for place, entry in standings.rows
    )
    return replace(standings, rows=tuple(rows))
