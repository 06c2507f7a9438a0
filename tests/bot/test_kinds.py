"""What differs between kinds of game stands in one place."""

import re
from pathlib import Path

import pytest

import bot
from bot.kinds import RULES, Kind
from bot.play import starting
from bot.play.visitors import Visitor
from tests.room import open_room


def test_every_kind_has_its_rules():
    assert set(RULES) == set(Kind)


async def test_a_kind_with_no_rules_is_an_error_and_starts_no_game(tmp_path, monkeypatch):
    monkeypatch.delitem(RULES, Kind.RANKED)
    async with open_room(f"sqlite:///{tmp_path}/games.db") as room:
        ann = room.player("Ann")
        with pytest.raises(KeyError, match="ranked"):
            await starting.ranked(room.house, Visitor(ann.id, "Ann"))
        assert await ann.games() == []


def test_no_other_code_asks_which_kind_a_game_is():
    asking = re.compile(r"(\bis|\bis not|[=!]=|\bin|\bcase) \(?Kind\.")
    files = Path(bot.__file__).parent.rglob("*.py")
    assert [it.name for it in files if asking.search(it.read_text(encoding="utf-8"))] == []
