"""Menus that Discord fills with a server's roles or members."""

from typing import Any, ClassVar

import discord

from bot.chat.ids import Id
from bot.chat.message import Menu, Message


class _Picker(Menu):
    component: ClassVar[discord.ComponentType]


class _RolePicker(_Picker):
    component = discord.ComponentType.role_select


class _MemberPicker(_Picker):
    component = discord.ComponentType.user_select


def role_picker(placeholder: str, declared: Id[int]) -> Menu:
    """Its handler is given the id of the chosen role."""
    return _RolePicker(placeholder, declared.verb, [])


def member_picker(placeholder: str, declared: Id[int]) -> Menu:
    """Its handler is given the id of the chosen member."""
    return _MemberPicker(placeholder, declared.verb, [])


class MessageWithPickers(Message):
    def to_send(self) -> dict[str, Any]:
        return self._with_pickers(super().to_send())

    def to_edit(self) -> dict[str, Any]:
        return self._with_pickers(super().to_edit())

    def _with_pickers(self, arguments: dict[str, Any]) -> dict[str, Any]:
        rows = arguments["view"].to_components()
        types = {it.custom_id: it.component.value for it in self.rows if isinstance(it, _Picker)}
        for control in (it for row in rows for it in row["components"]):
            if picker_type := types.get(control["custom_id"]):
                control["type"] = picker_type
                del control["options"]
        return arguments | {"view": _Rows(rows)}


class _Rows(discord.ui.View):
    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._written = rows
        self.stop()  # Or it would be kept in memory, to wait for taps.

    def to_components(self) -> list[dict[str, Any]]:
        return self._written
