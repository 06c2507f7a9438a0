"""Each player is answered in their own language, and Discord is given the commands in all."""

import asyncio
from types import SimpleNamespace

import discord
import pytest
from simcord.interactions import base_payload

from bot import languages
from bot.chat.failures import Code
from tests.support.languages import MARK, Marked, unmarked_words


@pytest.fixture
def marked_german(monkeypatch):
    monkeypatch.setitem(languages.LANGUAGES, "de", Marked("de"))


async def test_two_players_who_tap_at_once_each_get_their_own_language(
    room, ann, bob, marked_german, monkeypatch
):
    ann.set_locale("de")
    both_under_way = asyncio.Barrier(2)

    async def find_nothing(*_):
        await both_under_way.wait()

    monkeypatch.setattr("bot.features.account.exports.export_file", find_nothing)
    tokens = []
    for player in (ann, bob):  # SimCord's own taps would each wait for their answer.
        record, payload = base_payload(
            room.env.backend,
            type=discord.InteractionType.component.value,
            channel_id=room.channel.id,
            guild_id=room.server.id,
            user_id=player.id,
            data={"custom_id": "export", "component_type": discord.ComponentType.button.value},
        )
        tokens.append(record.token)
        room.env.backend.emit("INTERACTION_CREATE", payload)
    await room.env.settle()
    answers = {
        it.path.split("/")[-2]: it.json for it in room.env.http_requests if "/callback" in it.path
    }
    to_ann, to_bob = (answers[token]["data"]["content"] for token in tokens)
    assert (unmarked_words(to_ann), to_bob) == ([], "I have nothing stored about you.")
    assert to_ann.replace(MARK, "") == to_bob


async def test_the_server_has_a_language_apart_from_its_players(room, ann, marked_german):
    await room.set_locale("de")
    assert (await room.app.client.language_of(room.server.id)).code == "de"
    assert MARK not in (await ann.slash("help")).text


@pytest.mark.parametrize("with_launcher", [False, True])
async def test_commands_are_synced_with_their_translations_and_a_launcher_keeps_its_own(
    room, marked_german, monkeypatch, with_launcher
):
    launcher = {"type": 4, "name": "launch"}
    translated = launcher | {"name_localizations": {"de": "starten"}}
    synced = {}

    async def as_discord_does(route, json=None, params=None):
        if route.method == "GET":
            return [translated if params == {"with_localizations": "true"} else launcher]
        if with_launcher and not any(it["type"] == launcher["type"] for it in json):
            response = SimpleNamespace(status=400, reason="")
            raise discord.HTTPException(response, {"code": Code.ENTRY_POINT_LEFT_OUT})
        synced.update({it["name"]: it for it in json})
        return []

    with monkeypatch.context() as patched:
        patched.setattr(room.app.client.http, "request", as_discord_does)
        await room.app.client.tree.publish()
    assert synced.get("launch") == (translated if with_launcher else None)
    (deck,) = (it for it in synced["settings"]["options"] if it["name"] == "deck")
    assert MARK in synced["settings"]["description_localizations"]["de"]
    assert MARK in deck["description_localizations"]["de"]
    assert MARK in deck["choices"][0]["name_localizations"]["de"]


async def test_every_command_and_option_is_described_in_each_language(room):
    await (tree := room.app.client.tree).publish()
    commands = [
        await it.get_translated_payload(tree, tree.translator) for it in tree.get_commands()
    ]
    described = [it for command in commands for it in (command, *command["options"])]
    locales = {"de", "es-ES", "es-419", "fr", "ja", "pt-BR", "ru"}
    assert len(described) > 30
    for it in described:
        assert it["description_localizations"].keys() == locales, it["description"]
