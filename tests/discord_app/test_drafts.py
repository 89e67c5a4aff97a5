from tests.support.server import labels, words


async def test_a_refused_form_opens_again_with_its_text(game):
    opened = await game.slash(game.ana, "char edit")
    refused = await game.ana.submit_modal(opened, {"stats": "body 600\nmind 7"})
    assert ("600" in words(refused.response), labels(refused.response)) == (True, ["Edit"])
    again = await game.click(game.ana, refused.response, "Edit")
    assert "body 600" in str(again.modal)
    assert "mind 10 → 7" in words((await game.ana.submit_modal(again, {"stats": "body 6\nmind 7"})).response)
