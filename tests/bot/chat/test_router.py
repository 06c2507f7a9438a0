import pytest

from bot.chat.ids import Id
from bot.chat.router import Routes


@pytest.mark.parametrize("custom_id", ["undo:game", "undo:game:x", "move:game:1:0-0", "play:1"])
async def test_an_id_that_does_not_fit_its_form_still_leads_somewhere(ann, custom_id):
    assert "I don't know that button" in (await ann.tap_id(custom_id)).text


def test_two_features_cannot_claim_one_verb():
    first, second = Routes(), Routes()
    for routes in (first, second):

        @routes.tap(Id[()]("same"))
        async def handler(ctx): ...

    with pytest.raises(ValueError, match="same"):
        Routes(first, second)
