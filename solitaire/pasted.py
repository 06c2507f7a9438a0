"""Takes off what comes along with pasted text: invisible marks, Markdown, bullets and numbering."""

import re
import unicodedata

_INVISIBLE = ("Cf", "Mn", "Me")
_JAPANESE_STOPS = str.maketrans("。、", ".,")
_CODE_MARKS = re.compile(r"```(?:text|txt)$|[`ˋ]+", re.MULTILINE)
_EMPHASIS = re.compile(
    r"(?<!\w)(\*{1,3}|_{1,2}|\|\||[\"“”„])(?=\S)((?:(?!\1).)+?)(?<=\S)(?:\1|[”“])(?!\w)"
)
_BULLETS = re.compile(r"^[ \t]*(?:(?:-#|>>>|#{1,3}|[-–—*+>])[ \t]+|[•◦▪‣·●][ \t]*)+", re.MULTILINE)
_BRACKETED_NUMBER = re.compile(r"^[ \t]*\(?\d+\)[ \t]+", re.MULTILINE)
_NUMBER_ON_EACH_LINE = re.compile(r"^[ \t]*(\d{1,4})\.[ \t]+", re.MULTILINE)
_NUMBERS_IN_ONE_LINE = re.compile(r"(?<![^\s,;])(\d{1,4})[.)][ \t]+(?!\d+\.)")
_KEYCAP_ON_EACH_LINE = re.compile(
    r"^[ \t]*(\d)\ufe0f?\u20e3[ \t]+(?!\d\ufe0f?\u20e3)", re.MULTILINE
)


def without_markup(text: str) -> str:
    """The text with no code marks, and none of the pairs that make it bold, italic or quoted."""
    return _EMPHASIS.sub(r"\2", _CODE_MARKS.sub(" ", _folded(text)))


def without_decoration(text: str) -> str:
    """Return the text with no markup, bullets or numbering.

    A mark that could be part of a move is left in, so that the parser can refuse it.
    """
    text = _without_numbering(text, _KEYCAP_ON_EACH_LINE)  # Before they are folded into digits.
    items = _BULLETS.sub("", without_markup(text))
    items = _without_numbering(items, _NUMBER_ON_EACH_LINE, _NUMBERS_IN_ONE_LINE)
    return _BRACKETED_NUMBER.sub("", items)


def _folded(text: str) -> str:
    """Fold wide characters and drop invisible ones. A ① or a ² is not made into a digit."""
    folded = "".join(
        char if unicodedata.category(char) == "No" else unicodedata.normalize("NFKC", char)
        for char in "\n".join(text.splitlines())
    )
    return "".join(
        char
        for char in folded.translate(_JAPANESE_STOPS)
        if unicodedata.category(char) not in _INVISIBLE
    )


def _without_numbering(text: str, *numberings: re.Pattern[str]) -> str:
    """Remove the numbers of a list. They must start the text and count up by one.

    A single number is not taken for a list, because a phone types `3. ` for a 3 and two spaces.
    """
    for numbering in numberings:
        numbers = [int(digits) for digits in numbering.findall(text)]
        if len(numbers) > 1 and numbering.match(text.lstrip()):
            first = 1 if numbering is _NUMBERS_IN_ONE_LINE else numbers[0]
            if numbers == list(range(first, first + len(numbers))):
                return numbering.sub("\n", text)
    return text
