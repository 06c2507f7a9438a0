"""The buttons under a table that is being played.

Under a picture there are always five rows. Discord holds the bottom of a chat still, so the last
row stays under the thumb when the text above it wraps, and Draw is there. A question's answers take
the menu's place, so that a second tap on one only opens the menu.
"""

from bot.chat import ids
from bot.chat.message import Button, Menu, Row, Style
from bot.games.view import GameView
from bot.languages import button_label
from bot.table.buttons import play_id
from bot.table.move_buttons import move_rows
from bot.table.pad import pad_rows
from bot.table.prompts import AnyPrompt, Prompt, WhichTwin
from solitaire.moves import place_code
from solitaire.pad import all_taps


def controls(table: GameView, prompt: AnyPrompt | None = None) -> list[Row]:
    *moves, menu, last = (pad_rows if table.preferences.uses_pad else move_rows)(table, prompt)
    asked = answers(table, prompt)
    if prompt is Prompt.GIVING_UP:
        # A finished table has the next game and Share where the menu was.
        return [*map(_disabled, moves), asked[:1], asked[1:]]
    if prompt is Prompt.STARTING_OVER:
        return [*map(_disabled, moves), asked, _disabled(last)]
    return [*moves, asked or menu, last]


def answers(table: GameView, prompt: AnyPrompt | None) -> list[Button]:
    """Return the buttons that answer a prompt, if it is a question."""
    if prompt is None:
        return []
    ref = table.ref
    cancel = Button(button_label("Cancel"), ids.LOOK(ref))
    # Translators: At most 12 letters.
    keep = Button(button_label("Keep playing"), ids.LOOK(ref), Style.primary)
    match prompt:
        case Prompt.GIVING_UP:
            # Translators: It shares a row with "Keep playing", with about 27 letters in all.
            return [keep, Button(button_label("Yes, give up"), ids.GIVE_UP(ref), Style.danger)]
        case Prompt.STARTING_OVER:
            # Translators: It shares a row with "Keep playing", with about 27 letters in all.
            label = button_label("Yes, start over")
            return [keep, Button(label, ids.START_OVER(ref), Style.danger)]
        case Prompt.PLAYING_LINE:
            return [Button(button_label("Play it"), ids.PLAY_LINE(ref), Style.primary), cancel]
        case WhichTwin(source):  # Each is named by its column, as on the picture's badge.
            twins = [
                Button(f"→{place_code(play.target)}", play_id(table, play), Style.primary)
                for play in all_taps(table.layout)[source]
            ]
            return [*twins, cancel]
    return []


def _disabled(row: Row) -> Row:
    if isinstance(row, Menu):
        return row._replace(enabled=False)
    return [button._replace(enabled=False) for button in row]
