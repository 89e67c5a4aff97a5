"""Rolls that the table may not read, and revealing them."""

from tests.support.server import answers, labels, words


async def test_a_hidden_entrys_number_cannot_be_read_off_its_reveal(game):
    rolled = await game.slash(game.gm, "roll", expression="1d20+700", visibility="gm", dice=[13])
    revealed = await game.slash(game.gm, "reveal", entry=rolled.response.embeds[0].footer.text)
    assert revealed.ephemeral
    assert "713" in game.seen_by(game.ana)


async def test_dr_marks_a_revealed_roll_as_superseded(game):
    await game.slash(game.ana, "roll", expression="1d20", visibility="gm", dice=[2])
    revealed = await game.slash(game.ana, "reveal")
    await game.slash(game.ana, "dr", dice=[19])
    assert revealed.response.content.startswith("Superseded")


async def test_a_player_cannot_roll_an_npcs_expression_again_to_read_it(game):
    await game.slash(game.gm, "char use", name="Guard")
    (private,) = answers(await game.slash(game.gm, "roll", expression="1d20+@soul+55", dice=[3]))
    public = game.newest_public()
    assert "55" not in words(public)
    assert "Roll again" not in labels(public)
    assert "Roll again" in labels(private)
