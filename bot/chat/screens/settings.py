"""`/settings`, with the export and the deletion of one's data."""

import gzip
import json
from typing import Any

from bot.chat.call import Call
from bot.chat.ids import Verb
from bot.chat.message import Attachment, Button, Message, Style
from bot.play import accounts
from bot.store.records import Deck, Display, Preferences

SWITCHES: dict[str, tuple[Any, Any]] = {
    "autoplay": (False, True),
    "deck": (Deck.CLASSIC, Deck.FOUR_COLOUR),
    "display": (Display.TEXT, Display.PICTURE),
    "named": (False, True),
}
"""Each preference's value when its switch is off, and when it is on."""

_WORDING = {
    "autoplay": ("Autoplay", "off", "on", "Safe cards go up by themselves."),
    "deck": ("Deck", "red and black", "four colours", "Four colours are easier on a small screen."),
    "display": ("Display", "text", "picture", "Text suits screen readers and slow links."),
    "named": ("Name on global boards", "hidden", "shown", "A server's own boards always show it."),
}


async def show(call: Call, /, **wishes: Any) -> None:
    await call.reply.send(_message(await accounts.settings(call.house, call.visitor, **wishes)))


async def flip(call: Call, setting: str, position: int) -> None:
    wish = {setting: SWITCHES[setting][position]}
    await call.reply.edit(_message(await accounts.settings(call.house, call.visitor, **wish)))


async def go_back(call: Call) -> None:
    await call.reply.edit(_message(await accounts.settings(call.house, call.visitor)))


async def export(call: Call) -> None:
    stored = await accounts.export(call.house, call.visitor)
    if stored is None:
        await call.reply.send(Message("I have nothing stored about you."))
        return
    name, content = "forty-thieves.json", json.dumps(stored, indent=1, default=str).encode()
    if len(content) > call.interaction.filesize_limit:
        name, content = f"{name}.gz", gzip.compress(content)
    note = "This is all that I have stored about you. Deals that are still secret have no number."
    await call.reply.send(Message(note, attachment=Attachment(name, content)))


async def ask_to_delete(call: Call) -> None:
    buttons = [
        Button("Keep my data", Verb.SETTINGS(), Style.primary),
        Button("Yes, delete everything", Verb.DELETE(), Style.danger),
    ]
    warning = (
        "**Delete your games, points, streak and settings, in every server?** "
        "This can't be undone, and it doesn't give you a second attempt at today's daily."
    )
    await call.reply.edit(Message(warning, [buttons]))


async def delete(call: Call) -> None:
    await accounts.delete(call.house, call.visitor)
    await call.reply.edit(Message("Your data is deleted. If you play again, you start afresh."))


def _message(preferences: Preferences) -> Message:
    lines, switches = ["**Settings** · tap one to change it"], []
    for setting, values in SWITCHES.items():
        title, *states, meaning = _WORDING[setting]
        position = values.index(getattr(preferences, setting))
        lines.append(f"{title}: **{states[position]}**\n-# {meaning}")
        switches.append(Button(f"{title}: {states[position]}", Verb.SET(setting, 1 - position)))
    privacy = [Button("Export my data", Verb.EXPORT()), Button("Delete my data", Verb.ASK_DELETE())]
    return Message("\n".join(lines), [switches[:2], switches[2:], privacy])
