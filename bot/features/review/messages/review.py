"""A review's screen: one position of the game, and the buttons that lead to the others."""

from collections.abc import Sequence
from typing import TypeVar

from bot.chat import ids
from bot.chat.message import MENU_OPTIONS, Button, Menu, Message, Option, Row, Style
from bot.features.review.messages.ids import HINDSIGHT, PLAN_STEP, STEP, WIN_STEP
from bot.features.review.messages.pictures import Illustrated, illustrated
from bot.features.review.messages.story import highlights, story
from bot.features.review.messages.words import position_name, what_was_played
from bot.features.review.replays import Replay
from bot.features.review.service import GameReview
from bot.languages import _, button_label, say
from bot.store.records.games import Outcome
from solitaire.phrases import Phrase
from solitaire.solver.plans import PlayStep

Item = TypeVar("Item")

# Translators: One step back. Use 6 letters or fewer.
BACK = Phrase.button_label("Back")
# Translators: One step on. Use 7 letters or fewer.
NEXT = Phrase.button_label("Next")
JUMP_TO = Phrase("Jump to…")
# Translators: Like each "Practise…" and "Play this…", it has a row of 30 letters to itself.
PRACTISE_HERE = Phrase.button_label("Practise from here")
PRACTISE_DEAL = Phrase.button_label("Practise this deal")
PRACTISE_PUZZLE = Phrase.button_label("Practise this puzzle")
PLAY_PUZZLE = Phrase.button_label("Play this puzzle")
# Translators: An animation of the game. "Plan", "Hindsight" and "Replay" share 22 letters.
_REPLAY = Phrase.button_label("Replay")


def stops_of(review: GameReview) -> list[int]:
    """List the positions that a review shows, each as the number of moves before it."""
    return sorted({*review.decisions, *highlights(review), review.game.end})


def review_screen(review: GameReview, moves: int) -> Illustrated:
    """Each button keeps its slot at every position, so that a thumb can stay where it is."""
    game, stops, ref = review.game, stops_of(review), review.game.table.ref
    back = Button(BACK, STEP(ref, moves, -1), enabled=moves > stops[0])
    on = Button(NEXT, STEP(ref, moves, 1), enabled=moves < stops[-1])
    skip, plan = _skip(review, moves), _plan(review, moves)
    practice, hindsight = _practice(review, moves), _hindsight(review)

    marked, moment = list(highlights(review)), review.moments.get(moves)
    if moves not in marked:
        wanted = [on, *skip, *hindsight, *practice]
    elif moment is None or len(moment.plan) > 1:
        wanted = plan
    else:
        wanted = practice if moves == marked[-1] else skip
    main = next((button for button in wanted if button.enabled), None)

    def styled(*row: Button) -> list[Button]:
        return [it._replace(style=Style.primary) if it == main else it for it in row]

    rows: list[Row] = [styled(back, on, *skip), _jumps(review)] if len(stops) > 1 else []
    rows += [styled(*plan, *hindsight, Button(_REPLAY, ids.REPLAY(ref))), styled(*practice)]
    return illustrated(
        Message(story(review, moves), rows),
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


def _better(review: GameReview, moves: int) -> PlayStep | None:
    if moment := review.moments.get(moves):
        return moment.plan[0]
    win = review.solution.win if review.solution else None
    return win.steps[0].play if win and win.start == moves else None


def _skip(review: GameReview, moves: int) -> list[Button]:
    """Lead from a moment to the next in importance, and from elsewhere to the next in the game."""
    if not (marked := list(highlights(review))):
        return []
    if moves in marked:
        target = marked[(marked.index(moves) + 1) % len(marked)]
    else:
        target = min((it for it in marked if it > moves), default=marked[0])
    # Translators: A turning point. Beside "Back" and "Next" it has 9 letters, as in "Moment ›".
    label = button_label("Next moment") if marked[1:] else button_label("Key moment")
    return [Button(label, STEP(review.game.table.ref, target, 0), enabled=target != moves)]


def _plan(review: GameReview, moves: int) -> list[Button]:
    ref = review.game.table.ref
    if review.solution and review.solution.win:
        return [Button(button_label("Solution"), WIN_STEP(ref, 0))]
    if any(map(review.has_plan, review.moments)):
        return [
            Button(button_label("Plan"), PLAN_STEP(ref, moves, 0), enabled=review.has_plan(moves))
        ]
    return []


def _hindsight(review: GameReview) -> list[Button]:
    table = review.game.table
    offered = review.assessment and not table.secret and table.outcome is not Outcome.WON
    # Translators: What could have been won, knowing the stock. Use 10 letters or fewer.
    return [Button(button_label("Hindsight"), HINDSIGHT(table.ref))] if offered else []


def _practice(review: GameReview, moves: int) -> list[Button]:
    game = review.game
    if game.table.secret:
        return []
    if not review.can_go_on(moves):
        return [practise_afresh(game)]
    return [Button(PRACTISE_HERE, ids.PRACTISE_FROM(game.table.ref, moves))]


def _jumps(review: GameReview) -> Menu:
    """List every highlight, as many other positions as fit, and practice from the start."""
    game, titles = review.game, highlights(review)
    afresh = [] if game.table.secret else [practise_afresh(game)]
    others = [moves for moves in stops_of(review) if moves not in titles]
    options = [
        Option(
            " · ".join(map(say, filter(None, [position_name(game, moves), titles.get(moves)]))),
            STEP(game.table.ref, moves, 0),
            _landmark(game, moves),
        )
        for moves in (*titles, *spread(others, MENU_OPTIONS - len(titles) - len(afresh)))
    ]
    options += [Option(it.label, it.custom_id, _("From the start")) for it in afresh]
    return Menu(JUMP_TO, ids.MENU("jump"), options)


def _landmark(game: Replay, moves: int) -> str:
    # Translators: How many cards are on the foundations.
    up = _("{number} up", number=game.layouts[moves].cards_up)
    return up if moves == game.end else f"{up} · {say(what_was_played(game, moves))}"
