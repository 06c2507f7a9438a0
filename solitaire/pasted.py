"""Takes off what comes along with pasted text: invisible marks, Markdown, bullets and numbering."""

import re
import unicodedata
from itertools import pairwise

_INVISIBLE = ("Cf", "Mn", "Me")
_CODE_MARKS = re.compile(r"```(?:text|txt)$|`+", re.MULTILINE)
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{1,2}|\|\||[\"“”„])(\S(?:.*?\S)??)(?:\1|[”“])(?!\w)")
_BULLETS = re.compile(r"^[ \t]*(?:(?:-#|>>>|#{1,3}|[-–—*+>])[ \t]+|[•◦▪‣·●][ \t]*)+", re.MULTILINE)
_BRACKETED_NUMBER = re.compile(r"^[ \t]*\(?\d+\)[ \t]+", re.MULTILINE)
_NUMBERINGS = (
    re.compile(r"^[ \t]*(\d+)\.[ \t]+", re.MULTILINE),
    re.compile(r"(?<![^\s,;])(\d+)[.)][ \t]+"),
)


def without_decoration(text: str) -> str:
    """The text alone. A mark that could mean something is left in, for its reader to refuse."""
    text = _BULLETS.sub("", _folded(text))
    text = _EMPHASIS.sub(r"\2", _CODE_MARKS.sub(" ", text))
    return _BRACKETED_NUMBER.sub("", _without_numbering(text))


def _folded(text: str) -> str:
    """Fold wide characters and drop invisible ones. A ① or a ² is not made into a digit."""
    folded = "".join(
        char if unicodedata.category(char) == "No" else unicodedata.normalize("NFKC", char)
        for char in "\n".join(text.splitlines())
    )
    return "".join(char for char in folded if unicodedata.category(char) not in _INVISIBLE)


def _without_numbering(text: str) -> str:
    """Drop the numbers of a list, known by its opening the text and counting up one by one.

    One number is no list: a phone also types `3. ` for a 3 and two spaces.
    """
    for numbering in _NUMBERINGS:
        numbers = [int(digits[-6:]) for digits in numbering.findall(text)]
        counts_up = len(numbers) > 1 and all(a + 1 == b for a, b in pairwise(numbers))
        if counts_up and numbering.match(text.lstrip()):
            return numbering.sub("\n", text)
    return text
