"""Each test plays, makes a backup, plays on, restores it, and starts the bot again."""

import shutil
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from bot.app import HOOKS, build
from bot.clock import DAY
from bot.errors import NoGame
from bot.features.account import service as account
from bot.features.challenges import cards, matches, redraws
from bot.features.challenges import queries as challenges_queries
from bot.features.challenges import service as challenges
from bot.features.daily import queries as daily_queries
from bot.features.daily import service as daily
from bot.features.daily_post import service as daily_post
from bot.features.play import service as play
from bot.features.puzzles import queries as puzzles_queries
from bot.features.puzzles import service as puzzles
from bot.features.restore.service import catch_up, restore
from bot.features.review import service as review
from bot.features.server import queries as server_queries
from bot.features.server import service as server
from bot.features.server import settings as server_settings
from bot.features.stats.service import stats
from bot.features.together import service as together
from bot.games import hints, playing, shared_games, typed_moves
from bot.games.new_games import start
from bot.games.users import User
from bot.kinds import Kind
from bot.store import files
from bot.store.backup import deletion_log
from bot.store.backup.automatic import Backups
from bot.store.backup.copying import back_up
from bot.store.errors import StoreError
from bot.store.records.games import Outcome
from bot.store.records.servers import Announcement, ChampionRole, RoleHolder
from bot.store.upgrade import Format, inspect_format
from solitaire.moves import Move, write_moves
from solitaire.solver import Difficulty
from tests.support.challenges import add_spare
from tests.support.contents import contents
from tests.support.contents import restore as write_old_format
from tests.support.puzzles import hard_puzzle
from tests.support.room import Clock, settings_for
from tests.support.winning import WON_DEAL, moves_until

ANN, BOB = User(1001, "Ann", 1, 7), User(1002, "Bob", 1, 7)
DRAW = Move.from_code("d")


class Host:
    def __init__(self, folder):
        self.file, self.backup = folder / "games.db", folder / "copy.db"
        self.url = f"sqlite:///{self.file}"
        self.clock = Clock(datetime(2026, 3, 10, 12, tzinfo=UTC))

    @asynccontextmanager
    async def running(self):
        async with build(settings_for(self.url), self.clock) as app:
            Backups(app.services.database, 7).open()
            await catch_up(app.services, copied_by_hand=False)
            async with app.services.database.writing() as db:
                await daily_queries.settle_deal(db, self.clock().date(), WON_DEAL)
                await puzzles_queries.settle_puzzle(db, self.clock().date(), hard_puzzle().chosen)
            yield app.services

    async def restore(self, backup=None):
        return await restore(backup or self.backup, self.file, ZoneInfo("UTC"), HOOKS)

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
    rival = User(1003, "Never played")
    async with host.running() as services:
        await play.ranked(services, ANN)
        await challenges.make(services, BOB, Kind.CHALLENGE, rival.id)
        await back_up(services.database, host.backup)
        await account.delete(services, ANN)
        await account.delete(services, rival)
    LOSSES[loss](host)
    for _ in range(2):
        assert (await host.restore()).deleted == 2
        assert await host.players() == {"Bob"}
        assert b"Ann" not in host.file.read_bytes()
        assert rival.id not in next(iter((await contents(host.url))["challenges"]))


async def test_a_backup_put_back_by_hand_brings_nobody_back_either(host):
    async with host.running() as services:
        await play.ranked(services, ANN)
        await back_up(services.database, host.backup)
        await account.delete(services, ANN)
    shutil.copy(host.backup, host.file)
    async with host.running():
        assert await host.players() == set()


async def test_the_records_go_with_the_backups_to_another_machine(host, tmp_path):
    async with host.running() as services:
        await play.ranked(services, ANN)
        await back_up(services.database, backup := tmp_path / "backups/copy.db")
        await account.delete(services, ANN)
    (other := tmp_path / "other").mkdir()
    await Host(other).restore(backup)
    assert await Host(other).players() == set()


@pytest.mark.parametrize("loss", ["whole", "gone"])
async def test_someone_who_deleted_and_played_again_keeps_the_new_data(host, loss):
    async with host.running() as services:
        await play.ranked(services, ANN)
        await account.delete(services, ANN)
        await play.ranked(services, ANN)
        await back_up(services.database, host.backup)
    LOSSES[loss](host)
    await host.restore()
    async with host.running():
        assert await host.players() == {"Ann"}


async def test_a_restore_can_be_undone_and_those_it_lacked_are_not_taken_for_deleted(host):
    async with host.running() as services:
        await back_up(services.database, host.backup)
        await play.ranked(services, ANN)
    aside = (await host.restore()).set_aside
    async with host.running():
        assert await host.players() == set()
    await host.restore(aside)
    assert await host.players() == {"Ann"}


async def test_a_database_that_is_gone_is_not_set_aside_as_an_empty_file(host):
    async with host.running() as services:
        await back_up(services.database, host.backup)
    host.file.unlink()
    assert (await host.restore()).set_aside is None
    assert list(files.backup_folder(host.file).glob("*.db")) == []


async def test_a_ranked_game_goes_on_as_practice_and_no_old_button_plays_in_it(host):
    async with host.running() as services:
        shown = await play.ranked(services, ANN)
        await back_up(services.database, host.backup)
        await playing.move(services, ANN, shown.ref, DRAW)
    await host.restore()
    async with host.running() as services:
        table = await playing.move(services, ANN, shown.ref, DRAW)
        assert (table.kind, table.layout, table.outcome) == (Kind.PRACTICE, shown.layout, None)
        assert (await playing.move(services, ANN, table.ref, DRAW)).acted
        assert (await play.ranked(services, ANN)).ref.game_id != shown.ref.game_id


async def test_an_open_daily_keeps_its_points_and_is_practised_only_once_it_is_no_secret(host):
    async with host.running() as services:
        await account.settings(services, ANN, autoplay=False)
        ref = (await daily.attempt(services, ANN)).ref
        await typed_moves.type_at_table(services, ANN, ref, write_moves(moves_until(5)))
        points = (await stats(services, ANN, ANN.id)).points
        await back_up(services.database, host.backup)
    await host.restore()
    async with host.running() as services:
        table = await daily.attempt(services, ANN)
        assert (table.outcome, table.deal) == (Outcome.CLOSED, None)
        assert (await stats(services, ANN, ANN.id)).points == points > 0
        host.clock.advance(days=1)
        copy = await review.practise_from(services, ANN, ref.game_id, table.moves_made)
        assert copy.layout == table.layout


async def test_nobody_gets_a_second_attempt_and_each_day_keeps_its_games(host):
    async with host.running() as services:
        challenge = await challenges.make(services, BOB, Kind.CHALLENGE, None)
        await back_up(services.database, host.backup)
    host.clock.now += DAY
    attempts = (daily.attempt, puzzles.attempt, lambda *who: challenges.accept(*who, challenge))
    async with host.running() as services:
        async with services.database.writing() as db:
            await challenges_queries.settle_number(db, challenge, WON_DEAL, None)
        layouts = [(await attempt(services, ANN)).layout for attempt in attempts]
    before = await contents(host.url)
    await host.restore()
    after = await contents(host.url)
    assert (after["dailies"], after["puzzles"]) == (before["dailies"], before["puzzles"])
    assert after["days"].keys() >= before["days"].keys()
    async with host.running() as services:
        for attempt, layout in zip(attempts, layouts, strict=True):
            with pytest.raises(NoGame, match="You had your attempt"):
                await attempt(services, ANN)
            assert (await attempt(services, BOB)).layout == layout


@pytest.mark.parametrize("by_hand", [False, True])
async def test_spare_cards_outlive_a_restart_but_not_a_restore(host, by_hand):
    async with host.running() as services:
        await add_spare(services.database)
        await back_up(services.database, host.backup)
    async with host.running() as services:
        assert (await contents(host.url))["spare_cards"]
        if by_hand:
            await catch_up(services, copied_by_hand=True)
    if not by_hand:
        await host.restore()
    assert not (await contents(host.url))["spare_cards"]


async def test_a_challenge_stays_cancelled_and_no_winner_is_announced_twice(host):
    async with host.running() as services:
        cancelled, played = [
            await challenges.make(services, BOB, Kind.CHALLENGE, None) for _ in "ab"
        ]
        await add_spare(services.database, Kind.CHALLENGE)
        for user in (ANN, BOB):
            await challenges.accept(services, user, played)
        await back_up(services.database, host.backup)
        await matches.cancel(services, BOB, cancelled)
        host.clock.advance(days=2)
        assert await redraws.claim_announcement(services, await cards.card(services, played))
    await host.restore()
    async with host.running() as services:
        assert (await cards.card(services, cancelled)).ending == "cancelled"
        assert not await redraws.claim_announcement(services, await cards.card(services, played))


async def test_no_post_goes_out_twice_and_a_server_that_removed_the_bot_stays_forgotten(host):
    async with host.running() as services:
        await server.note_present(services, {7, 8}, bot_id=1)
        for server_id in (7, 8):
            await daily_post.arrange(services, Announcement(server_id, channel_id=1, hour=0))
        await play.ranked(services, ANN)
        await back_up(services.database, host.backup)
        await server.forget(services, 7)
        assert await daily_post.claim(services, await daily_post.find(services, 8), ping=False)
    await host.restore()
    async with host.running() as services:
        assert not await daily_post.claim(services, await daily_post.find(services, 8), ping=False)
        assert await server.note_present(services, set(), bot_id=1) == {8}
    assert not (await contents(host.url))["members"]


async def test_a_challenge_between_two_closes_when_a_restore_ends_both_games(host):
    async with host.running() as services:
        made = await challenges.make(services, ANN, Kind.CHALLENGE, BOB.id)
        await add_spare(services.database, Kind.CHALLENGE)
        for user in (ANN, BOB):
            await challenges.accept(services, user, made)
        await back_up(services.database, host.backup)
    await host.restore()
    async with host.running() as services:
        assert (await cards.card(services, made)).can_be_replayed


async def test_a_servers_tools_stay_as_last_set_through_one_restore_after_another(host):
    newcomer, holder = User(1003, "Cy", 1, 7), RoleHolder(7, BOB.id, 70)
    async with host.running() as services:
        exclude = partial(server_settings.set_excluded, services, 7, may_give={70})
        await server.note_present(services, {7}, bot_id=1)
        for user in (ANN, BOB):
            await play.ranked(services, user)
        await exclude(ANN.id, excluded=True)
        await back_up(services.database, host.backup)
        await server_settings.choose_role(services, newcomer, ChampionRole(7, 70, 0, newcomer.id))
        for user in (ANN, BOB, newcomer):
            await exclude(user.id, excluded=user != ANN)
        async with services.database.writing() as db:
            await server_queries.add_holder(db, holder)
    for restores in (1, 2):
        await host.restore()
        async with host.running() as services:
            await play.ranked(services, newcomer)
            tools = await server_settings.read(services, 7)
            async with services.database.reading() as db:
                assert await server_queries.holders(db, 7) == [holder]
        assert (tools.role.role_id, tools.role.chosen_by) == (70, None)
        assert {"Bob", "Cy"} <= set(tools.excluded)
        assert restores > 1 or "Ann" not in tools.excluded


async def share(services):
    terms = Kind.SHARED, Difficulty.GENTLE
    return await together.start(services, ANN, *terms, editable=True, language="en")


async def test_a_shared_table_goes_on_in_its_newest_message_without_a_deleted_name(host):
    async with host.running() as services:
        shown = await playing.move(services, BOB, (await share(services)).ref, DRAW)
        await shared_games.revision_for(services, shown.ref.game_id, 100)
        await back_up(services.database, host.backup)
        later = await playing.move(services, ANN, shown.ref, DRAW)
        await shared_games.revision_for(services, shown.ref.game_id, 200)
        await account.delete(services, BOB)
    assert (await host.restore()).deleted == 1
    host.clock.advance(minutes=1)
    async with host.running() as services:
        assert [it.message_id for it in await together.unshown(services)] == [200]
        table = await shared_games.with_players(
            services, await shared_games.newest(services, shown.ref.game_id)
        )
        assert (table.kind, table.layout, table.changed_by) == (Kind.SHARED, shown.layout, None)
        assert table.ref.revision > later.ref.revision
        assert (await playing.move(services, ANN, table.ref, DRAW)).layout == later.layout


async def test_a_shared_table_that_is_gone_is_not_counted_as_a_deleted_player(host):
    async with host.running() as services:
        await share(services)
        await back_up(services.database, host.backup)
        await server.forget(services, 7)
    assert (await host.restore()).deleted == 0


async def test_a_puzzle_that_is_cut_short_keeps_the_streak_and_a_hinted_solve_its_star(host):
    puzzle = hard_puzzle()
    async with host.running() as services:
        table = await puzzles.attempt(services, BOB)
        for _ in range(2):
            table = await typed_moves.type_at_table(services, BOB, table.ref, puzzle.dead_end)
            table = await playing.start_over(services, BOB, table.ref)
        table = await hints.hint(services, BOB, table.ref)
        await typed_moves.type_at_table(services, BOB, table.ref, puzzle.solution)
        table = await puzzles.attempt(services, ANN)
        await typed_moves.type_at_table(services, ANN, table.ref, puzzle.solution.split()[0])
        assert (await stats(services, ANN, ANN.id)).streak == 0
        await back_up(services.database, host.backup)
    await host.restore()
    async with host.running() as services:
        assert (await puzzles.attempt(services, ANN)).outcome is Outcome.CLOSED
        assert (await puzzles.attempt(services, BOB)).hinted
        both = [await stats(services, it, it.id) for it in (ANN, BOB)]
        assert [(it.streak, it.stars) for it in both] == [(1, 0), (1, 1)]


async def play_daily(services, user, moves):
    ref = (await daily.attempt(services, user)).ref
    return await typed_moves.type_at_table(services, user, ref, write_moves(moves))


async def test_days_played_after_the_backup_keep_their_streak_points_and_stars(host):
    first = moves_until(2)
    async with host.running() as services:
        await account.settings(services, ANN, autoplay=False)
        await play_daily(services, ANN, first)
        await back_up(services.database, host.backup)
        await play_daily(services, ANN, moves_until(5)[len(first) :])
    host.clock.now += DAY
    async with host.running() as services:
        ref = (await puzzles.attempt(services, ANN)).ref
        await typed_moves.type_at_table(services, ANN, ref, hard_puzzle().solution)
    host.clock.now += DAY
    async with host.running() as services:
        await play_daily(services, ANN, first)
    scores = (await contents(host.url))["scores"]
    for _ in range(2):
        await host.restore()
        assert (await contents(host.url))["scores"] == scores
        async with host.running() as services:
            own = await stats(services, ANN, ANN.id)
            assert (own.streak, own.points, own.stars) == (3, 3_500, 3)
            assert (await daily.attempt(services, ANN)).outcome is Outcome.CLOSED


@pytest.mark.parametrize("damage", ["history = ',1-2 1-2 1-2'", "cards_up = 104", "deal = '7'"])
async def test_a_day_that_is_damaged_in_the_old_database_is_left_out(host, damage):
    async with host.running() as services:
        await play.ranked(services, ANN)
        await back_up(services.database, host.backup)
        await play_daily(services, ANN, [DRAW])
    with closing(sqlite3.connect(host.file)) as db, db:
        db.execute(f"UPDATE games SET {damage} WHERE kind = 'daily'")
    await host.restore()
    async with host.running() as services:
        with pytest.raises(NoGame, match="You had your attempt"):
            await daily.attempt(services, ANN)


async def test_an_older_database_brings_back_no_day_that_its_player_has_deleted(host, tmp_path):
    async with host.running() as services:
        await play_daily(services, ANN, [DRAW])
        await back_up(services.database, older := tmp_path / "older.db")
        await account.delete(services, ANN)
        await account.settings(services, ANN, autoplay=False)
        await back_up(services.database, host.backup)
    shutil.copy(older, host.file)
    await host.restore()
    assert not (await contents(host.url))["games"]


async def test_catching_up_goes_on_and_its_solve_still_marks_the_day(host):
    chosen = hard_puzzle().chosen
    async with host.running() as services:
        missed = services.calendar.today()
        host.clock.advance(days=2)
        table = await start(
            services, ANN, Kind.PRACTICE_PUZZLE, chosen.number, par=chosen.par, late_for=missed
        )
        await back_up(services.database, host.backup)
    await host.restore()
    async with host.running() as services:
        table = await playing.look(services, ANN, table.ref.game_id)
        await typed_moves.type_at_table(services, ANN, table.ref, hard_puzzle().solution)
        own = await stats(services, ANN, ANN.id)
        assert (own.puzzles_solved, own.stars, own.streak) == (1, 0, 0)


@pytest.mark.parametrize("number", [1, 2])
async def test_a_backup_of_an_earlier_release_is_restored_over_that_releases_file(host, number):
    write_old_format(number, host.backup)
    write_old_format(number, host.file)
    untouched = host.backup.read_bytes()
    done = await host.restore()
    assert (done.deleted, done.ended > 0, done.read_all) == (0, True, True)
    assert await host.players() == {"Ann", "Bob O'Neil ♠🃏", "Cy"}
    assert host.backup.read_bytes() == untouched
    async with host.running() as services:
        assert await inspect_format(services.database) is Format.CURRENT


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.unlink(), "There is no backup"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_bytes(file.read_bytes()[:-9_000]), "copy.db is damaged"),
    ],
)
async def test_a_bad_backup_changes_nothing(host, spoil, message):
    async with host.running() as services:
        await back_up(services.database, host.backup)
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
