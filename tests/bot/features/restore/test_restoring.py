"""Each test plays, makes a backup, plays on, goes back to the backup, and starts the bot again."""

import shutil
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from bot.app import build
from bot.errors import NoGame
from bot.features.account import service as account
from bot.features.challenges import cards
from bot.features.challenges import service as challenges
from bot.features.daily import service as daily
from bot.features.daily.service import note_running
from bot.features.daily_post import service as daily_post
from bot.features.play import lines
from bot.features.play import service as play
from bot.features.restore.service import make_safe
from bot.features.review import service as review
from bot.features.stats.service import stats
from bot.games import playing
from bot.games.new_games import start
from bot.games.users import User
from bot.kinds import Kind
from bot.store import days, files, jobs
from bot.store.backup import restoring
from bot.store.backup.automatic import Backups
from bot.store.backup.copying import back_up
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.records.challenges import Ending
from bot.store.records.games import DaysGame, Outcome
from bot.store.records.jobs import Job, Work
from bot.store.records.servers import Announcement
from solitaire.moves import DRAW, write_moves
from solitaire.solver import Difficulty
from tests.support.challenges import add_spare, make_challenge
from tests.support.contents import contents, copy, restored
from tests.support.contents import restore as write_old_format
from tests.support.databases import POSTGRES_URL, empty_postgres, migrated_sqlite
from tests.support.puzzles import hard_puzzle
from tests.support.room import Clock, settings_for
from tests.support.winning import WON_DEAL, moves_until

ANN, BOB = User(1001, "Ann", 1, 7), User(1002, "Bob", 1, 7)


class Host:
    """Someone who runs a bot on SQLite, and goes back with `restore FILE`."""

    def __init__(self, folder):
        self.file, self.backup = folder / "games.db", folder / "copy.db"
        self.url = f"sqlite:///{self.file}"
        self.clock = Clock(datetime(2026, 3, 10, 12, tzinfo=UTC))

    @asynccontextmanager
    async def running(self):
        async with build(settings_for(self.url), self.clock) as app:
            Backups(app.services.database, 7).open()
            await make_safe(app.services)
            async with app.services.database.writing() as db:
                await days.settle_game(
                    db, Kind.DAILY, self.clock().date(), DaysGame(WON_DEAL, Difficulty.EASY)
                )
                await days.mark_served(db, self.clock().date())
                await days.settle_game(db, Kind.PUZZLE, self.clock().date(), hard_puzzle().chosen)
            yield app.services

    async def back_up(self):
        async with aclosing(Database(self.url)) as database:
            await back_up(database, self.backup)

    async def go_back(self, backup=None):
        return restoring.restore(backup or self.backup, self.file, self.clock().date())

    async def rows(self, table):
        """What a table holds once the bot has started."""
        async with self.running():
            return list((await contents(self.url))[table])

    async def players(self):
        return {name for _, name, *_ in await self.rows("players")}


class HostWhoCopies(Host):
    async def go_back(self):
        shutil.copy(self.backup, self.file)
        files.companion(self.file, "-wal").touch()  # As a kill can leave it.


class HostOfPostgres(Host):
    def __init__(self, folder, databases):
        super().__init__(folder)
        self._databases = databases

    async def create(self, template=None):
        name = sa.make_url(template).database if template else "template1"
        return await self._databases.enter_async_context(empty_postgres(name))

    async def back_up(self):
        self.backup = await self.create(self.url)

    async def go_back(self):
        self.url = await self.create(self.backup)
        async with aclosing(Database(self.url)) as database:
            await restoring.restore_in_place(database)


@pytest.fixture
async def host(tmp_path):
    await migrated_sqlite((host := Host(tmp_path)).file)
    return host


@pytest.fixture(params=["restore", "cp", *(["postgresql"] if POSTGRES_URL else [])])
async def any_host(request, host, tmp_path, monkeypatch):
    """Each way of going back."""
    monkeypatch.chdir(tmp_path)
    if request.param != "postgresql":
        yield host if request.param == "restore" else HostWhoCopies(tmp_path)
        return
    async with AsyncExitStack() as databases:
        host = HostOfPostgres(tmp_path, databases)
        host.url = await host.create()
        yield host


async def test_nobody_who_deleted_their_data_comes_back(any_host):
    rival = User(1003, "Never played")
    async with any_host.running() as services:
        await play.ranked(services, ANN)
        await make_challenge(services, BOB, Kind.CHALLENGE, rival.id)
    await any_host.back_up()
    async with any_host.running() as services:
        await account.delete(services, ANN)
        await account.delete(services, rival)
    for _ in range(2):
        await any_host.go_back()
        assert await any_host.players() == {"Bob"}
        assert rival.id not in (await any_host.rows("challenges"))[0]


async def test_someone_who_deleted_and_played_again_keeps_the_new_data(any_host):
    async with any_host.running() as services:
        await play.ranked(services, ANN)
        await account.delete(services, ANN)
        await play.ranked(services, ANN)
    await any_host.back_up()
    await any_host.go_back()
    assert await any_host.players() == {"Ann"}


LOSSES = {
    "gone": lambda file: file.unlink(),
    "garbage": lambda file: file.write_text("Not a database. " * 500),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:40_960]),
}


@pytest.mark.parametrize("loss", LOSSES)
async def test_the_old_database_is_set_aside_as_it_is_and_never_read(host, loss):
    async with host.running() as services:
        for user in (ANN, BOB):
            await play.ranked(services, user)
        await host.back_up()
        await account.delete(services, ANN)
    LOSSES[loss](host.file)
    old = [it.read_bytes() for it in [host.file] if it.exists()]
    await host.go_back()
    assert [it.read_bytes() for it in files.backup_folder(host.file).glob("*.db")] == old
    assert await host.players() == {"Bob"}
    assert b"Ann" not in host.file.read_bytes()


async def test_players_whom_the_old_database_lacks_are_not_taken_for_deleted(host, tmp_path):
    async with host.running():
        pass
    older = shutil.copy(host.file, tmp_path / "older.db")
    async with host.running() as services:
        for user in (ANN, BOB):
            await play.ranked(services, user)
    await host.back_up()
    shutil.copy(older, host.file)
    for _ in range(2):
        await host.go_back()
        assert await host.players() == {"Ann", "Bob"}


async def test_a_restore_can_be_undone(host):
    await host.back_up()
    async with host.running() as services:
        await play.ranked(services, ANN)
    aside = (await host.go_back()).set_aside
    assert await host.players() == set()
    await host.go_back(aside)
    assert await host.players() == {"Ann"}


async def test_the_log_of_deletions_goes_with_the_backups_to_another_machine(host, tmp_path):
    async with host.running() as services:
        await play.ranked(services, ANN)
        await back_up(services.database, backup := tmp_path / "backups/copy.db")
        await account.delete(services, ANN)
    (other := tmp_path / "other").mkdir()
    await Host(other).go_back(backup)
    assert await Host(other).players() == set()


async def test_a_stopped_bots_folder_can_be_moved_and_nothing_closes(host, tmp_path_factory):
    async with host.running() as services:
        await play.ranked(services, ANN)
        await daily.attempt(services, ANN)
        await add_spare(services.database)
    before = await contents(host.url)
    moved = Host(shutil.copytree(host.file.parent, tmp_path_factory.mktemp("new") / "bot"))
    for table in ("games", "spare_cards"):
        assert await moved.rows(table) == list(before[table])


async def test_a_ranked_game_goes_on_as_practice_and_no_old_button_plays_in_it(any_host):
    async with any_host.running() as services:
        first = await play.ranked(services, ANN)
    await any_host.back_up()
    posted = [first.ref]
    for _ in range(2):
        any_host.clock.advance(seconds=2)
        await any_host.go_back()
        async with any_host.running() as services:
            for ref in posted:
                table = await playing.move(services, ANN, ref, DRAW)
                assert (table.kind, table.layout) == (Kind.PRACTICE, first.layout)
            played = await playing.move(services, ANN, table.ref, DRAW)
            assert played.layout == (await playing.look(services, ANN, first.ref.game_id)).layout
            assert played.layout != first.layout
            assert table.ref.revision > max(it.revision for it in posted)
            posted += [table.ref, played.ref]


async def test_an_open_daily_keeps_its_points_and_is_practised_only_once_it_is_no_secret(any_host):
    async with any_host.running() as services:
        await account.settings(services, ANN, autoplay=False)
        ref = (await daily.attempt(services, ANN)).ref
        await lines.type_at_table(services, ANN, ref, write_moves(moves_until(5)))
        points = (await stats(services, ANN, ANN.id)).points
    await any_host.back_up()
    await any_host.go_back()
    async with any_host.running() as services:
        table = await daily.attempt(services, ANN)
        assert (table.outcome, table.deal) == (Outcome.CLOSED, None)
        assert (await stats(services, ANN, ANN.id)).points == points > 0
        any_host.clock.advance(days=1)
        practice = await review.practise_from(services, ANN, table.ref, table.moves_made)
        assert practice.layout == table.layout


async def test_whoever_saw_the_days_cards_after_the_backup_gets_no_second_attempt(any_host):
    async with any_host.running() as services:
        ref = (await daily.attempt(services, ANN)).ref
    await any_host.back_up()
    async with any_host.running() as services:
        await lines.type_at_table(services, ANN, ref, "d d d")
        await playing.move(services, BOB, (await daily.attempt(services, BOB)).ref, DRAW)
    await any_host.go_back()
    async with any_host.running() as services:
        assert (await daily.attempt(services, ANN)).outcome is Outcome.CLOSED
        for kind in (Kind.DAILY, Kind.PUZZLE):
            with pytest.raises(NoGame, match="backup"):
                await daily.attempt(services, BOB, kind)
    any_host.clock.advance(days=1)
    async with any_host.running() as services:
        assert (await daily.attempt(services, BOB)).outcome is None


async def test_no_streak_breaks_on_the_days_that_were_lost(any_host):
    async def play_for(count):
        for _ in range(count):
            any_host.clock.advance(days=1)
            async with any_host.running() as services:
                await playing.move(services, ANN, (await daily.attempt(services, ANN)).ref, DRAW)

    await play_for(2)
    any_host.clock.advance(days=1)
    await any_host.players()  # The day's backup is made before Ann has played.
    await any_host.back_up()
    await play_for(3)
    await any_host.go_back()
    await any_host.players()
    await play_for(1)
    async with any_host.running() as services:
        assert (await stats(services, ANN, ANN.id)).streak == 3


async def test_challenges_that_were_open_are_void_even_if_they_have_closed_since(any_host):
    async def half_played(services):
        made = await make_challenge(services, BOB, Kind.CHALLENGE, None)
        await add_spare(services.database, Kind.CHALLENGE)
        await challenges.accept(services, BOB, made)
        ref = (await challenges.accept(services, ANN, made)).ref
        await lines.type_at_table(services, ANN, ref, write_moves(moves_until(5)))
        return await cards.card(services, made), ref.game_id

    async with any_host.running() as services:
        await account.settings(services, ANN, autoplay=False)
        made = []
        for _ in range(3):
            made.append(await half_played(services))
            any_host.clock.advance(minutes=10)
        any_host.clock.now = made[0][0].closes_at
        await note_running(services, serving=True)
    await any_host.back_up()
    any_host.clock.advance(minutes=15)
    await any_host.go_back()
    async with any_host.running() as services:
        closed_before, *were_open = [await cards.card(services, it.id) for it, _ in made]
        assert [it.name for it in closed_before.winners] == ["Ann"]
        assert [(it.closed, it.ending, it.winners) for it in were_open] == [
            (True, Ending.VOID, [])
        ] * 2
        table = await playing.look(services, ANN, made[-1][1])
        assert (table.outcome, table.deal) == (Outcome.CLOSED, None)


async def test_it_is_done_once_even_if_the_first_start_fails_before_signing_in(any_host, caplog):
    async with any_host.running() as services:
        await play.ranked(services, ANN)
        await add_spare(services.database)
    await any_host.back_up()
    await any_host.go_back()
    async with build(settings_for(any_host.url), any_host.clock):
        pass
    async with any_host.running() as services:
        await play.ranked(services, ANN)
    assert sorted(kind for _, _, kind, *_ in await any_host.rows("games")) == ["practice", "ranked"]
    assert not await any_host.rows("spare_cards")
    (report,) = [it for it in caplog.messages if it.startswith("The database is a backup.")]
    assert "All play since 2026-03-10 12:00 UTC is lost." in report
    assert "practice: 1." in report


async def test_no_message_that_was_due_is_sent_but_edits_are_made(any_host):
    async with any_host.running() as services:
        await daily_post.arrange(services, Announcement(7, channel_id=1, hour=0))
        async with services.database.writing() as db:
            await jobs.mark(db, [Job(work, "7", 7, 1) for work in Work], any_host.clock())
    await any_host.back_up()
    any_host.clock.advance(days=1)
    await any_host.go_back()
    assert {work for work, *_ in await any_host.rows("jobs")} == {it for it in Work if not it.sends}
    async with any_host.running() as services:
        schedule = await daily_post.schedule_of(services, 7)
        assert not await daily_post.claim(services, schedule, ping=False)
        any_host.clock.advance(days=1)
        assert (await daily_post.schedule_of(services, 7)).due_at == datetime(
            2026, 3, 12, tzinfo=UTC
        )


async def test_a_finished_practice_game_takes_no_undo_from_an_old_button(host):
    async with host.running() as services:
        table = await start(services, ANN, Kind.PRACTICE, WON_DEAL)
        table = await playing.move(services, ANN, table.ref, DRAW)
        finished = await playing.give_up(services, ANN, table.ref)
    await host.back_up()
    await host.go_back()
    async with host.running() as services:
        table = await playing.look(services, ANN, finished.ref.game_id)
        assert table.ref.revision > finished.ref.revision + 100


@pytest.mark.parametrize("number", [1, 2, 3, 4])
async def test_a_backup_of_an_earlier_release_is_restored_and_made_safe(host, number, caplog):
    write_old_format(number, host.backup)
    untouched = host.backup.read_bytes()
    assert (await host.go_back()).last_played.year == 2026
    assert await host.players() >= {"Ann", "Bob O'Neil ♠🃏", "Cy"}
    assert not [it for it in await host.rows("games") if it[2] == "ranked" and it[9] is None]
    assert "The database is a backup." in caplog.text
    assert host.backup.read_bytes() == untouched


@pytest.mark.parametrize("number", [1, 2, 3, 4])
async def test_an_earlier_release_is_made_safe_after_pg_restore(
    number, tmp_path, monkeypatch, caplog
):
    monkeypatch.chdir(tmp_path)
    host = Host(tmp_path)
    async with restored(number, "postgresql", host.backup) as host.url:
        async with aclosing(Database(host.url)) as database:
            assert (await restoring.restore_in_place(database)).last_played.year == 2026
        assert await host.players() >= {"Ann", "Bob O'Neil ♠🃏", "Cy"}
        assert not [it for it in await host.rows("games") if it[2] == "ranked" and it[9] is None]
    assert "The database is a backup." in caplog.text


async def test_the_database_itself_is_not_taken_for_a_backup(host):
    async with host.running() as services:
        table = await play.ranked(services, ANN)
    with pytest.raises(StoreError, match="is the database itself"):
        await host.go_back(host.file)
    async with host.running() as services:
        assert (await play.ranked(services, ANN)).ref == table.ref


async def test_a_backup_is_not_transferred_until_it_has_been_made_safe(host, tmp_path):
    await host.back_up()
    await host.go_back()
    with pytest.raises(StoreError, match="Run the bot on it once"):
        await copy(host.url, f"sqlite:///{tmp_path}/other.db")
    async with host.running():
        pass
    await copy(host.url, f"sqlite:///{tmp_path}/other.db")


async def test_backups_are_made_and_restored_in_a_folder_whose_name_is_not_utf_8(tmp_path):
    (folder := tmp_path / "J\udcf6rg 100%").mkdir()  # Jörg in Latin-1.
    host = Host(folder)
    async with host.running() as services:
        await play.ranked(services, ANN)
    await host.back_up()
    await host.go_back()
    assert await host.players() == {"Ann"}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file.unlink(), "There is no backup"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_bytes(file.read_bytes()[:-9_000]), "copy.db is damaged"),
    ],
)
async def test_a_bad_backup_changes_nothing(host, spoil, message):
    await host.back_up()
    before = host.file.read_bytes()
    spoil(host.backup)
    with pytest.raises(StoreError, match=message):
        await host.go_back()
    assert host.file.read_bytes() == before


def test_no_bot_starts_during_a_restore_but_several_may_run_together(host):
    with files.in_use(host.file), files.in_use(host.file):
        pass
    with files.alone(host.file), pytest.raises(StoreError, match="being restored"):
        files.in_use(host.file).__enter__()
