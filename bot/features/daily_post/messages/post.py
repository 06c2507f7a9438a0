"""A daily post's picture, and its words. Those are text, since not everyone sees an embed."""

import hashlib
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

import render
from bot.chat import ids, text
from bot.chat.message import LONGEST_TEXT, Attachment, Button, Message, Row, discord_length
from bot.chat.start_buttons import DAILY, HELP, PUZZLE
from bot.chat.text import Namer, game_title, moment
from bot.features.daily.messages import DIFFICULTIES
from bot.features.daily_post.content import PostContent, Results
from bot.features.leaderboards.messages import board_lines, entrant, score_text
from bot.features.leaderboards.service import Standings
from bot.kinds import Kind
from bot.languages import _, button_label, current, plural, say
from bot.store.records.games import Board, Entry
from bot.table.words import alt_text

_ROWS = 5
_MOST_NAMED_FOR_A_WEEK = 2
"""More who tie are only counted, so that the line stays short."""


class _Detail(NamedTuple):
    """How much a post says of each player."""

    name: Namer
    name_ties: bool = True
    """Whether tied champions are named, or only counted."""
    moves: bool = True
    """Whether rows with the same score show the moves that part them."""


_WAYS_TO_FIT = (
    *((length, True, True) for length in (32, 20, 12)),
    *((length, False, True) for length in (32, 20, 12, 6)),
    *((length, False, False) for length in (20, 12, 6, 3)),
)
"""The length of names, and the rest of a `_Detail`. No row is dropped."""


def post_message(content: PostContent, role_id: int | None, name: Namer) -> Message:
    for length, name_ties, moves in _WAYS_TO_FIT:
        words = _words(
            content, role_id, _Detail(partial(_shortened, name, length), name_ties, moves)
        )
        if discord_length(words) <= LONGEST_TEXT:
            break
    return Message(words, _buttons(content), pinged_role=role_id)


def digest(content: PostContent, name: Namer = text.name) -> str:
    """Return a short hash that changes whenever the post's words, buttons or language do."""
    shown = f"{_words(content, None, _Detail(name))}{content.has_answer}"
    return hashlib.sha256(shown.encode()).hexdigest()[:16]


def description(content: PostContent) -> str | None:
    """Return the picture's alt text, in the current language."""
    if content.puzzle is None:
        return None
    title = game_title(Kind.PUZZLE, content.today.day)
    # The title ends with a date, which in some languages ends with a full stop of its own.
    return f"{say(title).removesuffix('.')}. {alt_text(content.puzzle.layout)}"


def puzzle_picture(content: PostContent) -> Attachment | None:
    if content.puzzle is None:
        return None
    layout, par, _difficulty = content.puzzle
    title = game_title(Kind.PUZZLE, content.today.day)
    scene = render.Scene(layout, title, puzzle=render.PuzzleScore(par=par), language=current())
    return Attachment("puzzle.png", render.draw_table(scene), description(content))


def _buttons(content: PostContent) -> list[Row]:
    """Return a post's buttons. On a phone, none fits beside `Yesterday's answer`."""
    day = content.recap.day.toordinal()
    # Translators: The solution of yesterday's puzzle. It is alone in its row: 30 letters.
    answer = Button(button_label("Yesterday's answer"), ids.ANSWER(day))
    # Translators: It reviews the player's own game. With "How to play", 27 letters in all.
    review = Button(button_label("Review mine"), ids.REVIEW_MINE(day))
    last = [review, HELP] if content.recap.game.rows else [HELP]
    return [[PUZZLE, DAILY], [answer], last] if content.has_answer else [[PUZZLE, DAILY], last]


def _shortened(name: Namer, length: int, whole: str) -> str:
    return name(whole if len(whole) <= length else f"{whole[: length - 1]}…")


def _words(content: PostContent, role_id: int | None, detail: _Detail) -> str:
    parts = [
        _heading(content, role_id),
        _puzzle(content, detail),
        _game(content, detail),
        _puzzle_recap(content.recap, detail),
        _game_recap(content.recap, detail),
    ]
    honours = [_last_week(content, detail)] if content.last_week else []
    if month := content.month:
        honours += [_champions(month, *it, detail) for it in content.champions.items()]
    return "\n\n".join(filter(None, [*parts, "\n".join(honours)]))


def _heading(content: PostContent, role_id: int | None) -> str:
    title = _("**The Forty Thieves for {day}**", day=content.today.day)
    lines = []
    if days := content.streak:
        streak = plural("{count}-day server streak", "{count}-day server streak", count=days)
        lines.append(f"🔥 **{streak}**")
    lines.append(f"{title} <@&{role_id}>" if role_id else title)
    if content.over:
        lines.append(_("Closed. Buttons open today's games."))
    else:
        # Translators: Discord shows the time as "in 3 hours (01:00)".
        lines.append(_("Closes {when}.", when=moment(content.closes_at)))
    if content.role_unusable:
        lines.append("-# ⚠️ " + _("I can't ping the role. See `/announce`."))
    return "\n".join(lines)


def _puzzle(content: PostContent, detail: _Detail) -> str:
    if content.puzzle is None:
        return ""
    title = _("The puzzle") if content.over else _("Today's puzzle")
    grade = say(DIFFICULTIES[content.puzzle.difficulty])
    par = _("Par {par}", par=content.puzzle.par)
    nobody = _("Nobody solved it.") if content.over else _("Nobody yet.")
    rows = _top_and_rest(Board.PUZZLE, content.today.puzzle, detail) or nobody
    return f"🧩 **{title}** · {grade} · {par}\n{rows}"


def _game(content: PostContent, detail: _Detail) -> str:
    heading = _("**The game**") if content.over else _("**Today's game** · One attempt")
    nobody = _("Nobody played it.") if content.over else _("Nobody yet.")
    return f"🃏 {heading}\n{_top_and_rest(Board.DAILY, content.today.game, detail) or nobody}"


def _puzzle_recap(recap: Results, detail: _Detail) -> str:
    if not recap.puzzle.rows:
        return ""
    # Translators: The count is of players.
    heading = plural(
        "**Puzzle · {day}** · {count} solved",
        "**Puzzle · {day}** · {count} solved",
        count=recap.puzzle.entrants,
        day=recap.day,
    )
    return f"🏁 {heading}\n{_top(Board.PUZZLE, recap.puzzle, detail)}"


def _game_recap(recap: Results, detail: _Detail) -> str:
    if not recap.game.rows:
        return ""
    # Translators: Both are numbers of players. "Played: 12, won: 1" suits any numbers.
    heading = _(
        "**Game · {day}** · {players} played, {winners} won",
        day=recap.day,
        players=recap.game.entrants,
        winners=recap.game.winners,
    )
    return f"🏁 {heading}\n{_top(Board.DAILY, recap.game, detail)}"


def _last_week(content: PostContent, detail: _Detail) -> str:
    best = []
    for board, entries in content.last_week.items():
        names = _names(entries, detail.name, named=len(entries) <= _MOST_NAMED_FOR_A_WEEK)
        best.append(f"{names} ({score_text(board, entries[0].score)})")
    # Translators: The best players' names follow, with their stars or points.
    title = _("Last week:")
    return f"🏅 **{title}** {' · '.join(best)}"


def _champions(month: date, board: Board, entries: list[Entry], detail: _Detail) -> str:
    tied = len(entries) > 1
    names = _names(entries, detail.name, named=detail.name_ties or not tied)
    title = _champions_title(board, current().month_name(month), tied=tied)
    return f"👑 **{title}** {names} · **{score_text(board, entries[0].score)}**"


def _names(entries: list[Entry], name: Namer, *, named: bool) -> str:
    """Name those who share a first place, or else count them."""
    if named:
        return ", ".join(entrant(entry, name) for entry in entries)
    # Translators: It stands in place of the champions' names.
    return plural(
        "a tie between {count} player", "a tie between {count} players", count=len(entries)
    )


def _champions_title(board: Board, month: str, *, tied: bool) -> str:
    if board is Board.PUZZLE and tied:
        # Translators: The month's name is not inflected. Names follow.
        return _("Puzzle champions of {month}:", month=month)
    if board is Board.PUZZLE:
        return _("Puzzle champion of {month}:", month=month)
    if tied:
        return _("Game champions of {month}:", month=month)
    return _("Game champion of {month}:", month=month)


def _top_and_rest(board: Board, standings: Standings, detail: _Detail) -> str:
    rows, more = _top(board, standings, detail), standings.entrants - _ROWS
    if more <= 0:
        return rows
    # Translators: More players, below a board's top five.
    rest = plural("{count} more", "{count} more", count=more)
    return f"{rows}\n-# {rest}"


def _top(board: Board, standings: Standings, detail: _Detail) -> str:
    """Write a board's top rows. Only ties show moves, which take a second line on a phone."""
    scores = Counter(row.entry.score for row in standings.rows)
    rows = (
        row
        if detail.moves and scores[row.entry.score] > 1
        else row._replace(entry=row.entry._replace(moves=0))
        for row in standings.rows
    )
    return board_lines(board, replace(standings, rows=tuple(rows)), detail.name, _ROWS)
