"""The settings, and the message that holds an export."""

from typing import Any

from bot.chat.ids import Id
from bot.chat.message import Attachment, Button, Message, Style
from bot.features.account.service.exports import Export
from bot.store.records import Controls, Deck, Display, Preferences

SETTING_VALUES: dict[str, dict[int, Any]] = {
    "autoplay": {0: False, 1: True},
    "deck": {0: Deck.CLASSIC, 1: Deck.FOUR_COLOUR},
    "display": {0: Display.TEXT, 1: Display.PICTURE},
    "named": {0: False, 1: True},
    "controls": {0: Controls.MOVES, 1: Controls.CARDS},
}
"""What the number on a posted button means."""


CHANGE = Id[str, int]("set")
SETTINGS = Id[()]("settings")
EXPORT = Id[()]("export")
EXPORT_FROM = Id[int]("export-from")
ASK_TO_DELETE = Id[()]("delete")
DELETE = Id[()]("delete-yes")

NOTHING_STORED = Message("I have nothing stored about you.")
DELETED = Message("Your data is deleted. If you play again, you start afresh.")


_LABELS: dict[str, dict[Any, str]] = {
    "autoplay": {False: "Autoplay: off", True: "Autoplay: on"},
    "controls": {Controls.CARDS: "Controls: cards", Controls.MOVES: "Controls: moves"},
    "deck": {Deck.CLASSIC: "Deck: red and black", Deck.FOUR_COLOUR: "Deck: four colours"},
    "display": {Display.TEXT: "Display: text", Display.PICTURE: "Display: picture"},
    "named": {False: "Name on global boards: hidden", True: "Name on global boards: shown"},
}
_SETTINGS_TEXT = """\
**Settings** · tap one to change it
-# **Autoplay** sends up cards that no other needs.
-# **Controls** are a button for each card, or for each move.
-# The text **display** suits screen readers, and always uses moves."""


def export_message(file: Export) -> Message:
    note, rows = "This is all that I have stored about you.", []
    if len(file.games) < file.games_in_all:
        note = (
            "Your data is too large for one file, even compressed. This part has games "
            f"{file.games.start + 1:,} to {file.games.stop:,} of {file.games_in_all:,}."
        )
    if file.games.stop < file.games_in_all:
        rows.append([Button("Export the next part", EXPORT_FROM(file.games.stop))])
    name = "forty-thieves.json" + ".gz" * file.compressed
    note += " Deals that are still secret have no number."
    return Message(note, rows, attachment=Attachment(name, file.content))


def settings_message(preferences: Preferences) -> Message:
    autoplay, controls, *others = (_switch(it, getattr(preferences, it)) for it in _LABELS)
    privacy = [Button("Export my data", EXPORT()), Button("Delete my data", ASK_TO_DELETE())]
    return Message(_SETTINGS_TEXT, [[autoplay, controls], *([it] for it in others), privacy])


def deletion_question() -> Message:
    # A row each, so that a second tap on `Delete my data`, second in its row, lands on nothing.
    rows = [
        [Button("Yes, delete everything", DELETE(), Style.danger)],
        [Button("Keep my data", SETTINGS(), Style.primary)],
    ]
    warning = (
        "**Delete your games, points, streak and settings, in every server?** "
        "This can't be undone, and it doesn't give you a second attempt at anything still open."
    )
    return Message(warning, rows)


def _switch(setting: str, value: object) -> Button:
    """Make a button that shows a setting's value, and changes it to the other one."""
    (other,) = (number for number, it in SETTING_VALUES[setting].items() if it != value)
    return Button(_LABELS[setting][value], CHANGE(setting, other))
