import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support.server import answers, words


async def thread_of_the_table(game, kind=discord.ChannelType.public_thread):
    thread = await game.bot.get_channel(game.channel.id).create_thread(name="cellar", type=kind)
    await thread.add_user(discord.Object(game.ben.id))
    await game.env.settle()
    return game.channel.threads[0]


async def other_table(game, gm):
    channel = game.guild.create_text_channel("other")
    await gm.slash(channel, "table setup", system="supers")
    return channel


async def let_manage(game, member, channel):
    allowed = discord.Permissions(manage_channels=True).value
    game.env.backend.set_overwrite(channel.id, Overwrite(member.id, type=1, allow=allowed, deny=0))
    await game.env.settle()


@pytest.mark.parametrize(
    ("command", "kind"),
    [("table link", discord.ChannelType.public_thread), ("table notes-channel", discord.ChannelType.private_thread)],
)
async def test_a_stranger_cannot_take_a_tables_thread_by_managing_another_channel(game, command, kind):
    thread, other = await thread_of_the_table(game, kind), await other_table(game, game.ben)
    await let_manage(game, game.ben, other)
    before = game.entries()
    assert "a table that you do not run" in words(*answers(await game.ben.slash(other, command, channel=thread)))
    assert game.entries() == before


@pytest.mark.parametrize("who", ["gm", "ben"])
async def test_a_thread_is_linked_elsewhere_by_its_gm_or_by_whoever_manages_its_channel(game, who):
    caller = getattr(game, who)
    thread, other = await thread_of_the_table(game), await other_table(game, caller)
    await let_manage(game, game.ben, game.channel)
    await caller.slash(other, "table link", channel=thread)
    assert "Channel linked" in words(*thread.history())


async def test_a_linked_channel_is_told(game):
    tavern = game.guild.create_text_channel("tavern")
    await game.slash(game.gm, "table link", channel=tavern)
    assert "Hidden rolls here go to the GMs" in words(*tavern.history(viewer=game.ana))


async def test_a_gms_commands_work_in_the_notes_channel(game):
    notes = game.private_channel("notes")
    await game.slash(game.gm, "table notes-channel", channel=notes)
    assert "Soul **17**" in words(*answers(await game.gm.slash(notes, "char show", name="Guard")))


async def test_a_table_outlives_its_channel(game):
    new = game.guild.create_text_channel("new")
    await game.bot.get_channel(game.channel.id).delete()
    await game.click(game.gm, (await game.gm.slash(new, "table recover")).response, "Move here")
    assert "Mesmer" in words(*answers(await game.ana.slash(new, "char show")))
