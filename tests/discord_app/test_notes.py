"""A note always arrives, once, and never in public."""

import discord
import pytest
from simcord.backend.errors import OptionError

from tablehand.discord_app.courier import Courier
from tests.support.server import answers, words

SECRET = "Soul 17"


async def attack_the_guard(game):
    """The GMs alone may see the Guard's defence."""
    await game.slash(game.ana, "mind control", target="Guard", control=3, dice=[3, 4, 4, 4])
    assert SECRET not in game.seen_by(game.ana) + game.seen_by(game.ben)


async def next_command(game, member):
    result = await game.slash(member, "roll", expression="1d6")
    return words(*(each for each in answers(result) if each.ephemeral))


async def test_a_note_comes_by_dm_and_says_where_from(game):
    await attack_the_guard(game)
    (note,) = game.dms(game.gm)
    assert SECRET in words(note)
    assert game.channel.mention in words(note)
    assert await next_command(game, game.gm) == ""


async def test_with_dms_closed_it_comes_once_with_the_next_command(game):
    game.close_dms(game.gm)
    await attack_the_guard(game)
    await game.restart()
    assert SECRET in await next_command(game, game.gm)
    assert await next_command(game, game.gm) == ""
    assert SECRET in words(*answers(await game.slash(game.gm, "inbox")))
    assert SECRET not in game.seen_by(game.ana)


async def test_a_held_note_follows_a_refusal_too(game):
    game.close_dms(game.gm)
    await attack_the_guard(game)
    assert SECRET in words(*answers(await game.slash(game.gm, "roll", expression="2d")))


async def test_a_user_who_turned_dms_off_gets_none(game):
    await game.slash(game.gm, "inbox", dms=False)
    await attack_the_guard(game)
    assert game.dms(game.gm) == []
    assert SECRET in await next_command(game, game.gm)


@pytest.fixture
async def notes_channel(game):
    channel = game.private_channel("gm-notes")
    await game.env.settle()
    await game.slash(game.gm, "table notes-channel", channel=channel)
    return channel


async def test_two_gms_share_one_post_in_the_notes_channel(game, notes_channel):
    second = game.guild.add_member(game.env.create_user("Gwen"))
    await game.slash(game.gm, "table gm-add", user=second)
    await attack_the_guard(game)
    (note,) = notes_channel.history()
    assert SECRET in words(note)
    assert game.dms(game.gm) == game.dms(second) == []


async def test_a_deleted_notes_channel_falls_back_to_a_dm(game, notes_channel):
    game.env.backend.delete_channel(notes_channel.id)
    await attack_the_guard(game)
    (note,) = game.dms(game.gm)
    assert SECRET in words(note)
    assert "notes channel is gone" in words(note)


async def test_a_notes_channel_that_is_opened_to_everyone_is_no_longer_used(game, notes_channel):
    game.env.backend.delete_overwrite(notes_channel.id, game.guild.default_role.id)
    await game.env.settle()
    await attack_the_guard(game)
    assert notes_channel.history() == []
    assert SECRET in words(*game.dms(game.gm))


async def test_a_channel_that_everyone_can_read_is_refused_for_notes(game):
    lobby = game.guild.create_text_channel("lobby")
    await game.env.settle()
    assert "Secrets cannot go" in words((await game.slash(game.gm, "table notes-channel", channel=lobby)).response)


async def test_a_public_thread_cannot_be_chosen_for_notes(game):
    await game.bot.get_channel(game.channel.id).create_thread(name="gm", type=discord.ChannelType.public_thread)
    await game.env.settle()
    with pytest.raises(OptionError, match="channel types"):
        await game.slash(game.gm, "table notes-channel", channel=game.channel.threads[0])


async def test_nobody_can_choose_a_channel_where_they_cannot_post(game):
    read_only = {game.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = game.guild.create_text_channel("news", overwrites=read_only)
    assert "cannot post" in words((await game.slash(game.gm, "table link", channel=news)).response)


async def test_a_note_that_was_queued_when_the_bot_stopped_is_sent_on_start(game, monkeypatch):
    with monkeypatch.context() as stopped:
        stopped.setattr(Courier, "wake", lambda *_: None)
        await attack_the_guard(game)
    assert game.dms(game.gm) == []
    await game.restart()
    assert SECRET in words(*game.dms(game.gm))


async def test_a_button_in_a_dm_acts_at_its_table(game):
    await game.slash(game.ana, "roll", expression="1d20+700", visibility="blind", dice=[13])
    assert "713" not in game.seen_by(game.ana)
    (note,) = game.dms(game.gm)
    await game.gm.user.click(note, label="Reveal")
    assert "713" in game.seen_by(game.ana)
