"""Whatever a player has done before, `/move` plays only at the table that is in front of them."""

import random
import re
from dataclasses import replace

import pytest

from bot.games.last_tables import LastTables
from tests.support.room import Screen

COMMANDS = [
    ("play", {}),
    ("daily", {}),
    ("practice", {"deal": "1"}),
    ("practice", {"deal": "123456789"}),
    ("puzzle", {"difficulty": "gentle"}),
    ("together", {"game": "deal"}),
    ("table", {}),
    ("giveup", {}),
    ("help", {}),
]
TYPED = ["d", "dd 8-44", "1-1", "d 1-1 d", ""]
LINE = "d"
REF = re.compile(r"[\w-]+:([\w-]{12}):(\d+)")


def ref_of(screen):
    ids = [it["custom_id"] for row in screen.rows for it in row]
    return next(((found[1], int(found[2])) for it in ids if (found := REF.match(it))), None)


def is_table(screen):
    return [it.filename for it in screen.message.attachments] == ["table.png"]


class Walk:
    """A player who does things at random, and knows only what they did and saw."""

    def __init__(self, room, player, chance):
        self.room, self.player, self.chance = room, player, chance
        self.last = self.newest = None
        self.seen = {}
        self.played = self.chosen = 0

    def tables(self):
        history = self.room.channel.history(viewer=self.player.actor)
        screens = [Screen(self.player, it) for it in history]
        return [it for it in screens if is_table(it) and it.controls][-5:]

    async def revisions(self):
        return {game.id: game.revision for game in await self.player.games()}

    def see(self, screen, *, new):
        if screen.message and is_table(screen):
            self.last, self.seen[self.last] = ref_of(screen)
            if new and screen.private:
                self.newest = self.last

    async def command(self):
        name, options = self.chance.choice(COMMANDS)
        self.see(await self.player.slash(name, **options), new=True)

    async def tap(self):
        table = self.chance.choice(self.tables())
        label, tapped = self.chance.choice(list(table.controls.items()))
        self.last, _ = ref_of(table)
        result = await table.press(label)
        if result.modal:
            line = {"moves": self.chance.choice(TYPED)}
            result = await self.player.actor.submit_modal(result, line)
        answer = self.player.answer(result)
        in_place = answer.message and answer.message.id == table.message.id
        self.see(answer, new=not in_place or tapped.startswith("type-in"))

    async def lose_an_answer(self):
        for table in [it for it in self.tables() if it.private and "Draw" in it.controls][-1:]:
            self.room.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
            self.last, _ = ref_of(table)
            await table.tap("Draw")

    async def restart(self):
        client = self.room.app.client
        client.services = replace(client.services, last_tables=LastTables())
        client.dispatcher.services = client.services
        self.last, self.seen = None, {}

    async def type_a_line(self):
        before, answer = await self.revisions(), await self.player.move(LINE)
        changed = {game for game, it in (await self.revisions()).items() if it != before[game]}
        if changed:
            assert changed == {self.last} == {self.newest}
            assert self.seen[self.last] == before[self.last]
            self.played += 1
        else:
            assert f"```\n{LINE}\n```" in answer.text
        self.see(answer, new=True)
        choices = {k: it for k, it in answer.controls.items() if it.startswith("type-in")}
        assert not any(label.endswith("'") for label in choices)  # No two read the same.
        if choices and self.chance.random() < 0.7:
            await self.choose(answer, *self.chance.choice(list(choices.items())))

    async def choose(self, question, label, custom_id):
        before, answer = await self.revisions(), await question.tap(label)
        self.last = self.newest = custom_id.split(":")[1]
        self.see(answer, new=True)
        played = "Not played" not in answer.text
        assert await self.revisions() == before | {self.last: before[self.last] + played}
        self.chosen += played


@pytest.mark.parametrize("seed", range(3))
async def test_a_line_is_played_only_at_the_table_last_used_or_chosen(room, ann, seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr("secrets.randbelow", chance.randrange)
    monkeypatch.setattr("secrets.choice", chance.choice)
    await room.set_puzzle()
    walk = Walk(room, ann, chance)
    walk.see(await ann.slash("practice", deal="2"), new=True)
    steps = {walk.command: 4, walk.tap: 8, walk.type_a_line: 7, walk.lose_an_answer: 1}
    for step in chance.choices([*steps, walk.restart], [*steps.values(), 1], k=80):
        room.clock.advance(seconds=2)
        await step()
    assert min(walk.played, walk.chosen) > 0
