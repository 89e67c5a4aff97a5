import tomllib
from importlib.resources import files

import tablehand_data
from tablehand_cogs import catalogue


def test_every_rule_is_found_by_its_title_and_names_real_commands(runequest):
    for rule in tablehand_data.reference("runequest"):
        assert runequest(f'/rule query:"{rule["title"]}"')["title"] == rule["title"]
        assert set(rule.get("commands", ())) <= set(catalogue().listed)


def test_the_sample_party_can_fight_at_once(runequest):
    party = tomllib.loads(files(tablehand_data).joinpath("parties", "runequest.toml").read_text("utf-8"))
    for each in reversed(party["character"]):
        stats = each["stats"].replace("\n", ", ")
        runequest(f'/char new name:{each["name"]} stats:"{stats}"' + " player:Ana" * (not each["npc"]))
    assert runequest(party["first_contest"], "Ana", "attack=50 defence=90")["outcome"] == "hit"
