from tests.standin import payloads
from tests.standin.payloads import SERVER_ID
from tests.standin.processes import running, until


async def test_a_server_is_greeted_when_it_adds_the_bot_and_never_again(discord, tmp_path):
    joined = payloads.server(SERVER_ID + 1_000)
    del joined["unavailable"]  # That is how Discord tells of a real join.
    async with running(discord, tmp_path) as bot:
        await until(lambda: discord.gateway.connected() and bot.log.count("Backed up"))
        await discord.player().slash("help")
        await discord.gateway.dispatch(0, "GUILD_CREATE", joined)
        await until(lambda: discord.posts)
        discord.gateway.servers.append(int(joined["id"]))
        await discord.gateway.end_session()
        await bot.connected()
        await discord.player().slash("help")
    async with running(discord, tmp_path):
        await discord.player().slash("help")
    assert len(discord.posts) == 1
