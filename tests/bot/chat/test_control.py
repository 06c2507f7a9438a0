"""Declaring a control."""

from dataclasses import dataclass

import pytest

from bot.chat.call import Call
from bot.chat.control import control
from bot.play.table import Turn
from bot.store.records import Board
from solitaire.moves import Move


@dataclass
class Place:
    page: int
    board: Board


@control("try:{place.board}:{place.page}:{turn}:{move}:{sure}:{limit}", note="why")
async def attempt(
    call: Call, turn: Turn, move: Move, place: Place, sure: bool, limit: int | None, note: str = ""
): ...


@pytest.mark.parametrize("limit", [None, 5])
def test_an_id_follows_its_form_and_reads_back_as_typed_arguments(limit):
    arguments = {
        "turn": Turn("game", 3),
        "move": Move.from_code("w-10"),
        "place": Place(2, Board.WINS),
        "sure": False,
        "limit": limit,
    }
    custom_id = attempt.id(*arguments.values())
    assert custom_id == f"try:wins:2:game:3:w-10:False:{limit}"
    read = attempt.read(custom_id.split(":")[1:], {"why": "a:b", "other": "c"})
    assert read == arguments | {"note": "a:b"}


@pytest.mark.parametrize("custom_id", ["undo:game", "undo:game:x", "move:game:1:0-0", "play:1"])
async def test_an_id_that_does_not_fit_its_form_still_leads_somewhere(ann, custom_id):
    assert "I don't know that button" in (await ann.tap_id(custom_id)).text
