import pytest

import tablehand_data
from tablehand_cogs import SYSTEMS, catalogue
from tests.random_play.typist import quoted


@pytest.mark.parametrize("system", SYSTEMS)
def test_help_leads_from_nothing_to_a_first_contest_by_buttons_alone(bot, system):
    for step, button in enumerate([catalogue().systems[system].title, "Sample party", "Try it"], 1):
        guide = bot("/help")
        assert f"Step {step} of 3" in guide.private["GM"]
        assert len(guide.private["GM"]) < 1_000
        answer = bot(f"press {button}")
    assert answer.rolls
    assert answer.public


@pytest.mark.parametrize("player", ["GM", "Ana"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_first_contest_runs_as_typed(new_table, system, player):
    table, party = new_table(system), tablehand_data.party(system)
    table("press Sample party")
    if player != "GM":
        table(f"press Play {party['character'][0]['name']}", user=player)
    assert table(party["first_contest"], user=player).rolls


def test_a_sample_character_goes_to_the_first_who_asks(tristat):
    first, *others, foe = tristat("/table sample")["names"]
    assert f"Play {first}" in tristat("/help", user="Ana").buttons
    tristat(f"/char take name:{first}", user="Ana")
    assert tristat("/char show", user="Ana")["name"] == first
    assert "not free" in tristat.refuses(f"/char take name:{first}", user="Ben")
    assert "not free" in tristat.refuses(f"/char take name:{foe}", user="Ben")
    assert first not in tristat.suggestions("char take", "name", user="Ben")
    assert others[0] in tristat.suggestions("char take", "name", user="Ben")


def test_only_a_gm_adds_the_party_and_only_once(tristat):
    assert "Only a GM" in tristat.refuses("press Sample party", user="Ana")
    tristat("/table sample")
    assert "here already" in tristat.refuses("/table sample")
    tristat("/undo")
    assert tristat("/char list")["names"] == []


def test_every_command_and_group_has_help(bot):
    known = catalogue()
    everything = bot("/help all").private["GM"]
    for name in [*known.groups, *known.listed]:
        assert f"/{name.split()[0]}`" in everything
        assert f"/{name}" in bot(f"/help topic:{name}").private["GM"]


def test_help_with_a_word_offers_this_tables_commands_and_a_rule(tristat):
    attack = tristat("/help attack").private["GM"]
    assert "/tristat attack" in attack
    assert "/rq" not in attack
    assert "rq attack" not in tristat.suggestions("help", "topic", "attack")
    tristat("/help notation")
    assert tristat("press Rule: Roll notation")["title"] == "Roll notation"
    assert "Did you mean history?" in tristat.refuses("/help histroy")


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_command_one_paste_and_taps_lead_to_a_contest_with_ones_own_character(bot, system):
    bot("/play")
    bot(f"press {catalogue().systems[system].title}")
    bot("press Paste my character")
    assert bot(f"submit name:Alex stats:{quoted(tablehand_data.party(system)['character'][0]['stats'])}").public
    for label in ("Play", "Sample party"):
        bot(f"press {label}")
    answer = bot("press Act")
    while not answer.rolls:
        answer = bot(f"press {answer.buttons[0]}")
    assert "Alex" in answer.public


def test_play_shows_a_player_with_no_character_how_to_get_one(tristat):
    first = tristat("/table sample")["names"][0]
    assert {"Paste my character", f"Play {first}"} <= set(tristat("/play", "Ana").buttons)
    assert "/play" in tristat.refuses("/tristat check body", "Ana")
