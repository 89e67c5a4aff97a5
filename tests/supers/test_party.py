import tomllib
from importlib.resources import files

import pytest

import tablehand_data
from tablehand.rules.supers.tables import PRINTED
from tablehand_cogs import catalogue

PARTY = tomllib.loads(files(tablehand_data).joinpath("parties", "supers.toml").read_text("utf-8"))["character"]
_NEEDS_FIRST = {
    "trait debt": "trait gain",
    "trait forget": "trait define",
    "power range": "power infect",
    "power free": "power infect",
}
COMMANDS = {name: each for name, each in catalogue().listed.items() if each.system == "supers"}


@pytest.fixture
def party(supers):
    for each in reversed(PARTY):
        stats = each["stats"].replace("\n", ", ")
        supers(f'/char new name:{each["name"]} stats:"{stats}"' + " player:GM" * (not each["npc"]))
    return supers


def test_the_sample_heroes_are_exactly_on_budget(party):
    for name in (each["name"] for each in PARTY if not each["npc"]):
        assert "exactly on budget" in party(f"/supers budget name:{name}").seen_by("GM")


@pytest.mark.parametrize("name", COMMANDS)
def test_each_example_works_with_the_sample_party(party, name):
    if name == "supers disengage":
        party("/supers attack by:Lookout target:Ballast weapon:punch", dice="attack=5")
        party("press Counter")
    for each in filter(None, (_NEEDS_FIRST.get(name), name)):
        assert party(f"/{each} {COMMANDS[each].example}").seen_by("GM")


def test_every_trait_and_rule_is_found_by_its_name(supers):
    for title in {*PRINTED, *(rule["title"].lower() for rule in tablehand_data.reference("supers"))}:
        assert supers(f'/rule query:"{title}"')["title"].lower() == title
