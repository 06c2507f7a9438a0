import discord
import pytest

from tests.support.room import Player


@pytest.fixture
def admins(room):
    permissions = discord.Permissions(manage_guild=True, manage_roles=True)
    return room.server.create_role("Admins", permissions=permissions)


@pytest.fixture
async def admin(room, admins):
    await room.app.roster.check()
    user = room.env.create_user("admin", global_name="Admin")
    return Player(room, room.server.add_member(user, roles=[admins]), room.channel)


@pytest.fixture
def check(room):
    """Lets some time pass, and makes the checks that are then due."""

    async def after(**span):
        room.clock.advance(**span)
        await room.env.settle()
        await room.run_jobs()

    return after
