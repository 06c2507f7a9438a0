"""What a tab of the demo is told when it asks for news."""

import json

import aiohttp

from bot.demo.page import open_page
from tests.support.room import open_room


async def test_a_private_message_and_its_edit_reach_a_tab_that_did_nothing(tmp_path):
    async with open_room(f"sqlite:///{tmp_path}/games.db", "2026-01-01T00:00Z") as room:
        player = room.player("You")
        async with open_page(room.env, room.channel, viewers=[player.actor]) as page:
            address, key = page.url.split("#")
            async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": key}) as tab:
                opened = await (await tab.post("/api/pages", json={})).json()
                tab.headers["X-Simcord-Context"] = opened["context"]["id"]

                async def news():
                    state = await (await tab.get("/api/state")).json()
                    return state["publishedRevision"], json.dumps(state["messages"])

                assert await news() == await news()
                table = await player.slash("practice", deal="1")
                assert "63 in stock" in (await news())[1]
                await table.tap("Draw")
                assert "62 in stock" in (await news())[1]
