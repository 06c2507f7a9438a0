"""Hints and help."""

import re

from bot.chat.message import Style
from solitaire.deals import deal
from solitaire.moves import write_moves
from solitaire.solver import Verdict, play_fair
from tests.winning import WINNING_MOVES, WON_DEAL


async def practice_until(player, moves):
    await player.slash("settings", autoplay=False)
    await player.slash("practice", deal=str(WON_DEAL))
    return await player.move(write_moves(moves))


async def test_a_hint_is_marked_on_the_picture_and_on_one_button_and_plays_nothing(ann):
    table = await practice_until(ann, WINNING_MOVES[:110])
    before, picture = await ann.position(), table.file
    hinted = await table.tap("Hint")
    assert re.search(r"💡 \*\*Hint, .+:\*\* \w.+\.", hinted.text)
    assert hinted.file != picture
    assert await ann.position() == before
    (marked,) = [label for label, button in hinted.buttons.items() if button.get("emoji")]
    assert "💡" not in (await hinted.tap(marked)).text


async def test_an_easy_deal_is_one_that_the_fair_player_won(ann):
    table = await ann.slash("practice", difficulty="easy")
    assert "Easy for an expert" in table.text
    assert table.private
    assert play_fair(deal((await ann.games())[0].deal)).verdict is Verdict.WON


async def test_help_has_short_pages_and_a_way_in_from_each(ann):
    page = await ann.slash("help")
    assert "in a minute" in page.text
    for tab, topic in [
        ("Games", "/daily"),
        ("Notation", "`3-7`"),
        ("Strategy", "twins"),
        ("Privacy", "delete"),
        ("Rules", "empty column"),
    ]:
        page = await page.tap(tab)
        assert topic in page.text
        assert len(page.text.split()) < 160
        assert "Today's puzzle" in page.buttons


async def test_after_a_loss_the_main_button_is_review(ann):
    def main(table):
        return [label for label, it in table.buttons.items() if it["style"] == Style.primary.value]

    assert main(await (await ann.slash("play")).give_up()) == ["Play again"]
    assert main(await (await (await ann.slash("play")).tap("Draw")).give_up()) == ["Review"]
