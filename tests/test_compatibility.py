import pytest

from tests.compatibility import RELEASE_1, ROOT, breaks, extract, in_history

DRAW = "def draw(count, face_up=True): ...\n"
MOVE = "class Move(NamedTuple):\n    source: int\n    target: int\n"
DEAL = "@dataclass\nclass Deal:\n    number: int\n"
RULES = (
    "from dataclasses import dataclass\nfrom typing import NamedTuple\n"
    f"COLUMNS = 10\n{DRAW}{MOVE}{DEAL}def _shuffle(): ...\n"
)
RE_EXPORTS = "from game.rules.moved import COLUMNS, Deal, Move, draw\n"


def test_every_import_and_call_of_release_1_still_works(tmp_path):
    if not in_history(RELEASE_1):
        pytest.skip("release 1 is not in this copy's history: run `git fetch --unshallow`")
    extract(RELEASE_1, tmp_path)
    assert breaks(tmp_path, ROOT) == []


@pytest.fixture(params=["in place", "behind a re-export"])
def breaks_after(request, tmp_path):
    """What is found once some text in a small package has been replaced."""

    def write(folder, files):
        for name, source in {"__init__.py": "", **files}.items():
            path = tmp_path / folder / "game" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source)
        return tmp_path / folder

    def compare(text, replacement):
        assert text in RULES
        changed = RULES.replace(text, replacement)
        files = {"rules.py": changed}
        if request.param == "behind a re-export":
            exports = RE_EXPORTS if "def draw" in changed else RE_EXPORTS.replace(", draw", "")
            files = {"rules/__init__.py": exports, "rules/moved.py": changed}
        return breaks(write("old", {"rules.py": RULES}), write("new", files), ["game"])

    return compare


@pytest.mark.parametrize(
    ("text", "replacement"),
    [
        ("face_up=True", "face_up=True, quietly=False"),
        ("COLUMNS = 10", "COLUMNS = 12"),
        (DRAW, f"@cache\n{DRAW}"),
        (MOVE, f"{MOVE}    @property\n    def back(self) -> int: ...\n"),
        (DEAL, f"{DEAL}    proven: bool = False\n"),
        ("_shuffle", "_mix"),
    ],
)
def test_a_change_that_callers_cannot_notice_passes(breaks_after, text, replacement):
    assert breaks_after(text, replacement) == []


@pytest.mark.parametrize(
    ("text", "replacement", "name"),
    [
        ("def draw", "def take", "draw"),
        ("def draw", "async def draw", "draw"),
        ("count", "cards", "draw"),
        ("count,", "count, stock,", "draw"),
        ("face_up=True", "quietly=False, face_up=True", "draw"),
        (MOVE, f"{MOVE}    cards: int = 1\n", "Move"),
        ("source: int\n    target: int", "target: int\n    source: int", "Move"),
        ("class Move(NamedTuple)", "@dataclass\nclass Move(Base)", "Move"),
        (DEAL, f"{DEAL}    proven: bool\n", "Deal"),
    ],
)
def test_a_change_that_breaks_a_caller_is_found(breaks_after, text, replacement, name):
    found = breaks_after(text, replacement)
    assert found
    assert all(f".{name}" in line for line in found)
