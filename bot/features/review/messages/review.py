"""A review's screens: the chart of a deal, and each position of any game."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from bot.chat import ids
from bot.chat.message import MENU_OPTIONS, Button, Illustrated, Menu, Message, Option, Row, Style
from bot.features.review.messages.ids import PLAN_STEP, READ_OUT, SHOW_WIN, STEP, SUMMARY, WIN_STEP
from bot.features.review.messages.pictures import charted, illustrated
from bot.features.review.messages.story import (
    highlights,
    position_name,
    story,
    summary,
    what_was_played,
)
from bot.features.review.replays import Replay
from bot.features.review.service import GameReview
from bot.languages import _, button_label, current, say
from bot.table.spoken import reading_menu
from solitaire.phrases import Phrase
from solitaire.steps import PlayStep

Item = TypeVar("Item")

# Translators: One step back. Use 6 letters or fewer.
BACK = Phrase.button_label("Back")
# Translators: One step on. Use 7 letters or fewer.
NEXT = Phrase.button_label("Next")
JUMP_TO = Phrase("Jump to…")
# Translators: It shares a row with "Plan": 28 letters for the two.
_PRACTISE_HERE = Phrase.button_label("Practise from here")
PRACTISE_DEAL = Phrase.button_label("Practise this deal")
PRACTISE_PUZZLE = Phrase.button_label("Practise this puzzle")
PLAY_PUZZLE = Phrase.button_label("Play this puzzle")
# Translators: An animation of the game. It shares a row with "Key moment" or "Solution".
_REPLAY = Phrase.button_label("Replay")


def stops_of(review: GameReview) -> list[int]:
    """List the positions that a review shows, each as the number of moves before it."""
    return sorted({*review.decisions, *highlights(review), review.game.end})


def first_screen(review: GameReview) -> Illustrated:
    """Show a deal's chart, or the move that lost a puzzle, or else the puzzle's end."""
    game, assessment, marked = review.game, review.assessment, list(highlights(review))
    if not assessment:
        return review_screen(review, marked[0] if marked else game.end)
    table, stops = game.table, stops_of(review)
    if marked:
        enter = [Button(button_label("Key moment"), STEP(table.ref, marked[0], 0))]
    else:
        # Translators: To go through a game a move at a time. It shares a row with "Replay".
        enter = [Button(button_label("Step through"), STEP(table.ref, stops[0], 0))]
    offered = assessment.cause and not table.secret and not review.proven.is_lost(game.start)
    win = [Button(button_label("Show me a win"), SHOW_WIN(table.ref))] if offered else []
    main = (enter if marked or not win else win)[0]
    rows: list[Row] = [
        _styled([*enter, *_replay(game)], main) if table.acted else [],
        _jumps(review) if table.acted else [],
        _styled(win, main),
        [] if table.secret else [practise_afresh(game)],
    ]
    message = Message(summary(review, assessment), rows)
    return charted(message, assessment, table.preferences.display)


def review_screen(review: GameReview, moves: int) -> Illustrated:
    """Show one position. Each button keeps its slot, so that a thumb can stay where it is."""
    game, stops, ref = review.game, stops_of(review), review.game.table.ref
    back = Button(BACK, STEP(ref, moves, -1), enabled=moves > stops[0])
    on = Button(NEXT, STEP(ref, moves, 1), enabled=moves < stops[-1])
    skip, plan, practice = _skip(review, moves), _plan(review, moves), _practice(review, moves)
    moment = review.moments.get(moves)
    if moves not in highlights(review):
        wanted = [on, *skip, *practice]
    else:
        wanted = skip if moment and len(moment.plan) == 1 else plan
    main = next((button for button in wanted if button.enabled), None)
    steering: list[Row] = [_styled([back, on, *skip], main), _jumps(review)]
    rest = [[*plan, *_replay(game)], practice] if game.is_puzzle else [[*plan, *practice]]
    rows = steering if len(stops) > 1 or review.assessment else []
    if current().spoken:
        menu_id = ids.MENU(READ_OUT.verb)
        rows.append(reading_menu(game.layouts[moves], menu_id, partial(READ_OUT, ref, moves)))
    return illustrated(
        Message(story(review, moves), [*rows, *(_styled(row, main) for row in rest)]),
        game,
        moves,
        position_name(game, moves),
        played=game.play_after(moves) if moves < game.end else None,
        better=_better(review, moves),
    )


def practise_afresh(game: Replay) -> Button:
    label = PRACTISE_PUZZLE if game.is_puzzle else PRACTISE_DEAL
    return Button(label, ids.PRACTISE_FROM(game.table.ref, game.start))


def spread(items: Sequence[Item], most: int) -> Sequence[Item]:
    """Pick as many items as fit in a menu, evenly from the first to the last."""
    if len(items) <= most:
        return items
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]


def _styled(row: Sequence[Button], main: Button | None) -> list[Button]:
    return [it._replace(style=Style.primary) if it == main else it for it in row]


def _better(review: GameReview, moves: int) -> PlayStep | None:
    if moment := review.moments.get(moves):
        return moment.plan[0]
    return review.win.steps[0].play if review.win and review.win.start == moves else None


def _skip(review: GameReview, moves: int) -> list[Button]:
    """Lead from a moment to the next in importance, and from elsewhere to the next in the game.

    Where there is none, lead back to a deal's chart.
    """
    marked, ref = list(highlights(review)), review.game.table.ref
    if not review.assessment:
        key = button_label("Key moment")
        return [Button(key, STEP(ref, it, 0), enabled=it != moves) for it in marked]
    if moves in marked:
        ahead = marked[marked.index(moves) + 1 :]
    else:
        ahead = sorted(it for it in marked if it > moves)
    if ahead:
        # Translators: A turning point. Beside "Back" and "Next" it has 9 letters, as in "Moment ›".
        return [Button(button_label("Next moment"), STEP(ref, ahead[0], 0))]
    # Translators: A review's first screen, with its chart. Use 9 letters or fewer.
    return [Button(button_label("Summary"), SUMMARY(ref))]


def _plan(review: GameReview, moves: int) -> list[Button]:
    ref = review.game.table.ref
    if review.win:
        return [Button(button_label("Solution"), WIN_STEP(ref, 0))]
    if any(map(review.has_plan, review.moments)):
        return [
            Button(button_label("Plan"), PLAN_STEP(ref, moves, 0), enabled=review.has_plan(moves))
        ]
    return []


def _practice(review: GameReview, moves: int) -> list[Button]:
    game = review.game
    if game.table.secret:
        return []
    if not review.can_go_on(moves):
        return [practise_afresh(game)]
    return [Button(_PRACTISE_HERE, ids.PRACTISE_FROM(game.table.ref, moves))]


def _replay(game: Replay) -> list[Button]:
    return [Button(_REPLAY, ids.REPLAY(game.table.ref))] if game.table.acted else []


def _jumps(review: GameReview) -> Menu:
    """List a deal's chart, every highlight, and as many other positions as fit."""
    game, titles = review.game, highlights(review)
    first = [Option(_("Summary"), SUMMARY(game.table.ref))] if review.assessment else []
    if game.is_puzzle and not game.table.secret:
        afresh = practise_afresh(game)
        first.append(Option(afresh.label, afresh.custom_id, _("From the start")))
    others = [moves for moves in stops_of(review) if moves not in titles]
    options = [
        Option(
            " · ".join(map(say, filter(None, [position_name(game, moves), titles.get(moves)]))),
            STEP(game.table.ref, moves, 0),
            _landmark(game, moves),
        )
        for moves in (*titles, *spread(others, MENU_OPTIONS - len(titles) - len(first)))
    ]
    return Menu(JUMP_TO, ids.MENU("jump"), [*first, *options])


def _landmark(game: Replay, moves: int) -> str:
    # Translators: How many cards are on the foundations.
    up = _("{number} up", number=game.layouts[moves].cards_up)
    return up if moves == game.end else f"{up} · {say(what_was_played(game, moves))}"
