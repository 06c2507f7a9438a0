import pytest

from tests.languages import speak_marked, unmarked_words
from tests.walks import AREAS, sent_on_a_walk

NOT_TRANSLATED = ["Ann", "Bob", "Cy", "Di", "Old", "UTC"]
"""The walks' own names for players, roles and buttons, and a time zone."""


@pytest.mark.parametrize("area", AREAS)
async def test_every_word_is_translated(room, monkeypatch, area):
    speak_marked(monkeypatch)
    sent = await sent_on_a_walk(room, area)
    assert len(sent) >= 8
    assert set(unmarked_words(sent, names=NOT_TRANSLATED)) == set()
