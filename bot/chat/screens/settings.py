"""`/settings`, with the export and the deletion of one's data."""

from typing import Any, NamedTuple

from bot.chat.call import Call
from bot.chat.control import control
from bot.chat.message import Attachment, Button, Message, Style
from bot.play import accounts, exports
from bot.play.exports import Export
from bot.store.records import Controls, Deck, Display, Preferences

_QUICK_UPLOAD_BYTES = 200_000
_LARGEST_UPLOAD_BYTES = 10 * 2**20
"""Some servers allow ten times as much, which is more than one request should hold in memory."""


class Switch(NamedTuple):
    title: str
    positions: dict[Any, str]
    """The preference's two values, each with its wording."""
    meaning: str
    """True of either value."""


_VALUES: dict[str, dict[int, Any]] = {
    "autoplay": {0: False, 1: True},
    "deck": {0: Deck.CLASSIC, 1: Deck.FOUR_COLOUR},
    "display": {0: Display.TEXT, 1: Display.PICTURE},
    "named": {0: False, 1: True},
    "controls": {0: Controls.MOVES, 1: Controls.CARDS},
}
"""What the number on a posted button means."""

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


async def show(call: Call, /, **wishes: Any) -> None:
    await call.reply.send(_message(await accounts.settings(call.house, call.visitor, **wishes)))


@control("set:{setting}:{position}")
async def flip(call: Call, setting: str, position: int) -> None:
    wish = {setting: _VALUES[setting][position]}
    await call.reply.edit(_message(await accounts.settings(call.house, call.visitor, **wish)))


@control("settings")
async def go_back(call: Call) -> None:
    await call.reply.edit(_message(await accounts.settings(call.house, call.visitor)))


@control("export")
async def export(call: Call) -> None:
    await export_from(call, 0)


@control("export-from:{skip}")
async def export_from(call: Call, skip: int) -> None:
    most_bytes = min(call.interaction.filesize_limit, _LARGEST_UPLOAD_BYTES)
    file = await exports.export_file(call.house, call.visitor, most_bytes, skip)
    if file is None:
        await call.reply.send(Message("I have nothing stored about you."))
        return
    if len(file.content) > _QUICK_UPLOAD_BYTES:
        call.reply.think()
        await call.step_aside()
    await call.reply.send(_export_message(file))


@control("delete")
async def ask_to_delete(call: Call) -> None:
    # A row each, so that a second tap on `Delete my data`, second in its row, lands on nothing.
    rows = [
        [Button("Yes, delete everything", delete.id(), Style.danger)],
        [Button("Keep my data", go_back.id(), Style.primary)],
    ]
    warning = (
        "**Delete your games, points, streak and settings, in every server?** "
        "This can't be undone, and it doesn't give you a second attempt at anything still open."
    )
    await call.reply.edit(Message(warning, rows))


@control("delete-yes")
async def delete(call: Call) -> None:
    await accounts.delete(call.house, call.visitor)
    await call.reply.edit(Message("Your data is deleted. If you play again, you start afresh."))


def _export_message(file: Export) -> Message:
    note, rows = "This is all that I have stored about you.", []
    if len(file.games) < file.games_in_all:
        note = (
            "Your data is too large for one file, even compressed. This part has games "
            f"{file.games.start + 1:,} to {file.games.stop:,} of {file.games_in_all:,}."
        )
    if file.games.stop < file.games_in_all:
        rows.append([Button("Export the next part", export_from.id(file.games.stop))])
    name = "forty-thieves.json" + ".gz" * file.compressed
    note += " Deals that are still secret have no number."
    return Message(note, rows, attachment=Attachment(name, file.content))


def _message(preferences: Preferences) -> Message:
    lines, switches = ["**Settings** · tap one to change it"], []
    for setting, (title, positions, meaning) in _SWITCHES.items():
        value = getattr(preferences, setting)
        (other,) = (number for number, it in _VALUES[setting].items() if it != value)
        lines.append(f"{title}: **{positions[value]}**\n-# {meaning}")
        switches.append(Button(f"{title}: {positions[value]}", flip.id(setting, other)))
    privacy = [Button("Export my data", export.id()), Button("Delete my data", ask_to_delete.id())]
    return Message("\n".join(lines), [switches[:2], switches[2:4], switches[4:], privacy])
