"""Rolls in ordinary messages."""

import logging
import sqlite3
from collections import deque
from contextlib import closing

import discord
import pytest

from tablehand.discord_app import throttle
from tablehand.discord_app.chat_rolls import inline_rolls, whole_roll
from tests.support.server import labels, words


async def post(server, member, text, dice=(), channel=None):
    """What the bot says in the channel when someone writes there. @T mentions it."""
    channel, server.dice.faces = channel or server.channel, deque(dice)
    sent = await member.send(channel, text.replace("@T", f"<@{server.bot.user.id}>"))
    return words(*(each for each in channel.history() if each.id > sent.id))


async def in_mode(server, mode):
    server.chat = mode
    await server.restart()


def stored(server):
    with closing(sqlite3.connect(server.path)) as connection:
        return "\n".join(connection.iterdump())


def verdict(candidates):
    return [(each.text, each.macro or ("refused" if each.problem else "rolled")) for each in candidates]


@pytest.mark.parametrize(
    ("typed", "text", "what"),
    [
        (" 2D6 + 1 ", "2D6 + 1", "rolled"),
        ("roll d20 adv", "d20 adv", "rolled"),
        ("/roll expression:4d6kh3", "4d6kh3", "rolled"),
        ("`2d6*2`", "2d6*2", "rolled"),
        ("2d6\\*2\nfire", "2d6*2 fire", "rolled"),
        ("fear +2", "fear +2", "fear"),
        ("thanks a lot", "thanks a lot", "thanks"),
        ("2d6r2", "2d6r2", "refused"),
        ("max(4d6)", "max(4d6)", "refused"),
        ("attack 1d20 + 5", "attack 1d20 + 5", "refused"),
        ("p 3d6", "p 3d6", "refused"),
        ("p3d6", "p3d6", "refused"),
        ("gm roll 3d6", "gm roll 3d6", "refused"),
        ("1d20 visibility:gm", "1d20 visibility:gm", "refused"),
        ("1d20 by:Guard", "1d20 by:Guard", "refused"),
        ("||1d20||", "1d20", "refused"),
    ],
)
def test_what_is_taken_for_a_roll(typed, text, what):
    assert verdict(whole_roll(typed)) == [(text, what)]


@pytest.mark.parametrize(
    "talk",
    ["", "5", "10 minutes", "2+2", "what does 2d6 mean?", "my d20 hates me", "hello!", "🎲", "https://d20.example"],
)
def test_talk_is_not_unless_it_starts_with_a_macro(talk):
    assert all(each.macro for each in whole_roll(talk))


@pytest.mark.parametrize(
    ("content", "found"),
    [
        ("a [[d20]] b [[2d6[fire]]]", [("d20", "rolled"), ("2d6[fire]", "rolled")]),
        ("type `[[d20]]` or ```\n[[d6]]```", []),
        ("> I hit [[d20]]\nI parry [[d8]]", [("d8", "rolled")]),
        ("[[1]] and [[]] and [[", []),
        ("||I sneak [[d20]]||", [("d20", "refused")]),
        ("||a secret|| [[d20]]", [("d20", "rolled")]),
        ("[[d20]] visibility:gm", [("d20", "refused")]),
        ("[[ [[1d4]]d6 ]]", [("1d4", "refused")]),
    ],
)
def test_inline_rolls(content, found):
    assert verdict(inline_rolls(content)) == found


async def test_a_mention_rolls_as_the_character_and_dr_replaces_it(game):
    assert "Mesmer rolls 11" in await post(game, game.ana, "@T 2d6+@body", [3, 4])
    first = game.newest_public()
    assert labels(first) == ["Roll again", "DR"]
    await game.click(game.ana, first, "DR", [6, 6])
    assert "Mesmer rolls 16" in game.seen_by(game.ben)
    assert "~~Mesmer rolls 11~~" in game.seen_by(game.ben)


async def test_a_thread_rolls_at_its_parents_table(game):
    thread = await game.bot.get_channel(game.channel.id).create_thread(
        name="aside", type=discord.ChannelType.public_thread
    )
    await game.env.settle()
    handle = next(each for each in game.channel.threads if each.id == thread.id)
    assert "Mesmer rolls 5" in await post(game, game.ana, "d6+@body @T", [1], handle)


async def test_a_dm_needs_no_mention(server):
    server.dice.faces = deque([5])
    for text in "hello", "d8+1", "2d6r2", "d6+@body":
        await server.ana.send_dm(text)
    rolled, ambiguous, no_sheet = (words(each) for each in server.dms(server.ana) if each.author.bot)
    assert "Ana rolls 6" in rolled
    assert "two readings" in ambiguous
    assert "/char new" in no_sheet


async def test_a_macro_rolls_only_for_its_owner(server):
    await server.slash(server.ana, "macro set", name="sword", expression="1d8+2")
    assert "Ana rolls 10" in await post(server, server.ana, "@T Sword +1", [7])
    assert "not joined" in await post(server, server.ana, "@T sword+1 2")
    assert not await post(server, server.ben, "@T sword")


async def test_talk_is_not_answered_stored_or_logged(game, caplog):
    await in_mode(game, "inline")
    caplog.set_level(logging.INFO)
    caplog.clear()
    before = stored(game)
    for text in "@T swordfish", "@T", "2d6", "swordfish [[Lightning Bolt]]", "ask @T about 2d6":
        assert not await post(game, game.ana, text)
    assert stored(game) == before
    assert not game.dms(game.ana)
    assert not caplog.records


@pytest.mark.parametrize(
    ("mode", "answered"), [("off", [False] * 3), ("mentions", [True, True, False]), ("inline", [True] * 3)]
)
async def test_each_mode_reads_what_it_says(server, mode, answered):
    await in_mode(server, mode)
    assert [bool(await post(server, server.ana, text)) for text in ("@T d6", "so @T [[d6]]", "[[d6]]")] == answered
    assert (server.bot.intents.dm_messages, server.bot.intents.message_content) == (mode != "off", mode == "inline")


async def test_inline_rolls_are_kept_without_the_words_around_them(game):
    await in_mode(game, "inline")
    assert "Mesmer rolls 16, 7" in await post(game, game.ana, "swordfish [[d20+2]] [[Some Page]] [[2d6]]", [14, 2, 5])
    assert "swordfish" not in stored(game)
    assert "Some Page" not in stored(game)
    await game.slash(game.ana, "dr", roll="roll.2", dice=[6, 6])
    assert "Mesmer rolls 16, 12" in game.seen_by(game.ben)


async def test_bots_and_edits_are_ignored(server):
    mention = f"<@{server.bot.user.id}> d6"
    await server.guild.create_webhook(server.channel).send(mention)
    await server.ana.edit(await server.ana.send(server.channel, "soon"), mention)
    assert server.entries() == 0


async def test_a_replayed_message_rolls_once_even_after_a_restart(server):
    message = await server.ana.send(server.channel, f"<@{server.bot.user.id}> d6")
    await server.bot.on_message(message)
    await server.restart()
    await server.bot.on_message(message)
    assert (server.entries(), server.seen_by(server.ben).count("Ana rolls")) == (1, 1)


async def test_an_npcs_numbers_and_refusals_go_by_dm(game):
    await game.slash(game.gm, "char use", name="Guard")
    await post(game, game.gm, "@T 2d6<=@soul", [1, 2])
    await post(game, game.gm, "@T (d1-@soul)d6")
    await post(game, game.gm, "@T d6+@nothing")
    public, private = game.seen_by(game.ben), words(*game.dms(game.gm))
    assert "Guard rolls a success" in public
    assert public.count("reason by DM") == 2
    for secret in "soul **17**", "came to -16", "Choose from":
        assert secret in private
        assert secret not in public.partition("Guard rolls")[2]


@pytest.mark.parametrize("closed_by", ["Discord", "inbox"])
async def test_with_no_dms_the_private_part_is_not_sent_at_all(game, closed_by):
    await game.slash(game.gm, "char use", name="Guard")
    if closed_by == "Discord":
        game.close_dms(game.gm)
    else:
        await game.slash(game.gm, "inbox", dms=False)
    assert (
        await post(game, game.gm, "@T d6+@soul", [1]) == "Guard rolls 18\n" + game.newest_public().embeds[0].footer.text
    )
    assert "/roll` to see why" in await post(game, game.gm, "@T d6+@nothing")
    assert not game.dms(game.gm)


async def test_nothing_is_rolled_where_it_could_not_be_shown(server):
    await server.deny_bot(server.channel, embed_links=True)
    assert not await post(server, server.ana, "@T d6")
    assert server.entries() == 0
    assert "Embed Links" in words(*server.dms(server.ana))


async def test_someone_who_may_not_use_commands_cannot_roll(server):
    no_commands = {server.ana: discord.PermissionOverwrite(use_application_commands=False)}
    channel = server.guild.create_text_channel("quiet", overwrites=no_commands)
    await server.env.settle()
    assert not await post(server, server.ana, "@T d6", channel=channel)
    assert await post(server, server.ben, "@T d6", channel=channel)


async def test_chat_shares_the_throttle_and_a_flood_is_told_once(server, monkeypatch):
    monkeypatch.setattr(throttle, "USER_BURST", 2)
    monkeypatch.setattr(throttle, "USER_RATE", 1e-9)
    await server.restart()
    await server.slash(server.ana, "roll", expression="d6")
    rolled, told, dropped = [await post(server, server.ana, "@T d6") for _ in range(3)]
    assert ("rolls" in rolled, "too fast" in told, dropped, server.entries()) == (True, True, "", 2)
