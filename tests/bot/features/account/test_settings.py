"""Preferences, and a player's say over their data."""

import gzip
import json
from dataclasses import replace
from random import Random

from bot.languages import LANGUAGES
from bot.store import games
from bot.store.schema import metadata
from solitaire.history import History
from solitaire.moves import Move, write_moves
from tests.support.languages import MARK, Marked
from tests.support.room import open_room
from tests.support.winning import WON_DEAL, moves_until


async def delete(player):
    question = await (await player.slash("settings")).tap("Delete my data")
    return await question.tap("Yes, delete everything")


async def everything_stored(room):
    async with room.services.database.reading() as db:
        return repr([(await db.execute(table.select())).all() for table in metadata.sorted_tables])


async def test_settings_change_by_option_or_by_tap_and_are_kept(ann):
    screen = await ann.slash("settings", autoplay=False)
    assert screen.private
    await screen.tap("Deck: red and black")
    assert (await ann.slash("settings")).text.splitlines()[1:] == [
        "Autoplay: off",
        "Controls: cards",
        "Deck: red and black",
        "Display: picture",
        "Name on global boards: shown",
    ]


async def test_a_chosen_language_is_spoken_at_once_and_until_it_is_given_up(ann, monkeypatch):
    monkeypatch.setitem(LANGUAGES, "de", Marked("de"))
    assert MARK in (await ann.slash("settings", language="de")).text
    assert MARK in (await ann.slash("help")).text
    screen = await ann.slash("settings", autoplay=False)
    assert [it["value"] for it in screen.rows[1][0]["options"] if it["default"]] == [
        "set-language:de"
    ]
    ann.set_locale("de")
    english = await screen.tap("🌐 English")
    assert MARK not in english.text + (await ann.slash("help")).text
    assert MARK in (await english.tap("🌐 Discord's language")).text
    ann.set_locale("it")
    assert MARK not in (await ann.slash("help")).text


async def test_each_language_is_offered_by_its_own_name(ann):
    assert {"🌐 Deutsch", "🌐 日本語"} < (await ann.slash("settings")).options.keys()


async def test_the_deck_changes_the_picture(ann):
    colourful = (await ann.slash("daily")).file
    await ann.slash("settings", deck="classic")
    assert (await ann.slash("table")).file != colourful


async def test_a_hidden_name_is_hidden_on_global_boards_only(ann, bob):
    await ann.score(1)
    await (await ann.slash("settings")).tap("Name on global boards: hidden")
    assert "🥇 *Anonymous*" in (await bob.slash("leaderboard", scope="global")).text
    assert "🥇 Ann" in (await bob.slash("leaderboard")).text


async def test_an_export_holds_every_game_but_no_secret_deal(room, ann):
    await ann.score(1)
    await ann.slash("play")
    await ann.slash("practice", deal="5")
    stored = json.loads((await (await ann.slash("settings")).tap("Export my data")).file)
    assert (stored["name"], stored["settings"]["autoplay"]) == ("Ann", False)
    assert [server["id"] for server in stored["servers"]] == [str(room.server.id)]
    games = {game["kind"]: game for game in stored["games"]}
    assert {kind: game["deal"] for kind, game in games.items()} == {
        "daily": None,
        "ranked": None,
        "practice": "5",
    }
    assert games["daily"]["moves"] == write_moves(moves_until(1))


async def test_nothing_is_stored_about_someone_who_only_looks(room, ann):
    for command in ("help", "leaderboard", "stats", "table"):
        await ann.slash(command)
    assert "nothing stored" in (await (await ann.slash("settings")).tap("Export my data")).text
    assert str(ann.id) not in await everything_stored(room)


async def test_after_a_delete_no_board_or_table_names_the_player(room, ann, bob):
    table = await ann.score(2)
    await bob.score(1)
    assert str(ann.id) in await everything_stored(room)
    assert "Your data is deleted" in (await delete(ann)).text
    assert "no longer exists" in (await table.tap("Draw")).text
    for board in ("points", "daily", "streak"):
        shown = (await bob.slash("leaderboard", board=board)).text
        assert "🥇 Bob" in shown
        assert "Ann" not in shown
    stored = await everything_stored(room)
    assert "Ann" not in stored
    assert str(ann.id) not in stored


async def test_a_delete_leaves_the_name_in_none_of_sqlites_files(tmp_path):
    def files_naming(name):
        return [it.name for it in tmp_path.iterdir() if name.encode() in it.read_bytes()]

    async with open_room(f"sqlite:///{tmp_path}/games.db") as room:
        await (player := room.player("Zebediah")).slash("play")
        assert files_naming("Zebediah")
        await delete(player)
        assert files_naming("Zebediah") == []


async def test_a_delete_can_be_called_off(ann):
    await ann.slash("play")
    question = await (await ann.slash("settings")).tap("Delete my data")
    assert [it["label"] for it in question.rows[-1]] == ["Keep my data"]
    await question.tap("Keep my data")
    assert len(await ann.games()) == 1


async def test_deleting_buys_no_second_attempt_at_an_open_daily(room, ann, bob):
    await ann.slash("daily")
    for player in (ann, bob, ann):
        await delete(player)
    assert "You had your attempt" in (await ann.slash("daily")).text
    assert await ann.games() == []
    assert "Draw" in (await bob.slash("daily")).buttons
    await room.new_day("2026-03-11T12:00Z", WON_DEAL)
    assert "Draw" in (await ann.slash("daily")).buttons


async def store_long_games(room, player, count):
    """Moves at random, which compress badly. An export doesn't replay them."""
    random = Random(1)
    await player.slash("practice", deal="1")
    (game,) = await player.games()
    async with room.services.database.writing() as db:
        for number in range(2, count + 1):
            moves = tuple(Move(random.randrange(10), random.randrange(10)) for _ in range(2_000))
            await games.add(
                db, replace(game, id=f"g{number}", deal=number, history=History(((), moves)))
            )


async def test_a_large_export_is_one_compressed_file(room, ann):
    await store_long_games(room, ann, 150)
    export = await (await ann.slash("settings")).tap("Export my data")
    assert export.message.attachments[0].filename == "forty-thieves.json.gz"
    assert len(json.loads(gzip.decompress(export.file))["games"]) == 150
    assert not export.buttons


async def test_an_export_too_large_even_so_comes_in_parts_that_leave_nothing_out(
    room, ann, monkeypatch
):
    monkeypatch.setattr("bot.features.account.commands.LARGEST_UPLOAD_BYTES", 400_000)
    await store_long_games(room, ann, 150)
    parts = [await (await ann.slash("settings")).tap("Export my data")]
    while parts[-1].buttons:
        parts.append(await parts[-1].tap("Export the next part"))
    assert "too large for one file" in parts[0].text
    assert max(len(part.file) for part in parts) <= 400_000
    files = [gzip.decompress(it.file) if it.file[:1] != b"{" else it.file for it in parts]
    deals = [int(game["deal"]) for file in files for game in json.loads(file)["games"]]
    assert sorted(deals) == list(range(1, 151))


async def test_past_the_days_limit_only_the_days_own_games_can_be_started(room, ann, monkeypatch):
    monkeypatch.setattr("bot.games.new_games.MOST_GAMES_A_DAY", 3)
    for _ in range(3):
        await ann.slash("practice")
    assert "3 games in 24 hours" in (await ann.slash("play")).text
    assert "Draw" in (await ann.slash("daily")).buttons
    room.clock.advance(days=1)
    assert "Draw" in (await ann.slash("play")).buttons
