"""Edits a shared table's message where no tap did: after a crash, a lost edit or a deletion."""

from bot.chat.client import Client
from bot.chat.message import Message
from bot.chat.scheduler import Handler
from bot.errors import NoGame
from bot.games import shared_games
from bot.languages import speaking
from bot.store.records.jobs import Job, Work
from bot.table.shared_edits import Place, show


async def _edit_table(client: Client, job: Job) -> None:
    services = client.services
    try:
        posted, _ = await shared_games.posting(services, job.key)
    except NoGame:
        return
    if posted.message_id is None:
        return
    message = client.get_partial_messageable(job.channel_id).get_partial_message(posted.message_id)

    async def edit(new: Message) -> None:
        async with client.dispatcher.earlier.editing(message.id, new):
            await client.requests.make(lambda: message.edit(**new.to_edit()))

    table = await shared_games.newest(services, job.key)
    with speaking(await client.language_of(job.server_id, posted.language)):
        await show(services, Place(message.id, edit, client.may_attach_in(job.channel_id)), table)


HANDLER = Handler(Work.TABLE_EDIT, _edit_table)
