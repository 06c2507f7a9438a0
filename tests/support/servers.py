"""Using `/server`, as a manager does."""

from bot.features.account import service as account
from bot.games.users import User

ROLE, EXCLUDE, READMIT = "server-role", "server-exclude", "server-readmit"


async def pick(manager, menu, chosen, screen=None):
    """Choose a role or a player in one of the screen's menus, and return the answer."""
    screen = screen or await manager.slash("server")
    await manager.pause()
    value = getattr(chosen, "actor", chosen)
    return manager.answer(await manager.actor.select(screen.message, [value], custom_id=menu))


async def choose(screen, option_id):
    """Choose an option by its id, in whatever language, and return the answer."""
    (menu,) = [menu for menu, value in screen.options.values() if value == option_id]
    await screen.player.pause()
    chosen = await screen.player.actor.select(screen.message, [option_id], custom_id=menu)
    return screen.player.answer(chosen)


async def open_command(name, player):
    """Let a player use a managers' command, as a server can in its Integrations settings."""
    (command,) = [
        it for it in await player.room.app.client.tree.fetch_commands() if it.name == name
    ]
    player.room.server.set_command_permissions(command, {player.actor: True})


async def delete_data(player):
    await account.delete(player.room.services, User(player.id, "Anyone"))


async def join(room, server=None):
    """Tell the bot that it has just joined a server, which SimCord never does."""
    client = room.app.client
    await room.env.settle()
    await room.app.roster.on_guild_join(client.get_guild((server or room.server).id))
