"""The champions' role: who gets it, who may choose it, and what a manager is told."""

from datetime import date

import discord
import pytest

from bot.features.account.queries import in_server_settings
from bot.features.server import queries
from tests.support.posts import announce, manager, played, posts, words_beside_rows
from tests.support.servers import EXCLUDE, ROLE, delete_data, pick

APRIL = [date(2026, 4, day) for day in range(1, 6)]


@pytest.fixture
async def crown(room, admin, ann, bob):
    """The role is chosen, and March is about to close with Ann ahead of Bob."""
    role = room.server.create_role("Champion", permissions=discord.Permissions.none())
    await played(ann, cards=2)
    await played(bob, cards=1)
    assert f"role:** {role.mention}" in (await pick(admin, ROLE, role)).text
    room.clock.set("2026-04-01T00:30Z")
    return role


def holders(room, role):
    members = room.env.backend.get_guild(room.server.id).members
    return {user_id for user_id, it in members.items() if role.id in it.role_ids}


async def remembered(room):
    async with room.services.database.reading() as db:
        return {it.user_id for it in await queries.holders(db, room.server.id)}


def edit(room, role, **changes):
    room.env.backend.edit_role(room.server.id, role.id, changes)


async def test_it_moves_as_each_month_closes_with_no_daily_post(room, crown, ann, bob, check):
    cat, dan = room.player("Cat"), room.player("Dan", roles=[crown])
    await played(cat, tries=1)
    await played(dan, cards=2)
    await check()
    assert holders(room, crown) == {dan.id}
    await check(minutes=30)
    assert holders(room, crown) == {ann.id, cat.id, dan.id}

    await played(bob, *APRIL, cards=1)
    await played(cat, *APRIL, tries=1)
    await check(days=30)
    assert holders(room, crown) == {bob.id, cat.id, dan.id}  # The bot didn't give Dan his.
    await check(days=31)
    assert (holders(room, crown), await remembered(room)) == ({dan.id}, set())


async def test_a_newcomer_with_a_better_month_does_not_take_it(room, crown, ann, check):
    await check(hours=1)
    await played(room.player("Cat"), cards=9)
    await check(days=1)
    assert holders(room, crown) == {ann.id}


async def test_another_role_replaces_it_and_stopping_takes_it_back(room, crown, admin, ann, check):
    await check(hours=1)
    other = room.server.create_role("Winner")
    screen = await pick(admin, ROLE, other)
    await check()
    assert (holders(room, crown), holders(room, other)) == (set(), {ann.id})
    assert "role:** none" in (await screen.tap("Stop giving the role")).text
    await check()
    assert holders(room, other) == set()


@pytest.mark.parametrize("how", ["excluded", "deleted", "left"])
async def test_it_passes_on_when_its_holder_goes(room, crown, admin, ann, bob, check, how):
    await check(hours=1)
    if how == "excluded":
        await pick(admin, EXCLUDE, ann)
    elif how == "deleted":
        await delete_data(ann)
    else:
        room.server.remove_member(ann.actor)
        room.clock.advance(hours=23)
    await check()
    assert holders(room, crown) == await remembered(room) == {bob.id}
    told = "A champion of March left" in (await admin.slash("server")).text
    assert told == (how == "left")


async def test_an_unfit_role_is_refused_with_the_reason(room, admin, admins):
    powers = discord.Permissions(ban_members=True)
    high = room.server.create_role("High", position=50)
    for role, reason in [
        (room.server.default_role, "Everyone has that role"),
        (room.server.create_role("Boosters", managed=True), "manages that role"),
        (room.server.create_role("Bouncers", permissions=powers), "special powers"),
        (high, "can't give that role yourself"),
    ]:
        assert reason in (await pick(admin, ROLE, role)).text
    mod = manager(room)
    assert "need the Manage Roles" in (await pick(mod, ROLE, room.server.create_role("Low"))).text
    assert "role:** none" in (await admin.slash("server")).text


@pytest.mark.parametrize(
    "power", ["mention_everyone", "mute_members", "manage_nicknames", "view_audit_log"]
)
async def test_a_role_with_any_power_beyond_a_members_is_refused(room, admin, power):
    role = room.server.create_role("Loud", permissions=discord.Permissions(**{power: True}))
    assert "special powers" in (await pick(admin, ROLE, role)).text
    quiet = room.server.create_role("Quiet")
    room.server.create_text_channel(
        "there", overwrites={quiet: discord.PermissionOverwrite(**{power: True})}
    )
    assert "special powers" in (await pick(admin, ROLE, quiet)).text


async def test_a_role_that_opens_a_channel_is_welcome_and_an_unknown_power_is_not(room, admin):
    role = room.server.create_role("Champion")
    way_in = discord.PermissionOverwrite(view_channel=True, send_messages=True)
    room.server.create_text_channel("lounge", overwrites={role: way_in})
    assert f"role:** {role.mention}" in (await pick(admin, ROLE, role)).text
    edit(room, role, permissions=1 << 60)
    await room.env.settle()
    assert "special powers" in (await admin.slash("server")).text


async def test_a_role_that_gains_a_power_is_taken_back(room, crown, ann, check):
    await check(hours=1)
    edit(room, crown, permissions=discord.Permissions(mute_members=True).value)
    await check(days=1)
    assert holders(room, crown) == set()


async def test_a_champion_who_leaves_and_rejoins_gets_it_back_and_the_screen_names_them(
    room, crown, admin, ann, check
):
    await check(hours=1)
    room.server.remove_member(ann.actor)
    room.server.add_member(ann.actor.user)
    assert holders(room, crown) == set()
    await check(days=1)
    assert holders(room, crown) == {ann.id}
    assert f"{crown.mention} (Ann)" in (await admin.slash("server")).text


async def test_managing_one_channels_permissions_is_not_managing_roles(room, admin):
    mod = manager(room)
    allow = {mod.actor: discord.PermissionOverwrite(manage_roles=True)}
    there = mod.at(room.server.create_text_channel("mine", overwrites=allow))
    assert "need the Manage Roles" in (await pick(there, ROLE, room.server.create_role("Low"))).text


@pytest.mark.parametrize(
    ("change", "word"),
    [
        ("deleted", "has been deleted"),
        ("bot demoted", "Move my role above"),
        ("bot without permission", "Give me the Manage Roles"),
        ("refused", "Discord refused"),
        ("more permissions", "gained permissions"),
        ("moderator's powers", "special powers"),
        ("moved above its chooser", "Paused until"),
        ("chooser demoted", "Paused until"),
        ("chooser left", "Paused until"),
        ("chooser's data deleted", "Paused until"),
    ],
)
async def test_what_stops_it_is_told_and_stops_no_post(
    room, crown, admin, admins, check, change, word
):
    backend, bots, mod = room.env.backend, room.server.me.top_role, manager(room)
    await mod.slash("announce", hour=1, role=room.server.create_role("Ping", mentionable=True))
    match change:
        case "deleted":
            backend.delete_role(room.server.id, crown.id)
        case "bot demoted":
            edit(room, bots, position=1)
        case "bot without permission":
            edit(room, bots, permissions=discord.Permissions.text().value)
        case "refused":
            room.env.inject_error("PUT", "/guilds/*", status=403, code=60003)
        case "more permissions":
            edit(room, crown, permissions=discord.Permissions(attach_files=True).value)
        case "moderator's powers":
            edit(room, crown, permissions=discord.Permissions(administrator=True).value)
        case "moved above its chooser":
            edit(room, bots, position=60)
            edit(room, crown, position=50)
        case "chooser demoted":
            backend.remove_member_role(room.server.id, admin.id, admins.id)
        case "chooser left":
            room.server.remove_member(admin.actor)
        case "chooser's data deleted":
            await delete_data(admin)
    await check(hours=1)
    assert holders(room, crown) == await remembered(room) == set()
    screen = await mod.slash("server")
    assert word in screen.text
    assert words_beside_rows(screen.text) <= 40
    await announce(room)
    assert "champion of March:** Ann" in posts(mod)[0].text


async def test_reopening_the_screen_tries_again_once_the_bot_may(room, crown, admin, ann, check):
    bots = room.server.me.top_role
    allowed = bots.permissions.value
    edit(room, bots, permissions=0)
    await check(hours=1)
    edit(room, bots, permissions=allowed)
    await check()
    assert holders(room, crown) == set()
    assert "⚠️" not in (await admin.slash("server")).text
    await check()
    assert holders(room, crown) == {ann.id}


async def test_a_manager_cannot_get_it_by_excluding_those_ahead(
    room, crown, admin, ann, bob, check
):
    mods = room.server.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    room.env.backend.add_member_role(room.server.id, bob.id, mods.id)
    assert "Paused until" in (await pick(bob, EXCLUDE, ann)).text
    await check(hours=1)
    assert holders(room, crown) == set()
    await pick(admin, ROLE, crown)
    await check()
    assert holders(room, crown) == {bob.id}


async def test_a_server_error_only_delays_it(room, crown, ann, check):
    room.env.inject_error("PUT", "/guilds/*", status=503)
    await check(hours=1)
    assert (holders(room, crown), await remembered(room)) == (set(), {ann.id})
    await check(minutes=15)
    assert holders(room, crown) == {ann.id}


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_role_that_cannot_be_taken_back_is_tried_again_unless_its_holder_is_deleted(
    room, crown, admin, ann, check, deleted
):
    await check(hours=1)
    room.env.inject_error("DELETE", "/guilds/*", status=403, code=50013)
    await (delete_data(ann) if deleted else pick(admin, EXCLUDE, ann))
    await check()
    assert (ann.id in await remembered(room)) is not deleted
    await check(days=1)
    assert (ann.id in holders(room, crown)) is deleted


@pytest.mark.parametrize("replaced", [False, True])
@pytest.mark.parametrize("cause", ["permission", "refusal"])
async def test_a_former_role_that_stays_with_its_holder_is_told_and_tried_again_on_reopening(
    room, crown, admin, ann, check, replaced, cause
):
    await check(hours=1)
    bots = room.server.me.top_role
    allowed = bots.permissions.value
    if cause == "permission":
        edit(room, bots, permissions=discord.Permissions.text().value)
    else:
        room.env.inject_error("DELETE", "/guilds/*", status=403, code=60003)
    if replaced:
        await pick(admin, ROLE, room.server.create_role("Winner"))
    else:
        await (await admin.slash("server")).tap("Stop giving the role")
    await check()
    assert holders(room, crown) == {ann.id}
    told = "I can't take back" if cause == "permission" else "I have yet to take back"
    assert f"{told} {crown.mention}" in (await admin.slash("server")).text
    edit(room, bots, permissions=allowed)
    await check()
    assert holders(room, crown) == set()
    assert "take back" not in (await admin.slash("server")).text


async def test_all_of_it_is_exported_and_goes_when_the_bot_is_removed(
    room, crown, admin, ann, bob, check
):
    async def exported():
        async with room.services.database.reading() as db:
            found = [await in_server_settings(db, it.id) for it in (admin, ann, bob)]
        return [{key: value for key, value in it.items() if value} for it in found]

    await pick(admin, EXCLUDE, bob)
    await check(hours=1)
    role = [{"server": str(room.server.id), "role": str(crown.id)}]
    assert await exported() == [
        {"champion_roles_chosen": role},
        {"champion_roles_held": role},
        {"excluded_from": [str(room.server.id)]},
    ]
    room.env.backend.remove_guild(room.server.id)
    await room.env.settle()
    assert await exported() == [{}, {}, {}]
