"""What a daily post says. All of it is text, since not everyone sees an embed."""

import hashlib
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import partial

from bot.chat import ids, text
from bot.chat.message import LONGEST_TEXT, Button, Message, Row, discord_length
from bot.chat.start_buttons import DAILY, HELP, PUZZLE
from bot.chat.text import Namer, moment, short_date
from bot.features.daily_post.service.content import PostContent, Results
from bot.features.leaderboards.messages import board_lines, entrant, score_text
from bot.features.leaderboards.service import Placing, Standings
from bot.store.records import Board, Entry
from solitaire.solver import Difficulty

_ROWS = 5
_WAYS_TO_FIT = (
    *((length, True) for length in (32, 20, 12)),
    *((length, False) for length in (32, 20, 12, 6, 3)),
)
"""The length of names, and whether tied champions are named or only counted. No row is dropped."""
_GRADES = {Difficulty.GENTLE: "Gentle", Difficulty.EASY: "Easy", Difficulty.HARD: "Hard"}
_CHAMPION = {
    Board.PUZZLE: "👑 **Puzzle champion of {month:%B}:** {names} · **{score}**",
    Board.DAILY: "👑 **Game champion of {month:%B}:** {names} · **{score}**",
}
_TIED_CHAMPIONS = {
    Board.PUZZLE: "👑 **Puzzle champions of {month:%B}:** {names} · **{score}**",
    Board.DAILY: "👑 **Game champions of {month:%B}:** {names} · **{score}**",
}
_ROLE_WARNING = "-# ⚠️ I can't ping the role. See `/announce`."


def post_message(content: PostContent, role_id: int | None, name: Namer) -> Message:
    for length, name_ties in _WAYS_TO_FIT:
        words = _words(content, role_id, partial(_shortened, name, length), name_ties)
        if discord_length(words) <= LONGEST_TEXT:
            break
    return Message(words, _buttons(content))


def digest(content: PostContent) -> str:
    """Return a short hash that changes whenever the post's words or buttons do."""
    shown = f"{_words(content, None, text.name)}{content.has_answer}"
    return hashlib.sha256(shown.encode()).hexdigest()[:16]


def _buttons(content: PostContent) -> list[Row]:
    """`Yesterday's answer` has a row to itself, because no button fits beside it on a phone."""
    day = content.recap.day.toordinal()
    answer = [[Button("Yesterday's answer", ids.ANSWER(day))]] if content.has_answer else []
    review = [Button("Review mine", ids.REVIEW_MINE(day))] if content.recap.game.rows else []
    return [[PUZZLE, DAILY], *answer, [*review, HELP]]


def _shortened(name: Namer, length: int, whole: str) -> str:
    return name(whole if len(whole) <= length else f"{whole[: length - 1]}…")


def _words(content: PostContent, role_id: int | None, name: Namer, name_ties: bool = True) -> str:
    parts = [
        _heading(content, role_id),
        _puzzle(content, name),
        _game(content, name),
        _puzzle_recap(content.recap, name),
        _game_recap(content.recap, content.winners, name),
    ]
    if month := content.month:
        crowned = content.champions.items()
        parts.append("\n".join(_champions(month, *it, name, name_ties) for it in crowned))
    return "\n\n".join(filter(None, parts))


def _heading(content: PostContent, role_id: int | None) -> str:
    ping = f" <@&{role_id}>" if role_id else ""
    lines = [
        f"**The Forty Thieves for {short_date(content.today.day)}**{ping}",
        "Closed. The buttons open today's games."
        if content.over
        else f"Closes {moment(content.closes_at)}.",
    ]
    return "\n".join([*lines, _ROLE_WARNING] if content.role_unusable else lines)


def _puzzle(content: PostContent, name: Namer) -> str:
    if content.puzzle is None:
        return ""
    title = "The puzzle" if content.over else "Today's puzzle"
    grade = _GRADES[content.puzzle.difficulty]
    nobody = "Nobody solved it." if content.over else "Nobody yet."
    rows = _top_and_rest(Board.PUZZLE, content.today.puzzle, name) or nobody
    return f"🧩 **{title}** · {grade} · Par {content.puzzle.par}\n{rows}"


def _game(content: PostContent, name: Namer) -> str:
    heading = "🃏 **The game**" if content.over else "🃏 **Today's game** · One attempt"
    nobody = "Nobody played it." if content.over else "Nobody yet."
    return f"{heading}\n{_top_and_rest(Board.DAILY, content.today.game, name) or nobody}"


def _puzzle_recap(recap: Results, name: Namer) -> str:
    if not recap.puzzle.rows:
        return ""
    heading = f"🏁 **Puzzle · {short_date(recap.day)}** · {recap.puzzle.entrants:,} solved"
    return f"{heading}\n{_top(Board.PUZZLE, recap.puzzle, name)}"


def _game_recap(recap: Results, winners: int, name: Namer) -> str:
    if not recap.game.rows:
        return ""
    counts = f"{recap.game.entrants:,} played, {winners:,} won"
    return (
        f"🏁 **Game · {short_date(recap.day)}** · {counts}\n{_top(Board.DAILY, recap.game, name)}"
    )


def _champions(
    month: date, board: Board, entries: list[Entry], name: Namer, name_ties: bool
) -> str:
    tied = len(entries) > 1
    if tied and not name_ties:
        names = f"a tie between {len(entries):,} players"
    else:
        names = ", ".join(entrant(entry, name) for entry in entries)
    line = (_TIED_CHAMPIONS if tied else _CHAMPION)[board]
    return line.format(month=month, names=names, score=score_text(board, entries[0].score))


def _top_and_rest(board: Board, standings: Standings, name: Namer) -> str:
    rows, more = _top(board, standings, name), standings.entrants - _ROWS
    return f"{rows}\n-# and {more:,} more" if more > 0 else rows


def _top(board: Board, standings: Standings, name: Namer) -> str:
    return board_lines(board, _moves_only_for_ties(standings), name, _ROWS)


def _moves_only_for_ties(standings: Standings) -> Standings:
    """With its moves, a row takes two lines on a phone."""
    scores = Counter(row.entry.score for row in standings.rows)
    rows = (
        Placing(place, entry if scores[entry.score] > 1 else entry._replace(moves=0))
        for place, entry in standings.rows
    )
    return replace(standings, rows=tuple(rows))
