"""A message as a plain value, and the form in which discord.py takes it."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import discord

from bot.chat.aloud import aloud
from bot.chat.ids import Id
from bot.chat.text import LONGEST_BLOCK, TEXT_STYLE, Namer, verbatim, with_text_suits
from bot.languages import Language, _, current, say, speaking
from bot.store.records.games import Display

Style = discord.ButtonStyle
MENU_OPTIONS = 25
LONGEST_TEXT = 2_000
MOVES_BOX = "moves"
_LONGEST_BUTTON = 80
_LONGEST_OPTION = 100
_Component = discord.ComponentType
_FELT = discord.Colour(0x1F7A52)


class Button(NamedTuple):
    label: str
    custom_id: str
    style: Style = Style.secondary
    enabled: bool = True
    emoji: str | None = None


class Option(NamedTuple):
    """Choosing it acts like tapping a button with the same `custom_id`."""

    label: str
    custom_id: str
    description: str | None = None
    chosen: bool = False


class Menu(NamedTuple):
    placeholder: str
    custom_id: str
    options: list[Option]
    enabled: bool = True
    kind: discord.ComponentType = discord.ComponentType.select


def role_picker(placeholder: str, declared: Id[int]) -> Menu:
    """Make a menu that Discord fills with the server's roles. The handler gets the chosen id."""
    return Menu(placeholder, declared.verb, [], kind=_Component.role_select)


def member_picker(placeholder: str, declared: Id[int]) -> Menu:
    return Menu(placeholder, declared.verb, [], kind=_Component.user_select)


Row = list[Button] | Menu


class Panel(NamedTuple):
    """An embed."""

    title: str
    body: str
    footer: str | None = None


class Attachment(NamedTuple):
    name: str
    content: bytes
    alt_text: str | None = None


class Extras(NamedTuple):
    """What the features add to a finished table."""

    standings: Callable[[Namer], str] | None = None
    """How others did with the same cards."""
    habit: str | None = None
    """The player's streak, and their stars this week."""
    next_up: Button | None = None
    """One of today's games that the player has yet to finish, in place of `Play again`."""
    again: Button | None = None
    """It takes the place of `Play again`."""
    links: tuple[Button, ...] = ()
    """Buttons that only show something. There is room for the first."""


@dataclass(frozen=True)
class Message:
    text: str = ""
    rows: Sequence[Row] = ()
    panels: Sequence[Panel] = ()
    attachment: Attachment | None = None
    public: bool = False
    language: Language = field(default_factory=current)
    """That of the moment when it was made. Any `Phrase` in it is sent in this language."""
    pinged: int | None = None
    """The one user whom it pings. An edit pings nobody, but must name them to stay highlighted."""
    pinged_role: int | None = None

    def to_send(self) -> dict[str, Any]:
        """Arguments for any of discord.py's ways to send a message."""
        return self._common() | {"files": self._files()}

    def to_edit(self) -> dict[str, Any]:
        """Arguments that replace everything in an existing message."""
        return self._common() | {"attachments": self._files()}

    def _common(self) -> dict[str, Any]:
        named = {"users": self.pinged, "roles": self.pinged_role}
        allowed: dict[str, Any] = {kind: [discord.Object(it)] for kind, it in named.items() if it}
        pings = {"allowed_mentions": discord.AllowedMentions(**allowed)} if allowed else {}
        with speaking(self.language):
            return pings | {
                "content": _shown(self.text),
                "embeds": [_embed(panel) for panel in self.panels],
                "view": _Controls(self.rows),
            }

    def _files(self) -> list[discord.File]:
        if self.attachment is None:
            return []
        name, content, alt_text = self.attachment
        description = alt_text and self.language.say(alt_text)
        return [discord.File(io.BytesIO(content), name, description=description)]


class Illustrated(NamedTuple):
    """A message, and its picture in each form that a player may need."""

    message: Message
    file_name: str
    draw: Callable[[], bytes]
    alt_text: str
    in_words: str
    """The message's whole text where there is no picture."""
    display: Display


def giving_back(message: Message, typed: str, *, above: bool = False) -> Message:
    """Add typed moves that weren't played, ready to copy, below a message's text or `above` it.

    They go in the text if there is room, since people who turn off link previews see no panel.
    """
    if not typed:
        return message
    if len(typed) > LONGEST_BLOCK:
        return replace(message, attachment=Attachment("not-played.txt", typed.encode()))
    with speaking(message.language):
        # Translators: A heading, above typed moves that were not played.
        heading = _("Not played")
        parts = [say(message.text), f"{heading}\n{verbatim(typed)}"]
        text = "\n".join(reversed(parts) if above else parts)
        if discord_length(text) <= LONGEST_TEXT:
            return replace(message, text=text)
    return replace(message, panels=[*message.panels, Panel(heading, verbatim(typed))])


def given_back(message: discord.Message | None) -> str:
    """Read back the moves that `giving_back` put in a message."""
    texts = [message.content, *(it.description or "" for it in message.embeds)] if message else []
    block = "\n".join(texts).partition("```\n")[2].rpartition("\n```")[0]
    return block.replace(TEXT_STYLE, "")


def controls_of(message: discord.Message | None) -> list[list[discord.Button | discord.SelectMenu]]:
    """Read back the rows of a posted message."""
    rows = (
        it for it in (message.components if message else ()) if isinstance(it, discord.ActionRow)
    )
    controls = discord.Button, discord.SelectMenu
    return [[it for it in row.children if isinstance(it, controls)] for row in rows]


def discord_length(text: str) -> int:
    """Measure text as it will be sent, by the stricter count, in which an emoji is two."""
    return len(_shown(text).encode("utf-16-le", "surrogatepass")) // 2


def moves_form(custom_id: str, line: str = "") -> discord.ui.Modal:
    """Make the form for typed moves. A `line` is filled in, and can be dropped by emptying the box.

    It sets no length, because Discord would cut a long paste silently.
    """
    # Translators: It is also a form's title, so it can have 45 letters at most.
    form = discord.ui.Modal(title=_("Type moves"), custom_id=custom_id)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=MOVES_BOX,
        style=discord.TextStyle.paragraph,
        placeholder="3-7, w5, 7h 8h, 3f, ddd",
        default=line or None,
        required=not line,
    )
    form.add_item(discord.ui.Label(text=_("Your moves"), component=box))
    form.stop()
    return form


def _shown(text: str) -> str:
    """Write text as it is sent: in the current language, with its signs as text or as words."""
    return aloud(say(text)) if current().spoken else with_text_suits(say(text))


def _embed(panel: Panel) -> discord.Embed:
    embed = discord.Embed(title=say(panel.title), description=_shown(panel.body), colour=_FELT)
    return embed.set_footer(text=say(panel.footer)) if panel.footer else embed


class _Controls(discord.ui.View):
    """Writes rows straight into Discord's JSON. The router serves taps, so no item is needed."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        controls = ([_menu(it)] if isinstance(it, Menu) else [*map(_button, it)] for it in rows)
        self._rows = [
            {"type": _Component.action_row.value, "components": it} for it in controls if it
        ]
        self.stop()  # Or it would be kept in memory, to wait for taps.

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def _button(button: Button) -> dict[str, Any]:
    return {
        "type": _Component.button.value,
        "label": _shown(button.label)[:_LONGEST_BUTTON],
        "custom_id": button.custom_id,
        "style": button.style.value,
        "disabled": not button.enabled,
        **({"emoji": {"name": button.emoji}} if button.emoji else {}),
    }


def _menu(menu: Menu) -> dict[str, Any]:
    return {
        "type": menu.kind.value,
        "custom_id": menu.custom_id,
        "placeholder": say(menu.placeholder),
        **({"options": [*map(_option, menu.options)]} if menu.options else {}),
        "disabled": not menu.enabled,
    }


def _option(option: Option) -> dict[str, Any]:
    return {
        "label": _shown(option.label)[:_LONGEST_OPTION],
        "value": option.custom_id,
        "default": option.chosen,
        **(
            {"description": _shown(option.description)[:_LONGEST_OPTION]}
            if option.description
            else {}
        ),
    }
