"""Sends each server's daily post, and keeps the standings on it up to date."""

import asyncio
import logging
from collections import defaultdict
from dataclasses import replace
from functools import partial

import discord

from bot.chat.call import with_names
from bot.chat.codes import Code
from bot.chat.daily_post.champions import Champions
from bot.chat.daily_post.message import digest, post_message
from bot.chat.daily_post.picture import PuzzlePicture
from bot.chat.daily_post.servers import Roster, may_attach, may_ping_for
from bot.chat.jobs import REFUSALS_FOR_POSTS, Jobs
from bot.chat.message import Attachment, Message
from bot.chat.pacing import ERRORS, Failure, Requests, failure_of
from bot.chat.shards import on_own_shards
from bot.chat.text import Namer
from bot.chat.tries import Tries
from bot.play import announcing
from bot.play.bulletins import Bulletin
from bot.play.house import House
from bot.play.post_changes import Visits
from bot.store.records import Announcement, Post, PostAddress

log = logging.getLogger(__name__)

_FINISHING_SECONDS = 10


class Announcer:
    """A process posts for the servers on its shards. Should two share one, the database decides."""

    def __init__(
        self,
        client: discord.Client,
        house: House,
        stopping: asyncio.Event,
        visits: Visits | None = None,
        requests: Requests | None = None,
    ) -> None:
        self._client, self._house, self._visits = client, house, visits or Visits()
        self._roster, self._requests = Roster(client, house), requests or Requests(client)
        self._champions = Champions(client, house, self._requests)
        self._picture = PuzzlePicture()
        # Apart, so that a backlog of edits can't keep a post waiting, nor posts a second try.
        clock = house.calendar.now
        self._sends = Jobs("The daily post", self._requests, clock, stopping, REFUSALS_FOR_POSTS)
        self._resends = Jobs("The daily post", self._requests, clock, stopping, REFUSALS_FOR_POSTS)
        self._edits = Jobs("An edit of a daily post", self._requests, clock, stopping)
        self._all_jobs = self._sends, self._resends, self._edits

    async def start_sends(self) -> None:
        """Begin the posts that are due, and wait for none of them."""
        if self._client.is_ready():
            await self._roster.check()
            unsure = await announcing.unconfirmed(self._house)
            ours = (it for it in unsure if self._serves(it.server_id))
            self._resends.start({it.channel_id: partial(self._post_again, it) for it in ours})
            due = await announcing.due(self._house)
            self._sends.start(
                {it.channel_id: partial(self._post, it) for it in due if self._serves(it.server_id)}
            )

    async def start_edits(self) -> None:
        """Begin to refresh the posts that are outdated, and wait for none of them."""
        await self._visits.outdate_posts(self._house)
        if self._client.is_ready():
            outdated = defaultdict(list)
            for address in await announcing.outdated_addresses(self._house):
                if self._serves(address.server_id):
                    outdated[address.channel_id].append(address)
            self._edits.start(
                {channel: partial(self._refresh_each, its) for channel, its in outdated.items()}
            )

    async def catch_up(self) -> None:
        """A round of both, and the wait for it."""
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
        server_id = announcement.server_id
        month = announcing.month_to_crown(self._house, announcement)
        try:
            crown = month is not None and await self._champions.check(self._sends, server_id, month)
        except ERRORS as error:
            log.warning("Discord won't say who is in server %d: %r", server_id, error)
            crown = False  # The next post does.
        async with self._sends.in_turn():
            ping = may_ping_for(self._client, announcement)
            claimed = await announcing.claim(self._house, announcement, crown=crown, ping=ping)
            if claimed is None:
                return
            post, news = claimed
            picture = await self._picture_for(post, news)
        tries = Tries()
        try:
            with tries.counting():
                message = await with_names(partial(self._send_with, picture, post, news))
        except ERRORS as error:
            await self._note_failure(post, error, tries.failure_of(error))
        else:
            sent = replace(post, message_id=message.id, digest=digest(news))
            await announcing.note_sent(self._house, sent)

    async def _post_again(self, post: Post) -> None:
        """If the first try did post, Discord answers with that message and makes no other."""
        async with self._resends.in_turn():
            if (news := await announcing.claim_resend(self._house, post)) is None:
                return
            picture = await self._picture_for(post, news)
        try:
            message = await with_names(partial(self._send_with, picture, post, news))
        except ERRORS:
            await announcing.note_unconfirmed(self._house, post)
            raise
        # There is no digest, because the message may hold the words of either try.
        await announcing.note_sent(self._house, replace(post, message_id=message.id))

    async def _picture_for(self, post: Post, news: Bulletin) -> Attachment | None:
        return await self._picture.of(news) if may_attach(self._client, post) else None

    async def _send_with(
        self, picture: Attachment | None, post: Post, news: Bulletin, name: Namer
    ) -> discord.Message:
        words = post_message(news, post.role_id, name)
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
                await announcing.note_never_sent(self._house, post)
                raise error
            case Failure.UNSURE:
                log.warning("The post for server %d may be lost: %r", post.server_id, error)
                await announcing.note_unconfirmed(self._house, post)
            case Failure.REFUSED:
                log.warning("Discord refused the post for server %d: %s", post.server_id, error)
                gone = isinstance(error, discord.NotFound) and error.code == Code.UNKNOWN_CHANNEL
                await announcing.note_refused(self._house, post, for_good=gone)

    async def _refresh_each(self, addresses: list[PostAddress]) -> None:
        """One channel's, the newest first. After a failure the rest wait with it."""
        for address in sorted(addresses, key=lambda it: it.day, reverse=True):
            await self._refresh(address)

    async def _refresh(self, address: PostAddress) -> None:
        async with self._edits.in_turn():
            if (post := await announcing.to_refresh(self._house, address)) is None:
                return
            news = await announcing.claim_refresh(self._house, post)
        if news is None:
            return
        # An edit that seemed to fail may have been made, and then the digest is out of date.
        if post.retry_at or digest(news) != post.digest:
            try:
                post = await self._rewrite(post, news)
            except discord.HTTPException as error:
                if error.code not in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_MESSAGE):
                    if failure_of(error) is Failure.REFUSED:
                        await announcing.note_edit_refused(self._house, post)
                    raise
                post = replace(post, message_id=None, digest=digest(news))
        await announcing.note_refreshed(self._house, post)

    async def _rewrite(self, post: Post, news: Bulletin) -> Post:
        if post.crowns and news.champions:  # The crown passes on if its holder is deleted.
            await self._champions.check(self._edits, post.server_id, post.crowns)
            news = await announcing.bulletin(self._house, post)
        await with_names(partial(self._edit, post, news))
        return replace(post, digest=digest(news))

    async def _edit(self, post: Post, news: Bulletin, name: Namer) -> None:
        channel = self._client.get_partial_messageable(post.channel_id)
        message = channel.get_partial_message(post.message_id or 0)
        changes = post_message(news, post.role_id, name).to_edit()
        del changes["attachments"]  # Left out, the picture stays.
        await self._requests.make(lambda: message.edit(**changes, allowed_mentions=_mentions(post)))


def _mentions(post: Post) -> discord.AllowedMentions:
    """An edit pings nobody, but it needs these too, or the post is no longer highlighted."""
    roles = [discord.Object(post.role_id)] if post.role_id else []
    return discord.AllowedMentions(everyone=False, users=False, roles=roles)
