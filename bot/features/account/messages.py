"""The settings, and the message that holds an export."""

from typing import Any, NamedTuple

from bot.chat.ids import Id
from bot.chat.message import Attachment, Button, Message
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


class Switch(NamedTuple):
    title: str
    positions: dict[Any, str]
    """The preference's two values, each with its wording."""
    meaning: str
    """True of either value."""


_SWITCHES = {
    "autoplay": Switch(
        "Autoplay",
        {False: "off", True: "on"},
        "Whether cards that nothing needs go up by themselves.",
    ),
    "controls": Switch(
        "Controls",
        {Controls.CARDS: "cards", Controls.MOVES: "moves"},
        "A button for each card, or one for each move. The text display always has moves.",
    ),
    "deck": Switch(
        "Deck",
        {Deck.CLASSIC: "red and black", Deck.FOUR_COLOUR: "four colours"},
        "Four colours are easier on a small screen.",
    ),
    "display": Switch(
        "Display",
        {Display.TEXT: "text", Display.PICTURE: "picture"},
        "Text suits screen readers and slow links.",
    ),
    "named": Switch(
        "Name on global boards",
        {False: "hidden", True: "shown"},
        "A server's own boards always show it.",
    ),
}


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
    lines, switches = ["**Settings** · tap one to change it"], []
    for setting, (title, positions, meaning) in _SWITCHES.items():
        value = getattr(preferences, setting)
        (other,) = (number for number, it in SETTING_VALUES[setting].items() if it != value)
        lines.append(f"{title}: **{positions[value]}**\n-# {meaning}")
        switches.append(Button(f"{title}: {positions[value]}", CHANGE(setting, other)))
    privacy = [Button("Export my data", EXPORT()), Button("Delete my data", ASK_TO_DELETE())]
    return Message("\n".join(lines), [switches[:2], switches[2:4], switches[4:], privacy])
