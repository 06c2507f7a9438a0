"""Visits `/server` with each of its lines, and each of its refusals."""

import discord

from bot.features.server import queries
from bot.store.records.servers import RoleHolder
from tests.support.posts import manager, played
from tests.support.servers import EXCLUDE, READMIT, ROLE, choose, join, open_command, pick


async def walk(room):
    server, backend = room.server, room.env.backend
    allowed = discord.Permissions(manage_guild=True, manage_roles=True)
    cy = room.player("Cy", roles=[server.create_role("Admins", permissions=allowed)])
    crown, former = server.create_role("Cy", mentionable=True), server.create_role("Di")
    ann, bob, mod = room.player("Ann"), room.player("Bob"), manager(room)
    await played(ann, cards=1)
    await open_command("server", ann)
    await ann.slash("server")
    await pick(mod, ROLE, crown)
    screen = await choose(await cy.slash("server"), "server-language:discord")
    for role in [
        server.default_role,
        server.create_role("Boosters", managed=True),
        server.create_role("Bouncers", permissions=discord.Permissions(ban_members=True)),
        server.create_role("High", position=50),
        crown,
    ]:
        await pick(cy, ROLE, role, screen)
    async with room.services.database.writing() as db:
        await queries.add_holder(db, RoleHolder(server.id, ann.id, former.id))
    await join(room)
    await cy.tap_id("announce-here")
    await cy.slash("announce", hour=23)
    for menu, player in [(EXCLUDE, bob), (EXCLUDE, ann), (READMIT, bob), (READMIT, bob)]:
        await pick(cy, menu, player)
    await cy.slash("announce", role=crown)
    backend.edit_role(server.id, server.me.top_role.id, {"position": 1})
    await cy.slash("server")
    backend.edit_role(server.id, server.me.top_role.id, {"permissions": 0})
    await pick(mod, EXCLUDE, bob)
    more = discord.Permissions(attach_files=True)
    backend.edit_role(server.id, crown.id, {"permissions": more.value})
    await cy.slash("server")
    backend.delete_role(server.id, crown.id)
    await cy.slash("server")
