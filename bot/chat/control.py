"""A control is declared once, on its handler, with the form of its `custom_id`.

    @control("undo:{turn}")
    async def undo(call: Call, turn: Turn) -> None: ...

    Button("Undo", undo.id(table.turn))

Posted buttons live for ever, so a form is never changed or given a new meaning.
"""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cache
from typing import Any, Concatenate, Generic, ParamSpec, get_args, get_type_hints

from bot.chat.call import Call
from bot.chat.ids import SEPARATOR
from solitaire.moves import Move

Arguments = ParamSpec("Arguments")
Handler = Callable[Concatenate[Call, Arguments], Awaitable[None]]

_READERS: dict[type, Callable[[str], object]] = {
    Move: Move.from_code,
    bool: {"True": True, "False": False}.__getitem__,
}
"""Any other type reads its own text, as `int` and enums do."""
_field_types = cache(get_type_hints)


class Control(Generic[Arguments]):
    """A handler that can write the id of a button that calls it, and be called from that id."""

    def __init__(self, form: str, handler: Handler[Arguments], boxes: Mapping[str, str]) -> None:
        self._form = form.replace("{turn}", "{turn.game_id}:{turn.revision}")
        self.verb, *fields = self._form.split(SEPARATOR)
        self._paths = [field.strip("{}").partition(".")[::2] for field in fields]
        self._handler, self._boxes = handler, boxes
        self._types = get_type_hints(handler)
        _, *self._parameters = inspect.signature(handler).parameters

    async def __call__(
        self, call: Call, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        await self._handler(call, *args, **kwargs)

    def id(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> str:
        return self._form.format(**dict(zip(self._parameters, args, strict=False)), **kwargs)

    def read(self, words: Sequence[str], typed: Mapping[str, str]) -> dict[str, Any]:
        """The handler's arguments, from an id's words after the verb and from a form's boxes.

        Raises `ValueError` or `KeyError` if they don't fit.
        """
        arguments: dict[str, Any] = {name: typed[box] for name, box in self._boxes.items()}
        parts: dict[str, dict[str, object]] = {}
        for (name, part), word in zip(self._paths, words, strict=True):
            if part:
                kind = _field_types(self._types[name])[part]
                parts.setdefault(name, {})[part] = _value(kind, word)
            else:
                arguments[name] = _value(self._types[name], word)
        return arguments | {name: self._types[name](**values) for name, values in parts.items()}


def control(form: str, **boxes: str) -> Callable[[Handler[Arguments]], Control[Arguments]]:
    """Declare a button, a menu's option or a form. The words in braces name parameters.

    `{question.page}` is one field of a parameter, and `{turn}` stands for a game and a revision.
    For a form, `boxes` gives the `custom_id` of the box that fills each further parameter.
    """
    return lambda handler: Control(form, handler, boxes)


def _value(kind: Any, word: str) -> object:
    if options := get_args(kind):
        if word == "None" and type(None) in options:
            return None
        kind, *_ = options
    return _READERS.get(kind, kind)(word)
