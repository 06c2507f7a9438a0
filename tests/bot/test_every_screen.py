import pytest

from tests.support.languages import MARKED, unmarked_words
from tests.walks import AREAS, sent_on_a_walk

NOT_TRANSLATED = ["Ann", "Bob", "Cy", "Di", "Old", "UTC"]
"""The walks' own names for players, roles and buttons, and a time zone."""


@pytest.mark.slow
@pytest.mark.parametrize("area", AREAS)
async def test_every_word_is_translated(area, tmp_path):
    sent = await sent_on_a_walk(area, MARKED, tmp_path)
    assert len(sent) >= 8
    assert set(unmarked_words(sent, names=NOT_TRANSLATED)) == set()
