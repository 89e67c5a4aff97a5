"""Mind control from start to finish, as it happens on Discord."""

from tests.support.server import answers, labels, words


async def test_a_defence_waits_across_a_restart_and_dr_supersedes_it(game):
    attack = await game.slash(game.ana, "mind control", target="Brick", control=5, task="open the gate", dice=[3, 4])
    assert not attack.ephemeral
    assert attack.response.content == game.ben.mention
    assert labels(attack.response)[:2] == ["Defend", "Take it"]

    await game.restart()
    meddling = await game.click(game.ana, attack.response, "Defend")
    assert meddling.ephemeral
    assert "Brick's player" in words(meddling.response)
    defence = await game.click(game.ben, attack.response, "Defend", dice=[4, 4])
    assert defence.response.embeds[0].title == "Mesmer takes hold of Brick"
    assert "Defend" not in labels(attack.response)

    reroll = await game.slash(game.ana, "dr", dice=[9, 9])
    assert "Mesmer fails to reach Brick" in words(reroll.response)
    for outdated in (attack.response, defence.response):
        assert outdated.content.startswith("Superseded by DR #")
        assert outdated.embeds[0].title.startswith("~~")
        assert labels(outdated) == []

    await game.slash(game.gm, "undo")
    assert reroll.response.content == "Undone by a GM"
    assert defence.response.content == ""
    assert defence.response.embeds[0].title == "Mesmer takes hold of Brick"


async def test_a_request_to_spend_dr_pings_the_owner_and_loses_its_buttons_once_answered(game):
    checked = await game.slash(game.ben, "tristat check", stat="mind", dice=[9, 9])
    asked = await game.click(game.ana, checked.response, "DR")
    assert asked.response.content == game.ben.mention
    await game.click(game.ben, asked.response, "Allow", dice=[1, 2])
    assert labels(asked.response) == []
    assert checked.response.content.startswith("Superseded")


async def test_results_are_coloured_by_outcome(game):
    won = await game.slash(game.ana, "tristat check", stat="mind", dice=[3, 4])
    lost = await game.slash(game.ana, "tristat check", stat="mind", dice=[9, 8])
    assert won.response.embeds[0].colour != lost.response.embeds[0].colour


async def test_a_gm_rates_a_task_by_button(game):
    asked = await game.slash(game.ana, "mind control", target="Guard", task="open the gate")
    assert asked.response.content == game.gm.mention
    rated = await game.click(game.gm, asked.response, "Control 3", dice=[3, 4, 10, 9])
    assert "Mesmer takes hold of Guard" in game.seen_by(game.ben)
    assert "Soul 17" in words(*answers(rated))
    assert "Soul 17" not in game.seen_by(game.ben)


async def test_what_a_gm_types_for_an_npc_is_behind_an_ephemeral_first_response(game):
    acted = await game.slash(game.gm, "mind control", by="Guard", target="Brick", control=2, dice=[1, 2])
    assert acted.response.ephemeral
    assert acted.followups == []
    assert "Defend" in labels(game.newest_public())
    assert game.newest_public().interaction_metadata is None
    assert "Mind 6" in words(acted.response)
    assert "Mind 6" not in game.seen_by(game.ben)
    changed = await game.slash(game.gm, "char set", name="Guard", stats="body 13")
    assert all(each.ephemeral for each in answers(changed))


async def test_the_options_form_survives_a_restart(game):
    attack = await game.slash(game.ana, "mind control", target="Brick", control=5, dice=[3, 4])
    form = await game.click(game.ben, attack.response, "Options")
    await game.restart()
    game.dice.faces.extend([4, 4])
    sent = await game.ben.submit_modal(form, {"bonus": "1"})
    assert "Brick resists Mesmer" in words(sent.response)


async def test_a_sheet_is_edited_in_a_form(game):
    form = await game.slash(game.ana, "char edit")
    box = form.modal["components"][0]["component"]
    assert "mind 10" in box["value"].lower()
    await game.ana.submit_modal(form, {box["custom_id"]: box["value"].lower().replace("mind 10", "mind 11")})
    assert "Mind **11**" in words(*answers(await game.slash(game.ana, "char show")))


async def test_no_two_forms_share_an_id_so_a_phone_offers_no_old_text(game):
    first, second = [(await game.slash(game.ana, "char edit")).modal["custom_id"] for _ in range(2)]
    assert first != second


async def test_a_mention_has_a_name_beside_it_even_after_a_restart(game):
    gwen = game.guild.add_member(game.env.create_user("*Gwen*"))
    added = await game.slash(game.gm, "table gm-add", user=gwen)
    assert rf"{game.gm.mention} (Gil) made {gwen.mention} (\*Gwen\*) a GM" in words(added.response)
    await game.restart()
    assert f"{game.gm.mention} (Gil)" in words(*answers(await game.slash(game.ana, "table settings")))


async def test_autocomplete_keeps_a_hidden_npc_from_players(game):
    async def offered(member):
        return [each["value"] for each in await member.autocomplete(game.channel, "mind control", "target", "")]

    assert await offered(game.ana) == ["Brick", "Mesmer", "party"]
    assert set(await offered(game.gm)) == {"Brick", "Mesmer", "Guard", "party"}
