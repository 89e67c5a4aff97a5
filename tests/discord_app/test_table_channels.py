from tests.support.server import answers, words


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
