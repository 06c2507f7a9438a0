"""Finds every message that players read: marked text in the source, and the slash commands."""

import ast
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from bot.app import ROUTES
from bot.chat.translator import CHOICE, DESCRIPTION
from bot.languages import LANGUAGES
from solitaire.errors import Refusal
from solitaire.phrases import BUTTON, Wording

ROOT = Path(__file__).parents[1]
_PACKAGES = ("solitaire", "render", "bot")
_TEXTS_TAKEN = {"_": 1, "Phrase": 1, "button_label": 1, "plural": 2, "in_context": 2}
_COMMENT = "Translators:"


class Found(NamedTuple):
    wording: Wording
    path: str
    comment: str = ""


class BadMarking(Exception):
    """Some text is marked in a way that can't be translated. The message lists each place."""


def all_messages() -> list[Found]:
    found: list[Found] = []
    faults: list[str] = []
    for package in _PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            try:
                found += marked_in(path.read_text("utf-8"), path.relative_to(ROOT).as_posix())
            except BadMarking as error:
                faults.append(str(error))
    if faults:
        raise BadMarking("\n".join(faults))
    return [*found, *_in_commands()]


def marked_in(source: str, path: str) -> list[Found]:
    nodes, lines = list(ast.walk(ast.parse(source))), source.splitlines()
    calls = [it for it in nodes if isinstance(it, ast.Call) and _marks_text(it)]
    found, faults = [], list(_shadowings(nodes))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        try:
            wording = _wording(call)
        except ValueError as error:
            faults.append((call.lineno, str(error)))
        else:
            comment = _comment(lines, call.lineno) or _comment(lines, call.args[0].lineno)
            found.append(Found(wording, path, comment))
    if faults:
        raise BadMarking("\n".join(f"{path}:{line}: {fault}" for line, fault in faults))
    return found


def places(text: str) -> set[str]:
    """The names of a text's places, or `ValueError` if one is anything but a plain name."""
    fields = [field for field in Formatter().parse(text) if field[1] is not None]
    if any(
        spec or conversion or not str(name).isidentifier() for _, name, spec, conversion in fields
    ):
        raise ValueError("A place must be a plain name, such as {card}.")
    return {str(field[1]) for field in fields}


def _name(call: ast.Call) -> str | None:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def _marks_text(call: ast.Call) -> bool:
    """A refusal marks its text too, unless it is handed a phrase that is marked elsewhere."""
    if _name(call) in _refusals(Refusal):
        return bool(call.args) and isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    return _name(call) in _TEXTS_TAKEN


@cache
def _refusals(kind: type[Refusal]) -> set[str]:
    return {kind.__name__}.union(*map(_refusals, kind.__subclasses__()))


def _wording(call: ast.Call) -> Wording:
    name = _name(call) or ""
    texts = [
        it.value for it in call.args if isinstance(it, ast.Constant) and isinstance(it.value, str)
    ]
    if not len(texts) == len(call.args) == _TEXTS_TAKEN.get(name, 1) or not all(texts):
        raise ValueError(
            "Give the text itself, not an f-string or a variable, and name each value."
        )
    if name == "in_context":
        wording = Wording(texts[1], context=texts[0])
    elif name == "button_label":
        wording = Wording(texts[0], context=BUTTON)
    else:
        wording = Wording(*texts)
    wanted = places(wording.text) | places(wording.plural or "")
    wanted |= {"count"} if wording.plural else set()
    if wanted != {keyword.arg for keyword in call.keywords}:
        raise ValueError(f"The values must be those of the places: {sorted(wanted)}.")
    return wording


def _shadowings(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    if any(isinstance(node, ast.alias) and node.name == "_" for node in nodes):
        for node in nodes:
            stored = (
                isinstance(node, ast.Name) and node.id == "_" and isinstance(node.ctx, ast.Store)
            )
            if stored or (isinstance(node, ast.arg) and node.arg == "_"):
                yield node.lineno, "This hides the function _. Use a name such as _unused."


def _comment(lines: list[str], line: int) -> str:
    """The comment for translators that ends just above a line."""
    above = takewhile(lambda it: it.startswith("#"), map(str.strip, reversed(lines[: line - 1])))
    return " ".join(it.lstrip("# ") for it in reversed(list(above))).partition(_COMMENT)[2].strip()


def _in_commands() -> Iterator[Found]:
    names = {language.name for language in LANGUAGES.values()}
    for command in ROUTES.commands:
        path = str(command.module).partition(".commands")[0].replace(".", "/")
        yield Found(Wording(command.description, context=DESCRIPTION), path, f"/{command.name}")
        for option in command.parameters:
            where = f"/{command.name} {option.display_name}"
            yield Found(Wording(option.description, context=DESCRIPTION), path, where)
            for choice in option.choices:
                if choice.name not in names:
                    yield Found(Wording(choice.name, context=CHOICE), path, where)
