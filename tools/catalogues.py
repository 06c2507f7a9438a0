"""Brings every catalogue up to date with the source: `python -m tools.catalogues`.

Name a language's code, such as `it`, to start its catalogue. `--check` only checks the marking.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from gettext import c2py
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from bot.chat.translator import CHOICE, DESCRIPTION, LONGEST
from bot.languages import CATALOGUES
from solitaire.phrases import BUTTON
from tools.extraction import BadMarking, Found, all_messages, places

_MARKUP = re.compile(
    r"\*\*|`|^-# |^#+ |^> |\]\(|(?<![A-Za-z0-9}/])/[a-z]+(?:-[a-z]+)*", re.MULTILINE
)
_LONGEST = {DESCRIPTION: LONGEST, CHOICE: LONGEST, BUTTON: 38}
_CHANGING_HEADER = re.compile(
    rb'^"(?:Project-Id|Report-Msgid|POT?-|Last-Translator|Language-Team|Generated-By).*\n',
    re.MULTILINE,
)


def read(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes() if path.exists() else b""), locale=path.stem)


def written(catalogue: Catalog) -> bytes:
    """A catalogue's file, with no dates or line numbers, which would change all the time."""
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes any % for the start of a place.
    file = BytesIO()
    write_po(file, catalogue, width=0, include_lineno=False)
    return _CHANGING_HEADER.sub(b"", file.getvalue()).rstrip() + b"\n"


def updated(old: Catalog, messages: Sequence[Found]) -> Catalog:
    """A catalogue of just these messages, with the translations that the old one has for them."""
    new = Catalog(old.locale, header_comment="# See docs/translating.md.", fuzzy=False)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for (text, many, context), path, comment in messages:
        key = (text, many) if many else text
        entry = Message(key, ("",) * new.num_plurals if many else "", context=context)
        if (known := old.get(text, context)) and known.id == key:
            entry = known
        new.add(
            key,
            entry.string,
            [(path, None)],
            entry.flags & {"fuzzy"},
            [comment] if comment else [],
            entry.user_comments,
            context=context,
        )
    return new


def forms(text: str | Sequence[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def faults(catalogue: Catalog, message: Message) -> Iterator[str]:
    """Say what is wrong with a message's translation."""
    english, translations = forms(message.id), forms(message.string)
    if not all(translations) or message.fuzzy:
        yield "It is not translated."
        return
    if len(translations) != (needed := catalogue.num_plurals if message.pluralizable else 1):
        yield f"It needs {needed} forms."
    for index, text in enumerate(translations):
        # Only a form that is never used for several things may leave out the count.
        single = message.pluralizable and index not in map(
            c2py(catalogue.plural_expr), range(2, 200)
        )
        try:
            if places(text) not in (places(english[-1]), places(english[0 if single else -1])):
                yield f"Its places must be {sorted(places(english[-1]))}."
        except ValueError as error:
            yield str(error)
        if Counter(_MARKUP.findall(text)) != Counter(markup := _MARKUP.findall(english[-1])):
            yield f"Its markup and commands must be {markup}."
        if len(text) > (longest := _LONGEST.get(message.context or "", len(text))):
            yield f"It may have at most {longest} characters."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", metavar="code")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    try:
        messages = all_messages()
    except BadMarking as error:
        raise SystemExit(str(error)) from None
    paths = {*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{code}.po" for code in options.new)}
    for path in [] if options.check else sorted(paths):
        catalogue = updated(read(path), messages)
        path.write_bytes(written(catalogue))
        left = sum(any(faults(catalogue, message)) for message in catalogue if message.id)
        print(f"{path.name}: {left} of {len(catalogue)} messages need a translator.")


if __name__ == "__main__":
    main()
