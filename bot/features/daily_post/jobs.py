"""Sends each server's daily post, and keeps the standings on it up to date.

A post is sent without names, and an edit adds them at once. If Discord never confirms a post, the
bot can't edit it, and so could never take a deleted player's name off it.
"""

import asyncio
import logging
from collections import defaultdict
from dataclasses import replace
from functools import partial

import discord

from bot.chat.client import Client
from bot.chat.codes import Code
from bot.chat.context import with_names
from bot.chat.jobs import REFUSALS_FOR_POSTS, Jobs
from bot.chat.members import drop_leavers
from bot.chat.message import Attachment, Message
from bot.chat.pacing import ERRORS, Failure, failure_of
from bot.chat.shards import on_own_shards
from bot.chat.text import Namer, nameless
from bot.chat.tries import Tries
from bot.features.daily_post import service
from bot.features.daily_post.changes import Visits
from bot.features.daily_post.content import PostContent, champions_on, content_of
from bot.features.daily_post.messages.arrangement import may_ping
from bot.features.daily_post.messages.picture import PuzzlePicture, description
from bot.features.daily_post.messages.post import digest, post_message
from bot.languages import Language, current, speaking
from bot.store.records.servers import Announcement, Post, PostAddress

log = logging.getLogger(__name__)

_FINISHING_SECONDS = 10


class Announcer:
    """A process posts for the servers on its shards. Should two share one, the database decides."""

    def __init__(self, client: Client, stopping: asyncio.Event) -> None:
        services = client.dispatcher.services
        self._client, self._services, self._requests = client, services, client.requests
        self._visits = Visits()
        client.dispatcher.visit_listeners.append(self._visits.note)
        self._picture = PuzzlePicture()
        # Apart, so that a backlog of edits can't keep a post waiting, nor posts a second try.
        clock = services.calendar.now
        self._sends = Jobs("The daily post", self._requests, clock, stopping, REFUSALS_FOR_POSTS)
        self._resends = Jobs("The daily post", self._requests, clock, stopping, REFUSALS_FOR_POSTS)
        self._edits = Jobs("An edit of a daily post", self._requests, clock, stopping)
        self._all_jobs = self._sends, self._resends, self._edits

    async def start_sends(self) -> None:
        """Begin the posts that are due, and wait for none of them."""
        if self._client.is_ready():
            unsure = await service.unconfirmed(self._services)
            ours = (it for it in unsure if self._serves(it.server_id))
            self._resends.start({it.channel_id: partial(self._post_again, it) for it in ours})
            due = await service.due(self._services)
            self._sends.start(
                {it.channel_id: partial(self._post, it) for it in due if self._serves(it.server_id)}
            )

    async def start_edits(self) -> None:
        """Begin to refresh the posts that are outdated, and wait for none of them."""
        await self._visits.outdate_posts(self._services)
        if self._client.is_ready():
            outdated = defaultdict(list)
            for address in await service.outdated_addresses(self._services):
                if self._serves(address.server_id):
                    outdated[address.channel_id].append(address)
            self._edits.start(
                {channel: partial(self._refresh_each, its) for channel, its in outdated.items()}
            )

    async def catch_up(self) -> None:
        """Begin a round of posts and of edits, and wait for both."""
        await self.start_sends()
        await self.start_edits()
        await asyncio.gather(*(it.finish() for it in self._all_jobs))

    async def finish(self) -> None:
        """Once stopping, give the requests that have left a little time to be answered."""
        await asyncio.gather(*(it.finish(_FINISHING_SECONDS) for it in self._all_jobs))

    def _serves(self, server_id: int) -> bool:
        """A server in an outage waits, so that its post isn't counted as refused."""
        server = self._client.get_guild(server_id)
        return on_own_shards(self._client, server_id) and not (server and server.unavailable)

    async def _post(self, announcement: Announcement) -> None:
        crown = await self._may_crown(announcement)
        async with self._sends.in_turn():
            ping = _may_ping(self._client, announcement)
            language = await self._client.language_of(announcement.server_id)
            claimed = await service.claim(self._services, announcement, crown=crown, ping=ping)
            if claimed is None:
                return
            post, content = claimed
            picture = self._picture_for(post, content, language)
        with speaking(language):
            await self._post_first(picture, post, content)

    async def _post_first(
        self, picture: Attachment | None, post: Post, content: PostContent
    ) -> None:
        tries = Tries()
        try:
            with tries.counting():
                message = await self._send_with(picture, post, content)
        except ERRORS as error:
            await self._note_failure(post, error, tries.failure_of(error))
        else:
            sent = replace(post, message_id=message.id, digest=digest(content, nameless))
            await self._note_sent(sent, content)

    async def _may_crown(self, announcement: Announcement) -> bool:
        """A post names champions only once Discord has said that they are still in the server."""
        post = service.draft(self._services, announcement)
        try:
            return post.crowns is not None and await self._check_champions(self._sends, post)
        except ERRORS as error:
            log.warning("Discord won't say who is in server %d: %r", post.server_id, error)
            return False  # The next post names them.

    async def _check_champions(self, jobs: Jobs, post: Post) -> bool:
        """Take champions who have left off the boards, and say whether the bot could ask."""

        async def champion_ids() -> list[int]:
            async with jobs.in_turn():
                found = await champions_on(self._services, post)
            return [entry.player_id for entries in found.values() for entry in entries]

        if server := self._client.get_guild(post.server_id):
            drop = partial(service.note_left, self._services, server.id)
            await drop_leavers(self._requests, server, champion_ids, drop)
        return server is not None

    async def _post_again(self, post: Post) -> None:
        """If the first try did post, Discord answers with that message and makes no other."""
        async with self._resends.in_turn():
            if (content := await service.claim_resend(self._services, post)) is None:
                return
            language = await self._client.language_of(post.server_id)
            picture = self._picture_for(post, content, language)
        try:
            with speaking(language):
                message = await self._send_with(picture, post, content)
        except ERRORS:
            await service.note_unconfirmed(self._services, post)
            raise
        # There is no digest, because the message may hold the words of either try.
        await self._note_sent(replace(post, message_id=message.id), content)

    async def _note_sent(self, post: Post, content: PostContent) -> None:
        complete = post.digest == digest(content)
        await service.note_sent(self._services, post, complete=complete)
        if not complete:
            await self._refresh(PostAddress(post.server_id, post.day, post.channel_id), content)

    def _picture_for(
        self, post: Post, content: PostContent, language: Language
    ) -> Attachment | None:
        with speaking(language):
            return self._picture.of(content) if _may_attach(self._client, post) else None

    async def _send_with(
        self, picture: Attachment | None, post: Post, content: PostContent
    ) -> discord.Message:
        words = post_message(content, post.role_id, nameless)
        try:
            return await self._send(post, replace(words, attachment=picture))
        except discord.HTTPException as error:
            if picture is None or error.code != Code.UPLOADS_LIMITED:
                raise
        return await self._send(post, words)

    async def _send(self, post: Post, message: Message) -> discord.Message:
        channel = self._client.get_partial_messageable(post.channel_id)
        nonce = f"{post.server_id:x}{post.day:%m%d}"  # Discord drops a quick repeat of it.
        return await self._requests.make(
            lambda: channel.send(**message.to_send(), allowed_mentions=_mentions(post), nonce=nonce)
        )

    async def _note_failure(self, post: Post, error: Exception, failure: Failure) -> None:
        match failure:
            case Failure.POSTPONED:
                await service.note_never_sent(self._services, post)
                raise error
            case Failure.UNSURE:
                log.warning("The post for server %d may be lost: %r", post.server_id, error)
                await service.note_unconfirmed(self._services, post)
            case Failure.REFUSED:
                log.warning("Discord refused the post for server %d: %s", post.server_id, error)
                gone = isinstance(error, discord.NotFound) and error.code == Code.UNKNOWN_CHANNEL
                await service.note_refused(self._services, post, for_good=gone)

    async def _refresh_each(self, addresses: list[PostAddress]) -> None:
        """Refresh one channel's posts, the newest first. A failure leaves the rest for later."""
        for address in sorted(addresses, key=lambda it: it.day, reverse=True):
            await self._refresh(address)

    async def _refresh(self, address: PostAddress, sent: PostContent | None = None) -> None:
        """`sent` is what the post has just been sent with. Its champions need no second check."""
        async with self._edits.in_turn():
            if (post := await service.to_refresh(self._services, address)) is None:
                return
            content = await service.claim_refresh(self._services, post)
            language = await self._client.language_of(post.server_id)
        if content is not None:
            with speaking(language):
                checked = sent is not None and sent.champions == content.champions
                await self._bring_up_to_date(post, content, checked=checked)

    async def _bring_up_to_date(self, post: Post, content: PostContent, *, checked: bool) -> None:
        # An edit that seemed to fail may have been made, and then the digest is out of date.
        if post.retry_at or digest(content) != post.digest:
            try:
                if content.champions and not checked:  # A deleted holder's crown passes on.
                    await self._check_champions(self._edits, post)
                    content = await content_of(self._services, post)
                post = await self._rewrite(post, content)
            except discord.HTTPException as error:
                if error.code not in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_MESSAGE):
                    if failure_of(error) is Failure.REFUSED:
                        await service.note_edit_refused(self._services, post)
                    raise
                post = replace(post, message_id=None, digest=digest(content))
        await service.note_refreshed(self._services, post)

    async def _rewrite(self, post: Post, content: PostContent) -> Post:
        message = await with_names(partial(self._edit, post, content))
        # The alt text tells whether the picture was drawn in another language.
        if not content.over and any(
            it.description != description(content) for it in message.attachments
        ):
            await self._replace_picture(post, content, message)
        return replace(post, digest=digest(content))

    async def _edit(self, post: Post, content: PostContent, name: Namer) -> discord.Message:
        channel = self._client.get_partial_messageable(post.channel_id)
        message = channel.get_partial_message(post.message_id or 0)
        changes = post_message(content, post.role_id, name).to_edit()
        del changes["attachments"]  # Left out, the picture stays.
        return await self._requests.make(
            lambda: message.edit(**changes, allowed_mentions=_mentions(post))
        )

    async def _replace_picture(
        self, post: Post, content: PostContent, message: discord.Message
    ) -> None:
        if (picture := self._picture_for(post, content, current())) is None:
            return
        new = Message(attachment=picture)
        try:
            await self._requests.make(
                lambda: message.edit(
                    attachments=new.to_edit()["attachments"], allowed_mentions=_mentions(post)
                )
            )
        except discord.HTTPException as error:
            if error.code != Code.UPLOADS_LIMITED:
                raise


def _may_ping(client: discord.Client, announcement: Announcement) -> bool:
    server = client.get_guild(announcement.server_id)
    role = server and server.get_role(announcement.role_id or 0)
    channel = server and server.get_channel(announcement.channel_id)
    return bool(role and channel and may_ping(role, channel))


def _may_attach(client: discord.Client, post: Post) -> bool:
    """If the bot doesn't know the channel, it tries with the picture."""
    server = client.get_guild(post.server_id)
    channel = server and server.get_channel(post.channel_id)
    return not channel or channel.permissions_for(channel.guild.me).attach_files


def _mentions(post: Post) -> discord.AllowedMentions:
    """An edit pings nobody, but it needs these too, or the post is no longer highlighted."""
    roles = [discord.Object(post.role_id)] if post.role_id else []
    return discord.AllowedMentions(everyone=False, users=False, roles=roles)
