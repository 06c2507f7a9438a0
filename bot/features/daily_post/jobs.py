"""Sends each server's daily post, and keeps the standings on it up to date.

A post is sent without names, and an edit adds them at once. If Discord never confirms a post, the
bot can't edit it, and so could never take a deleted player's name off it.
"""

import logging
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

import discord

from bot.chat.client import Client
from bot.chat.context import with_names
from bot.chat.failures import ERRORS, GONE, Failure
from bot.chat.members import drop_leavers
from bot.chat.mentions import with_mentions
from bot.chat.message import Attachment
from bot.chat.reply import with_uploads
from bot.chat.scheduler import Handler
from bot.chat.text import Namer, nameless
from bot.chat.tries import Tries
from bot.features.daily_post import outdating, queries, service
from bot.features.daily_post.content import PostContent, champions_on, content_of
from bot.features.daily_post.messages.arrangement import may_ping
from bot.features.daily_post.messages.post import description, digest, post_message, puzzle_picture
from bot.languages import speaking
from bot.store.records.jobs import Job, Work
from bot.store.records.servers import Announcement, Post

log = logging.getLogger(__name__)


async def send_post(client: Client, job: Job) -> datetime | None:
    """Send a server's post if its time has come, or again if Discord hasn't confirmed it."""
    services = client.services
    schedule = await service.schedule_of(services, job.server_id)
    if (announcement := schedule.announcement) and announcement.active:
        ping = _may_ping(client, announcement)
        with speaking(await client.language_of(job.server_id)):
            if unconfirmed := await service.unconfirmed(services, announcement):
                # If the first try did post, Discord answers with that message and makes no other.
                message = await _send(client, unconfirmed, await content_of(services, unconfirmed))
                await service.note_sent(services, unconfirmed, message.id)
            elif new := await service.claim(services, schedule, ping=ping):
                await _send_first(client, *new)
    return (await service.schedule_of(services, job.server_id)).due_at


async def edit_post(client: Client, job: Job) -> datetime | None:
    """Rewrite a post whose words have changed. Each closing that it tells of changes them again."""
    services = client.services
    async with services.database.reading() as db:
        post = await queries.find_post(db, job.server_id, outdating.day_of(job))
    if post is None or post.message_id is None:
        return None
    next_closing = service.next_closing(services.calendar, post)
    with speaking(await client.language_of(post.server_id)):
        if digest(content := await content_of(services, post)) != post.digest:
            await _rewrite(client, post, content)
    return next_closing


HANDLERS = (
    Handler(Work.POST, send_post),
    Handler(Work.POST_EDIT, edit_post, rest=timedelta(minutes=1)),
)


async def _send_first(client: Client, post: Post, content: PostContent) -> None:
    """Send a new post. Its record is dropped only if it is certain that no message was made."""
    tries = Tries()
    try:
        with tries.counting():
            message = await _send(client, post, content)
    except ERRORS as error:
        if (failure := tries.failure_of(error)) is Failure.POSTPONED:
            async with client.services.database.writing() as db:
                await queries.delete_post(db, post)
        if failure is not Failure.REFUSED:
            raise
        log.warning("Discord refused the post for server %d: %s", post.server_id, error)
        gone = isinstance(error, discord.NotFound) and error.code in GONE
        await service.note_refused(client.services, post, for_good=gone)
    else:
        await service.note_sent(client.services, post, message.id, digest(content, nameless))


async def _send(client: Client, post: Post, content: PostContent) -> discord.Message:
    channel = client.get_partial_messageable(post.channel_id)
    nonce = f"{post.server_id:x}{post.day:%m%d}"  # Discord drops a quick repeat of it.
    words = with_mentions(post_message(content, post.role_id, nameless), client.mentions)

    async def send(uploads: bool) -> discord.Message:
        message = replace(words, attachment=_picture(client, post, content) if uploads else None)
        return await client.requests.make(partial(channel.send, **message.to_send(), nonce=nonce))

    return await with_uploads(send)


async def _rewrite(client: Client, post: Post, content: PostContent) -> None:
    services = client.services
    if content.champions:
        await _drop_champions_who_left(client, post)
        content = await content_of(services, post)
    async with services.database.writing() as db:
        await queries.change_post(db, post, digest="")  # An edit that seems to fail may be made.
    message_id = post.message_id
    try:
        await with_names(partial(_edit, client, post, content))
    except discord.NotFound as error:
        if error.code not in GONE:
            raise
        message_id = None
    async with services.database.writing() as db:
        await queries.change_post(db, post, message_id=message_id, digest=digest(content))


async def _drop_champions_who_left(client: Client, post: Post) -> None:
    """Drop any of a post's champions who has left the server, before the post names them."""

    async def champion_ids() -> list[int]:
        found = await champions_on(client.services, post)
        return [entry.player_id for entries in found.values() for entry in entries]

    if server := client.get_guild(post.server_id):
        drop = partial(service.note_left, client.services, server.id)
        await drop_leavers(client.requests, server, champion_ids, drop)


async def _edit(client: Client, post: Post, content: PostContent, name: Namer) -> None:
    """Replace a post's words, and its picture if its alt text is in another language."""
    channel = client.get_partial_messageable(post.channel_id)
    message = channel.get_partial_message(post.message_id or 0)
    words = with_mentions(post_message(content, post.role_id, name), client.mentions)

    async def edit(picture: Attachment | None) -> discord.Message:
        changes = replace(words, attachment=picture).to_edit()
        if picture is None:
            del changes["attachments"]  # Left out, the picture stays.
        return await client.requests.make(partial(message.edit, **changes))

    outdated = any(it.description != description(content) for it in (await edit(None)).attachments)
    if outdated and not content.over and (picture := _picture(client, post, content)):
        await with_uploads(lambda uploads: edit(picture if uploads else None))


def _may_ping(client: Client, announcement: Announcement) -> bool:
    server = client.get_guild(announcement.server_id)
    role = server and server.get_role(announcement.role_id or 0)
    channel = server and server.get_channel(announcement.channel_id)
    return bool(role and channel and may_ping(role, channel))


def _picture(client: Client, post: Post, content: PostContent) -> Attachment | None:
    return puzzle_picture(content) if client.may_attach_in(post.channel_id) else None
