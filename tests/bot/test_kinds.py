"""What differs between kinds of game stands in one place."""

import pytest

from bot.features.play import service as play
from bot.games.users import User
from bot.kinds import RULES, Kind
from tests.support.room import open_room


def test_every_kind_has_its_rules():
    assert set(RULES) == set(Kind)


async def test_a_kind_with_no_rules_is_an_error_and_starts_no_game(tmp_path, monkeypatch):
    monkeypatch.delitem(RULES, Kind.RANKED)
    async with open_room(f"sqlite:///{tmp_path}/games.db") as room:
        ann = room.player("Ann")
        with pytest.raises(KeyError, match="ranked"):
            await play.ranked(room.services, User(ann.id, "Ann"))
        assert await ann.games() == []
