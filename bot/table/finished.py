"""The buttons under a finished table: at most four, with the likely next step first."""

from bot.chat import ids
from bot.chat.message import Button, Extras, Row, Style
from bot.chat.start_buttons import PUZZLE, RANKED, WARM_UP, WINNABLE_DEAL
from bot.games.view import GameView
from bot.kinds import Closing, Scoring
from bot.languages import button_label
from bot.store.records.games import Outcome
from bot.table.buttons import undo_button
from bot.table.teaching import needs_warm_up
from solitaire.lessons import LESSONS
from solitaire.solver import Difficulty


def finished_rows(table: GameView, extras: Extras) -> list[Row]:
    """Put the next game and `Share` in the last row but one, where the menu was.

    A second tap on the button that ended the game then can't start a game or post anything.
    """
    rows = _after_lesson(table) if table.kind.rules.lesson else _after_game(table, extras)
    return [[_styled(it, first=it is rows[0][0]) for it in row] for row in rows]


def _styled(button: Button, *, first: bool) -> Button:
    """Colour a button. Only the first stands out, and one that warns."""
    if button.style is Style.danger:
        return button
    return button._replace(style=Style.primary if first else Style.secondary)


def _after_game(table: GameView, extras: Extras) -> list[list[Button]]:
    if table.kind.rules.shared:
        return _after_shared(table)
    onward = extras.again or extras.next_up or _play_again(table)
    # Translators: It shares a row with "Scores": at most 12 letters.
    review, links = Button(button_label("Review"), ids.REVIEW(table.ref)), list(extras.links[:1])
    if table.outcome is Outcome.CLOSED:
        # Translators: It has a row to itself: at most 30 letters.
        go_on = Button(
            button_label("Continue as practice"), ids.PRACTISE_FROM(table.ref, table.moves_made)
        )
        return [[go_on], [onward], [review, *links]]
    # Translators: It shares a row with the next game's button: at most 10 letters.
    middle = [onward, Button(button_label("Share"), ids.SHARE(table.ref))]
    if table.can_undo:
        return [[undo_button(table)], middle, [review]]
    random_ranked = Scoring.FORM in table.kind.rules.scoring and table.difficulty is None
    if random_ranked and _worth_reviewing(table):
        return [[WINNABLE_DEAL], middle, [review]]
    if links and not extras.next_up and _worth_reviewing(table):
        return [[review], middle, links]
    return [middle, [review, *links]]


def _after_shared(table: GameView) -> list[list[Button]]:
    # Translators: Each shares a row with "Share": at most 17 letters.
    label = (
        button_label("Another puzzle") if table.kind.rules.puzzle else button_label("Play again")
    )
    rows = [
        [Button(label, ids.SHARE_ANOTHER(table.ref))],
        [Button(button_label("Review"), ids.REVIEW(table.ref))],
    ]
    return [[undo_button(table)], *rows] if table.can_undo else rows


def _after_lesson(table: GameView) -> list[list[Button]]:
    assert table.deal
    last = table.deal == len(LESSONS)
    # Translators: It shares a row with "Try again": at most 16 letters.
    onward = PUZZLE if last else Button(button_label("Next lesson"), ids.LESSON(table.deal + 1))
    warm_up = [[WARM_UP]] if needs_warm_up(table) else []
    if table.outcome is Outcome.WON:
        return [*warm_up, [onward]]
    # Translators: It shares a row with "Today's puzzle": at most 11 letters.
    return [[Button(button_label("Try again"), ids.LESSON(table.deal)), onward], *warm_up]


def _worth_reviewing(table: GameView) -> bool:
    """Whether a game was lost, and isn't a puzzle whose solution is still secret."""
    lost = table.acted and table.outcome is not Outcome.WON
    return lost and not (table.kind.rules.tries and table.secret)


def _play_again(table: GameView) -> Button:
    """Offer the same kind and difficulty, or the nearest kind if there is only one such game."""
    rules, difficulty = table.kind.rules, table.difficulty
    if rules.puzzle:
        return Button(
            button_label("Another puzzle"), ids.GRADED_PUZZLE(difficulty or Difficulty.EASY)
        )
    # Translators: It shares a row with "Share": at most 17 letters.
    again = button_label("Play again")
    if rules.scoring:  # The player may have asked for another difficulty during the game.
        level = table.preferences.level
        same = rules.closing is Closing.NEVER and level.difficulty == difficulty
        return Button(again, ids.RANKED_AT(level)) if same else RANKED
    practice = ids.GRADED_DEAL(difficulty) if difficulty else ids.PRACTICE()
    # Translators: It shares a row with "Share": at most 17 letters.
    other = button_label("Practice game")
    return Button(again if rules.closing is Closing.NEVER else other, practice)
