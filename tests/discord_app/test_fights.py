"""A fight, as its cards and pings appear in the channel."""

import pytest

from tests.support.server import labels


@pytest.fixture
async def fight(game):
    await game.slash(game.gm, "fight start", name="Mesmer, Brick, Guard", dice=[10, 10, 5, 5, 1, 1])
    return game


def cards_with_next(game):
    return [each for each in game.channel.history(viewer=game.ana) if "Next" in labels(each)]


async def test_only_the_newest_card_has_next_and_it_pings_whoever_is_up(fight):
    for presser, up in ((fight.gm, fight.ana), (fight.ana, fight.ben), (fight.ben, fight.gm)):
        await fight.click(presser, *cards_with_next(fight), "Next")
        (card,) = cards_with_next(fight)
        assert card.content == up.mention


async def test_undo_gives_next_back_to_the_earlier_card(fight):
    await fight.slash(fight.gm, "fight next")
    await fight.slash(fight.gm, "fight next")
    await fight.slash(fight.gm, "undo")
    (card,) = cards_with_next(fight)
    assert card.embeds[0].title == "Round 1: Mesmer"
    await fight.click(fight.ana, card, "Next")
    assert [each.embeds[0].title for each in cards_with_next(fight)] == ["Round 1: Brick"]


async def test_a_gm_is_left_nothing_to_dismiss(fight):
    await fight.slash(fight.gm, "fight next")
    assert "Round 1: Mesmer" in fight.seen_by(fight.ana)
    assert "Done." not in fight.seen_by(fight.gm)


async def test_an_npcs_again_button_is_the_gms_alone_in_runequest(server):
    await server.slash(server.gm, "table setup", system="runequest")
    await server.slash(server.gm, "table sample")
    await server.slash(server.ana, "char take", name="Berra")
    attack = await server.slash(server.gm, "rq attack", by="Troll", target="Berra", dice=[40])
    assert "Again" in labels(attack.response)
    assert "Again" not in labels(server.newest_public())
