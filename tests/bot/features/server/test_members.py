"""Who may use `/server`, and who is on a server's boards."""

import pytest

from bot.features.leaderboards import service as leaderboards
from bot.store.records.games import Board
from tests.support.contents import contents
from tests.support.posts import after, announce, manager, march, played, posts, words_beside_rows
from tests.support.room import Player
from tests.support.servers import EXCLUDE, READMIT, ROLE, delete_data, pick


async def names(player, **options):
    rows = (await player.slash("leaderboard", board="points", **options)).board_rows
    return [row.split(" · ")[0].split()[-1] for row in rows if " · " in row]


async def test_the_screen_is_private_and_shows_the_daily_posts_settings(room, admin):
    screen = await admin.slash("server")
    assert screen.private
    assert "): off" in screen.text
    assert "Integrations" in screen.text
    role = room.server.create_role("Players", mentionable=True)
    await admin.slash("announce", hour=7, role=role)
    screen = await admin.slash("server")
    assert f"{room.channel.mention}, 07:00 UTC, pings {role.mention}" in screen.text
    assert words_beside_rows(screen.text) <= 40
    room.env.backend.delete_role(room.server.id, role.id)
    assert "says what's wrong" in (await admin.slash("server")).text


async def test_every_tap_is_checked(room, admin, admins, ann, bob):
    role = room.server.create_role("Champion")
    await pick(admin, ROLE, role)
    await pick(admin, EXCLUDE, ann)
    screen = await admin.slash("server")
    before = screen.text
    room.env.backend.remove_member_role(room.server.id, admin.id, admins.id)
    for menu, chosen in [(ROLE, role), (EXCLUDE, bob), (READMIT, ann)]:
        assert "Manage Server" in (await pick(admin, menu, chosen, screen)).text
    assert "Manage Server" in (await screen.tap("Stop giving the role")).text
    (command,) = [it for it in await room.app.client.tree.fetch_commands() if it.name == "server"]
    room.server.set_command_permissions(command, {admin.actor: True})
    assert "Manage Server" in (await admin.slash("server")).text
    room.env.backend.add_member_role(room.server.id, admin.id, admins.id)
    assert (await admin.slash("server")).text == before


@pytest.mark.parametrize("most_sorted", [0, 100], ids=["large", "small"])
async def test_an_excluded_player_is_off_this_servers_boards_posts_and_crowns_until_let_back(
    room, admin, ann, bob, monkeypatch, most_sorted
):
    monkeypatch.setattr("bot.features.leaderboards.queries.MOST_SORTED", most_sorted)
    room.clock.set("2026-04-01T12:00Z")
    for player, cards in [(ann, 104), (bob, 1)]:
        await played(player, *march(31)[-5:], cards=cards)
    await admin.slash("announce", hour=9)
    await announce(room)
    before = posts(admin)[0].text
    assert "2 played, 1 won" in before

    assert "Excluded:** Ann" in (await pick(admin, EXCLUDE, ann)).text
    await after(room, minutes=1)
    (post,) = posts(admin)
    assert "Ann" not in post.text
    assert "1 played, 0 won" in post.text
    assert "champion of March:** Bob" in post.text
    assert await names(ann) == ["Bob"]
    streaks = await leaderboards.standings(room.services, Board.STREAK, "all", room.server.id)
    assert [row.entry.name for row in streaks.rows] == ["Bob"]
    other, channel = room.add_server()
    assert await names(Player(room, other.add_member(ann.actor.user), channel)) == ["Ann"]
    assert await names(ann, scope="global") == ["Ann", "Bob"]

    assert "wasn't excluded" in (await pick(admin, READMIT, bob)).text
    assert "Excluded:** nobody" in (await pick(admin, READMIT, ann)).text
    await after(room, minutes=1)
    assert posts(admin)[0].text == before


async def test_an_exclusion_leaves_a_second_servers_post_and_streak_alone(room, admin, ann):
    other, channel = room.add_server()
    away, mod = (
        Player(room, other.add_member(ann.actor.user), channel),
        manager(room, other, channel),
    )
    for who in (admin, mod):
        await who.slash("announce", hour=9)
    await pick(admin, EXCLUDE, ann)
    await announce(room)
    await ann.slash("settings", autoplay=False)
    await away.score(3)
    await after(room, minutes=2)
    (here,), (there,) = posts(admin), posts(mod)
    assert ("Ann" in here.text, "server streak" in here.text) == (False, False)
    assert ("Ann" in there.text, "1-day server streak" in there.text) == (True, True)
    assert "Excluded:** nobody" in (await mod.slash("server")).text


@pytest.mark.parametrize("played_before", [False, True])
@pytest.mark.parametrize("returns_elsewhere", [False, True])
async def test_an_exclusion_holds_without_the_players_id_being_stored(
    room, migrated_url, admin, ann, bob, played_before, returns_elsewhere
):
    await played(bob, cards=1)
    if played_before:
        await played(ann, cards=2)
    await pick(admin, EXCLUDE, ann)
    if played_before:
        await delete_data(ann)
    assert str(ann.id) not in str(await contents(migrated_url))
    assert "Excluded:** 1" in (await admin.slash("server")).text
    assert await names(bob) == ["Bob"]

    other, channel = room.add_server()
    away = Player(room, other.add_member(ann.actor.user), channel)
    await played(away if returns_elsewhere else ann, cards=2)
    assert await names(ann) == ["Bob"]
    await pick(admin, READMIT, ann)
    assert await names(ann) == ["Ann", "Bob"]


async def test_the_names_of_the_excluded_stay_text_and_fit(room, admin):
    for number in range(12):
        player = room.player(f"@everyone <@{number}>".ljust(32, "*"))
        await played(player, *march(1))
        screen = await pick(admin, EXCLUDE, player)
    assert "@\u200beveryone \\<@\u200b0\\>\\*" in screen.text
    assert "and 2 more" in screen.text


@pytest.mark.parametrize("few", [0, 30], ids=["large", "small"])
async def test_those_who_left_drop_off_the_top_within_a_day(room, admin, check, monkeypatch, few):
    monkeypatch.setattr("bot.features.server.checks.FEW_MEMBERS", few)
    players = [room.player(f"P{number}") for number in range(14)]
    for number, player in enumerate(players):
        await played(player, *march(1), cards=50 - number)
    solver = room.player("Solver")
    await played(solver, *march(1), tries=1)
    await check(hours=1)
    room.env.backend.apply_ban(room.server.id, players[0].id, None)
    for player in (players[10], solver):  # The first of them reaches the top only afterwards.
        room.server.remove_member(player.actor)
    asked = len(room.env.http_requests)
    await check(hours=19)
    assert len(room.env.http_requests) == asked
    await check(hours=1)
    assert await names(admin) == [f"P{number}" for number in (*range(1, 10), 11)]
    assert (await admin.slash("leaderboard", board="puzzle", period="all")).board_rows == [
        "Nobody is on this board."
    ]
    assert (await names(admin, scope="global"))[0] == "P0"


async def test_nobody_is_dropped_because_discord_will_not_answer(room, admin, ann, check):
    await played(ann, cards=1)
    room.env.inject_error("GET", "/guilds/*/members/*", status=404, code=10004)
    await check(hours=1)
    assert await names(admin) == ["Ann"]
    room.server.remove_member(ann.actor)
    await check(minutes=15)
    assert await names(admin) == []


async def test_a_bot_cannot_be_excluded(room, admin):
    bot = room.server.add_member(room.env.create_user("Tunes", bot=True))
    assert "That is a bot" in (await pick(admin, EXCLUDE, bot)).text
    assert "Excluded:** nobody" in (await admin.slash("server")).text
