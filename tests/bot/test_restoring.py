"""Each test plays, makes a backup, plays on, restores it, and starts the bot again."""

import shutil
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.app import build
from bot.kinds import Kind
from bot.play import accounts, announcing, challenges, daily, puzzles, servers, starting, turns
from bot.play.calendar import DAY
from bot.play.errors import NoGame
from bot.play.restoring import catch_up, restore
from bot.play.stats import stats
from bot.play.visitors import Visitor
from bot.store import challenges as stored_challenges
from bot.store import dailies, deletion_log, files
from bot.store.backups import Backups
from bot.store.copying import back_up
from bot.store.errors import StoreError
from bot.store.records import Announcement, Outcome
from bot.store.upgrade import Format, inspect_format
from solitaire.moves import Move, write_moves
from tests.bot.store.contents import contents
from tests.bot.store.contents import restore as write_old_format
from tests.puzzles import hard_puzzle
from tests.room import Clock, settings_for
from tests.winning import WON_DEAL, moves_until

ANN, BOB = Visitor(1001, "Ann", 1, 7), Visitor(1002, "Bob", 1, 7)
DRAW = Move.from_code("d")


class Host:
    def __init__(self, folder):
        self.file, self.backup = folder / "games.db", folder / "copy.db"
        self.url = f"sqlite:///{self.file}"
        self.clock = Clock(datetime(2026, 3, 10, 12, tzinfo=UTC))

    @asynccontextmanager
    async def running(self):
        async with build(settings_for(self.url), self.clock) as app:
            Backups(app.house.database, 7).open()
            await catch_up(app.house, copied_by_hand=False)
            async with app.house.database.writing() as db:
                await dailies.settle_deal(db, self.clock().date(), WON_DEAL)
                await dailies.settle_puzzle(db, self.clock().date(), hard_puzzle().chosen)
            yield app.house

    async def restore(self, backup=None):
        return await restore(backup or self.backup, self.file, ZoneInfo("UTC"))

    async def players(self):
        return {name for _, name, *_ in (await contents(self.url))["players"]}


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path)


LOSSES = {
    "whole": lambda host: None,
    "gone": lambda host: host.file.unlink(),
    "garbage": lambda host: host.file.write_text("Not a database. " * 500),
    "cut short": lambda host: host.file.write_bytes(host.file.read_bytes()[:40_960]),
    "overwritten": lambda host: shutil.copy(host.backup, host.file),
    "no records": lambda host: shutil.rmtree(deletion_log.folder_of(host.file)),
}


@pytest.mark.parametrize("loss", LOSSES)
async def test_nobody_who_deleted_their_data_comes_back(host, loss):
    rival = Visitor(1003, "Never played")
    async with host.running() as house:
        await starting.ranked(house, ANN)
        await challenges.make(house, BOB, Kind.CHALLENGE, rival.id)
        await back_up(house.database, host.backup)
        await accounts.delete(house, ANN)
        await accounts.delete(house, rival)
    LOSSES[loss](host)
    for _ in range(2):
        assert (await host.restore()).deleted == 2
        assert await host.players() == {"Bob"}
        assert b"Ann" not in host.file.read_bytes()
        assert rival.id not in next(iter((await contents(host.url))["challenges"]))


async def test_a_backup_put_back_by_hand_brings_nobody_back_either(host):
    async with host.running() as house:
        await starting.ranked(house, ANN)
        await back_up(house.database, host.backup)
        await accounts.delete(house, ANN)
    shutil.copy(host.backup, host.file)
    async with host.running():
        assert await host.players() == set()


async def test_the_records_go_with_the_backups_to_another_machine(host, tmp_path):
    async with host.running() as house:
        await starting.ranked(house, ANN)
        await back_up(house.database, backup := tmp_path / "backups/copy.db")
        await accounts.delete(house, ANN)
    (other := tmp_path / "other").mkdir()
    await Host(other).restore(backup)
    assert await Host(other).players() == set()


@pytest.mark.parametrize("loss", ["whole", "gone"])
async def test_someone_who_deleted_and_played_again_keeps_the_new_data(host, loss):
    async with host.running() as house:
        await starting.ranked(house, ANN)
        await accounts.delete(house, ANN)
        await starting.ranked(house, ANN)
        await back_up(house.database, host.backup)
    LOSSES[loss](host)
    await host.restore()
    async with host.running():
        assert await host.players() == {"Ann"}


async def test_a_restore_can_be_undone_and_those_it_lacked_are_not_taken_for_deleted(host):
    async with host.running() as house:
        await back_up(house.database, host.backup)
        await starting.ranked(house, ANN)
    aside = (await host.restore()).set_aside
    async with host.running():
        assert await host.players() == set()
    await host.restore(aside)
    assert await host.players() == {"Ann"}


async def test_a_ranked_game_goes_on_as_practice_and_no_old_button_plays_in_it(host):
    async with host.running() as house:
        shown = await starting.ranked(house, ANN)
        await back_up(house.database, host.backup)
        await turns.move(house, ANN, shown.turn, DRAW)
    await host.restore()
    async with host.running() as house:
        table = await turns.move(house, ANN, shown.turn, DRAW)
        assert (table.kind, table.layout, table.outcome) == (Kind.PRACTICE, shown.layout, None)
        assert (await turns.move(house, ANN, table.turn, DRAW)).acted
        assert (await starting.ranked(house, ANN)).turn.game_id != shown.turn.game_id


async def test_an_open_daily_keeps_its_points_and_is_practised_only_once_it_is_no_secret(host):
    async with host.running() as house:
        await accounts.settings(house, ANN, autoplay=False)
        turn = (await daily.attempt(house, ANN)).turn
        await turns.type_at_table(house, ANN, turn, write_moves(moves_until(5)))
        points = (await stats(house, ANN, ANN.id)).points
        await back_up(house.database, host.backup)
    await host.restore()
    async with host.running() as house:
        table = await daily.attempt(house, ANN)
        assert (table.outcome, table.deal) == (Outcome.CLOSED, None)
        assert (await stats(house, ANN, ANN.id)).points == points > 0
        host.clock.advance(days=1)
        copy = await starting.practise_from(house, ANN, turn.game_id, table.moves_made)
        assert copy.layout == table.layout


async def test_nobody_gets_a_second_attempt_and_each_day_keeps_its_games(host):
    async with host.running() as house:
        challenge = await challenges.make(house, BOB, Kind.CHALLENGE, None)
        await back_up(house.database, host.backup)
    host.clock.now += DAY
    attempts = (daily.attempt, puzzles.attempt, lambda *who: challenges.accept(*who, challenge))
    async with host.running() as house:
        async with house.database.writing() as db:
            await stored_challenges.settle_number(db, challenge, WON_DEAL, None)
        layouts = [(await attempt(house, ANN)).layout for attempt in attempts]
    before = await contents(host.url)
    await host.restore()
    after = await contents(host.url)
    assert (after["dailies"], after["puzzles"]) == (before["dailies"], before["puzzles"])
    assert after["days"].keys() >= before["days"].keys()
    async with host.running() as house:
        for attempt, layout in zip(attempts, layouts, strict=True):
            with pytest.raises(NoGame, match="You had your attempt"):
                await attempt(house, ANN)
            assert (await attempt(house, BOB)).layout == layout


async def test_no_post_goes_out_twice_and_a_server_that_removed_the_bot_stays_forgotten(host):
    async with host.running() as house:
        await servers.note_joined(house, [7, 8], bot_id=1)
        for server_id in (7, 8):
            await announcing.arrange(house, Announcement(server_id, channel_id=1, hour=0))
        await starting.ranked(house, ANN)
        await back_up(house.database, host.backup)
        await servers.forget(house, 7)
        assert await announcing.claim(house, await announcing.find(house, 8))
    await host.restore()
    async with host.running() as house:
        assert await announcing.due(house) == []
        assert await servers.joined(house) == {8: 1}
    assert not (await contents(host.url))["members"]


@pytest.mark.parametrize("number", [1, 2])
async def test_a_backup_of_an_earlier_release_is_restored_over_that_releases_file(host, number):
    write_old_format(number, host.backup)
    write_old_format(number, host.file)
    untouched = host.backup.read_bytes()
    done = await host.restore()
    assert (done.deleted, done.ended > 0, done.read_all) == (0, True, True)
    assert await host.players() == {"Ann", "Bob O'Neil ♠🃏", "Cy"}
    assert host.backup.read_bytes() == untouched
    async with host.running() as house:
        assert await inspect_format(house.database) is Format.CURRENT


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.unlink(), "There is no backup"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_bytes(file.read_bytes()[:-9_000]), "copy.db is damaged"),
    ],
)
async def test_a_bad_backup_changes_nothing(host, spoil, message):
    async with host.running() as house:
        await back_up(house.database, host.backup)
    before = host.file.read_bytes()
    spoil(host.backup)
    with pytest.raises(StoreError, match=message):
        await host.restore()
    assert host.file.read_bytes() == before


def test_no_bot_starts_during_a_restore_but_several_may_run_together(host):
    with files.in_use(host.file), files.in_use(host.file):
        pass
    with files.alone(host.file), pytest.raises(StoreError, match="being restored"):
        files.in_use(host.file).__enter__()
