"""Challenges on known cards, and their cards as they stand in the channel."""

from bot.features.challenges import queries as challenges_queries
from bot.features.challenges import service
from bot.games.spares import KEPT, SORTS
from bot.kinds import Kind
from bot.languages import ENGLISH
from bot.store import spares
from bot.store.records.challenges import Terms
from bot.store.records.games import Cards, Sort, Spare
from solitaire.moves import write_moves
from solitaire.solver import Difficulty
from tests.support.puzzles import hard_puzzle
from tests.support.room import Screen
from tests.support.winning import WON_DEAL, moves_until


class Card:
    def __init__(self, room, posted):
        self.room, self.message_id = room, posted.message.id
        self.channel = posted.player.channel
        (results,) = (it for it in posted.controls.values() if it.startswith("results:"))
        self.id = results.removeprefix("results:")

    def seen_by(self, player):
        (message,) = (it for it in self.channel.history() if it.id == self.message_id)
        return Screen(player, message)

    @property
    def text(self):
        return self.seen_by(None).text.replace("*", "")

    @property
    def buttons(self):
        return list(self.seen_by(None).buttons)

    @property
    def pinged(self):
        """Those for whom it is highlighted, by its latest sending or edit."""
        stored = self.room.env.backend.get_message(self.channel.id, self.message_id)
        return [*stored.ping_user_ids, *stored.ping_role_ids, *["all"] * stored.mention_everyone]

    async def tap(self, player, label):
        return await self.seen_by(player).tap(label)

    async def choose(self, number, par=None):
        """Store its number, as the first Accept would have."""
        async with self.room.services.database.writing() as db:
            await challenges_queries.change(db, self.id, number=number, par=par)
        return self

    async def play(self, player, cards):
        """Accept a deal, and play the pinned line until so many cards are up."""
        await player.slash("settings", autoplay=False, display="text")
        table = await self.tap(player, "Accept")
        return await table.type(write_moves(moves_until(cards))) if cards else table

    async def finish(self, player, cards):
        return await (await self.play(player, cards)).give_up()

    async def solve(self, player, tries=1):
        await player.slash("settings", display="text")
        table = await self.tap(player, "Accept")
        for _ in range(tries - 1):
            table = await (await table.type(hard_puzzle().dead_end)).tap("Start over")
        return await table.type(hard_puzzle().solution)


async def record_of(room, player, against=None):
    """A player's wins, losses and ties, in all or against one other."""
    async with room.services.database.reading() as db:
        if against:
            return await challenges_queries.head_to_head(db, player.id, against.id, room.clock())
        return await challenges_queries.record(db, player.id, room.clock())


async def add_spare(database, kind=Kind.CHALLENGE_PUZZLE, difficulty=Difficulty.EASY):
    """Store cards whose win is known, as a refill would have."""
    chosen = hard_puzzle().chosen
    sort = Sort(Cards.PUZZLE if kind.rules.puzzle else Cards.DEAL, difficulty)
    spare = Spare(chosen.number, chosen.par) if kind.rules.puzzle else Spare(WON_DEAL)
    async with database.writing() as db:
        await spares.add(db, sort, spare)


async def fill_spares(database, each=2 * KEPT, sorts=SORTS):
    """Store ungraded cards, by default so many that a bot's process searches for none."""
    async with database.writing() as db:
        for number, sort in enumerate(sorts * each, 10**19):
            await spares.add(db, sort, Spare(number, 20 if sort.cards is Cards.PUZZLE else None))


async def post(maker, rival=None, **options):
    named = {"player": rival.actor} if rival else {}
    return Card(maker.room, await maker.slash("challenge", **named, **options))


async def deal_challenge(maker, rival=None, number=WON_DEAL):
    return await (await post(maker, rival, game="deal")).choose(number)


async def puzzle_challenge(maker, rival=None):
    chosen = hard_puzzle().chosen
    return await (await post(maker, rival)).choose(chosen.number, chosen.par)


async def make_challenge(services, maker, kind, rival_id):
    """Make a challenge with the usual options and no card, and return its id."""
    terms = Terms(kind, Difficulty.EASY, minutes=2 * 24 * 60)
    return await service.make(services, maker, terms, rival_id, ENGLISH)
