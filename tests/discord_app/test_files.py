"""Files on their way to and from Discord."""

from tests.support.server import answers, words


async def test_odds_show_their_chart_in_the_embed(server):
    reply = answers(await server.slash(server.ana, "odds", expression="4d6kh3"))[-1]
    assert not reply.ephemeral
    assert [each.filename for each in reply.attachments] == ["odds.png"]
    assert reply.embeds[0].image.url


async def test_a_table_is_exported_in_private_and_imported_from_an_attachment(game):
    exported = answers(await game.slash(game.gm, "table export"))
    assert all(each.ephemeral for each in exported)
    (file,) = exported[-1].attachments
    game.channel = game.guild.create_text_channel("new-home")
    imported = await game.slash(game.gm, "table import", file=(file.filename, await file.read()))
    assert imported.response.ephemeral
    assert "Mind **10**" in words(*answers(await game.slash(game.ana, "char show")))
    assert "Guard" not in game.seen_by(game.ana)


async def test_a_download_leaves_the_page_that_offered_it(server):
    await server.slash(server.ana, "roll", expression="1d1+1000")
    history = await server.slash(server.ana, "history")
    saved = await server.click(server.ana, history.response, "Save log")
    assert saved.response.attachments
    assert "1001" in words(history.response)
