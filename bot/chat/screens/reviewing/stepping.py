"""`Review`: one message that steps through a finished game, by decision and by moment.

Each button names the position that it leads from, so nothing is lost in a restart.
"""

from bisect import bisect_left
from collections.abc import Awaitable, Callable, Sequence

from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.ids import Verb
from bot.chat.message import MENU_OPTIONS, Button, Menu, Message, Option, Row, Style
from bot.chat.reply import Sent
from bot.chat.screens.reviewing.frames import frame, highlights, position_name, what_was_played
from bot.chat.screens.reviewing.hindsight import hindsight, practise_button, watch_button
from bot.chat.screens.reviewing.pictures import show_position
from bot.chat.ways_in import DAILY, GENTLE_DEAL, RANKED
from bot.play import reviews
from bot.play.reviews import GameReview, Replay
from bot.play.table import Turn
from bot.store.records import Outcome


@control("review:{turn}")
async def review(call: Call, turn: Turn) -> None:
    call.reply.think()
    found = await reviews.game_review(call.house, call.visitor, turn)
    await _show(call, call.reply.send, found, _opening_stop(found))


@control("step:{turn}:{moves}:{decisions}")
async def step(call: Call, turn: Turn, moves: int, decisions: int) -> None:
    """Go on or back by some `decisions`, from the position after so many `moves`."""
    found = await reviews.game_review(call.house, call.visitor, turn)
    stops = _stops(found)
    index = min(max(bisect_left(stops, moves) + decisions, 0), len(stops) - 1)
    await _show(call, call.reply.edit, found, stops[index])


async def _show(
    call: Call, answer: Callable[[Message], Awaitable[Sent]], found: GameReview, moves: int
) -> None:
    text, position = frame(found, moves)
    message = Message(text, _rows(found, moves))
    await show_position(call, answer, message, position, found.game.table.preferences.display)


def _stops(found: GameReview) -> list[int]:
    """The positions that a review shows, each as the number of moves before it."""
    return sorted({*found.decisions, *_marked(found), len(found.game.played)})


def _marked(found: GameReview) -> list[int]:
    return [highlight.moves for highlight in highlights(found)]


def _opening_stop(found: GameReview) -> int:
    """Where there is most to tell. A winner hears first how well they did."""
    marked = _marked(found)
    if found.assessment and (found.game.table.outcome is Outcome.WON or not marked):
        return len(found.game.played)
    return (marked or _stops(found))[0]


def _rows(found: GameReview, moves: int) -> list[Row]:
    """The same slots at every position, so that a thumb can stay where it is."""
    turn, stops, marked = found.game.table.turn, _stops(found), _marked(found)
    back = Button("Back", step.id(turn, moves, -1), enabled=moves > stops[0])
    on = Button("Next", step.id(turn, moves, 1), enabled=moves < stops[-1])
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


def _skip(found: GameReview, moves: int) -> list[Button]:
    """From a highlight to the next costliest, and from anywhere else to the next in the game."""
    if not (marked := _marked(found)):
        return []
    if moves in marked:
        target = marked[(marked.index(moves) + 1) % len(marked)]
    else:
        target = min((it for it in marked if it > moves), default=marked[0])
    label = "Solution" if found.hindsight else "Next moment" if marked[1:] else "Key moment"
    return [Button(label, step.id(found.game.table.turn, target, 0), enabled=target != moves)]


def _leaving(found: GameReview, moves: int) -> list[Button]:
    table = found.game.table
    won = table.outcome is Outcome.WON
    if table.secret:
        return [DAILY if table.kind.rules.puzzle else RANKED if won else GENTLE_DEAL]
    over = moves == len(found.game.played) and table.outcome in (Outcome.WON, Outcome.DEAD)
    practise = practise_button(table.turn, moves)._replace(enabled=not over)
    if found.hindsight:
        return [watch_button(table.turn), practise] if found.hindsight.line else [practise]
    return [practise, RANKED if won else Button("Hindsight", hindsight.id(table.turn))]


def _jumps(found: GameReview) -> Menu:
    """Every highlight, and as many other positions as fit, evenly spread from first to last."""
    game, titles = found.game, {it.moves: f" · {it.title}" for it in highlights(found)}
    others = [moves for moves in _stops(found) if moves not in titles]
    options = [
        Option(
            position_name(game, moves) + titles.get(moves, ""),
            step.id(game.table.turn, moves, 0),
            _landmark(game, moves),
        )
        for moves in (*titles, *_spread(others, MENU_OPTIONS - len(titles)))
    ]
    return Menu("Jump to…", Verb.MENU("jump"), options)


def _spread(stops: Sequence[int], most: int) -> Sequence[int]:
    if len(stops) <= most:
        return stops
    return [stops[index * (len(stops) - 1) // (most - 1)] for index in range(most)]


def _landmark(game: Replay, moves: int) -> str:
    up = f"{game.layouts[moves].cards_up} up"
    return up if moves == len(game.played) else f"{up} · you {what_was_played(game, moves)}"
