"""The buttons that step through a review."""

from collections.abc import Sequence

from bot.chat import ids
from bot.chat.ids import Id
from bot.chat.message import MENU_OPTIONS, Button, Menu, Option, Row, Style
from bot.chat.start_buttons import DAILY, GENTLE_DEAL, RANKED
from bot.features.review.messages import highlights, position_name, what_was_played
from bot.features.review.messages.hindsight import HINDSIGHT, practise_button, watch_button
from bot.features.review.service import GameReview, Replay
from bot.games.view import GameRef
from bot.store.records import Outcome

STEP = Id[GameRef, int, int]("step")


def stops_of(found: GameReview) -> list[int]:
    """The positions that a review shows, each as the number of moves before it."""
    return sorted({*found.decisions, *_marked(found), len(found.game.played)})


def opening_stop(found: GameReview) -> int:
    """Where there is most to tell. A winner hears first how well they did."""
    marked = _marked(found)
    if found.assessment and (found.game.table.outcome is Outcome.WON or not marked):
        return len(found.game.played)
    return (marked or stops_of(found))[0]


def review_rows(found: GameReview, moves: int) -> list[Row]:
    """The same slots at every position, so that a thumb can stay where it is."""
    ref, stops, marked = found.game.table.ref, stops_of(found), _marked(found)
    back = Button("Back", STEP(ref, moves, -1), enabled=moves > stops[0])
    on = Button("Next", STEP(ref, moves, 1), enabled=moves < stops[-1])
    skip, leaving = _skip(found, moves), _leaving(found, moves)
    if moves in marked[:-1]:
        wanted = skip
    elif moves in marked:
        wanted = leaving
    else:
        wanted = [on, *skip, *leaving]
    main = next((button for button in wanted if button.enabled), None)

    def styled(row: list[Button]) -> list[Button]:
        return [it._replace(style=Style.primary if it == main else Style.secondary) for it in row]

    if len(stops) == 1:
        return [styled(leaving)]
    return [styled([back, on, *skip]), _jumps(found), styled(leaving)]


def _marked(found: GameReview) -> list[int]:
    return [highlight.moves for highlight in highlights(found)]


def _skip(found: GameReview, moves: int) -> list[Button]:
    """From a highlight to the next costliest, and from anywhere else to the next in the game."""
    if not (marked := _marked(found)):
        return []
    if moves in marked:
        target = marked[(marked.index(moves) + 1) % len(marked)]
    else:
        target = min((it for it in marked if it > moves), default=marked[0])
    label = "Solution" if found.hindsight else "Next moment" if marked[1:] else "Key moment"
    return [Button(label, STEP(found.game.table.ref, target, 0), enabled=target != moves)]


def _leaving(found: GameReview, moves: int) -> list[Button]:
    table = found.game.table
    won = table.outcome is Outcome.WON
    if table.secret:
        return [DAILY if table.kind.rules.puzzle else RANKED if won else GENTLE_DEAL]
    over = moves == len(found.game.played) and table.outcome in (Outcome.WON, Outcome.DEAD)
    practise = practise_button(table.ref, moves)._replace(enabled=not over)
    if found.hindsight:
        return [watch_button(table.ref), practise] if found.hindsight.line else [practise]
    return [practise, RANKED if won else Button("Hindsight", HINDSIGHT(table.ref))]


def _jumps(found: GameReview) -> Menu:
    """Every highlight, and as many other positions as fit, evenly spread from first to last."""
    game, titles = found.game, {it.moves: f" · {it.title}" for it in highlights(found)}
    others = [moves for moves in stops_of(found) if moves not in titles]
    options = [
        Option(
            position_name(game, moves) + titles.get(moves, ""),
            STEP(game.table.ref, moves, 0),
            _landmark(game, moves),
        )
        for moves in (*titles, *_spread(others, MENU_OPTIONS - len(titles)))
    ]
    return Menu("Jump to…", ids.MENU("jump"), options)


def _spread(stops: Sequence[int], most: int) -> Sequence[int]:
    if len(stops) <= most:
        return stops
    return [stops[index * (len(stops) - 1) // (most - 1)] for index in range(most)]


def _landmark(game: Replay, moves: int) -> str:
    up = f"{game.layouts[moves].cards_up} up"
    return up if moves == len(game.played) else f"{up} · you {what_was_played(game, moves)}"
