from pathlib import Path

POLICY = Path(__file__).parents[4] / "docs/privacy.md"


async def test_the_privacy_page_hands_over_the_policy_and_the_next_page_drops_it(ann):
    page = await (await ann.slash("help")).tap("Privacy")
    assert page.file == POLICY.read_bytes()
    assert not (await page.tap("Rules")).message.attachments


async def test_the_page_on_puzzles_leads_to_a_practice_one(ann):
    page = await (await ann.slash("help")).tap("Puzzles")
    assert (await page.tap("Practice puzzle")).picture.startswith("Practice puzzle")
