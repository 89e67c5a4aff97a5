import pytest

from tablehand.rules.runequest.sheet import Sheet
from tablehand_grammar.stat_block import parse_items
from tests.support.runequest import SWORD, add, apply_items, stat_block

SNAKE = (
    "location tail (1-6, hp 1/3), location body (7-14, missile 7-18, 40%, trunk), "
    "location head (15-20, missile 19-20, hp 1/3, head)"
)


def built(text, sheet=None):
    sheet = sheet or Sheet(id="a", name="A")
    apply_items(sheet, parse_items(text))
    return sheet


@pytest.mark.parametrize(
    "text",
    [
        f"Strength 14; CON: 13\r\nsiz=12, enc 8, move 24, max mp 3, {SWORD}, shield 45% (ap 9/12), disarm, troll",
        "armor 4, head armour 6, arms padding, chest customizing: iron, skin 2, critical resistant",
        "left arm -4 (severed), chest hp 1 (impaled), hp -2, mp 3, long fatigue 2, short fatigue 1",
        "body: four-legged, hindquarters armor 3, left fore leg 1",
        f"{SNAKE}, body armor 2, body hp 1",
        "strategy 1 60%, strategy 2 5%, skill row 40%, scan 20, skill scam 5, trade 20% (language), checks (scan, pow)",
        "skill bow 50% (1d8+1, impale), sling 30% (1d4, crush, melee), pike 40% (2d6, impale, standoff, steel +3)",
        "left-handed, switched hands, maul 40% (2d8, crush, one handed), dirk 30% (1d4, impale, off-hand)",
    ],
)
def test_a_stat_block_reads_back_as_the_same_sheet(text):
    sheet = built(text)
    assert built("\n".join(stat_block(sheet, current=True))).model_dump() == sheet.model_dump()


def test_every_item_can_be_removed_as_an_edit_would():
    sheet = built(f"str 9, {SNAKE}, armor 2, tail armor 1, padding, customizing, {SWORD}, climb 20, break, troll")
    names = [item.name for item in parse_items("\n".join(stat_block(sheet, current=False)))]
    assert built(", ".join(f"no {name}" for name in names), sheet).model_dump() == built("").model_dump()


def test_armour_is_one_layer_with_padding_customizing_and_skin():
    sheet = built("armor 4, head armor 6, arms armor 0, padding, customizing: steel, skin 2")
    assert [sheet.armor_on(place) for place in ("head", "chest", "left arm")] == [13, 11, 3]


def test_a_weapon_changes_in_part_unless_its_damage_is_given():
    sheet = built("sword 70%, sword parry 55%", built("sword (ap 12, iron)", built(SWORD)))
    sword = sheet.weapons["sword"]
    assert (sword.attack, sword.parry, sword.ap, sword.rank, sword.metal_bonus) == (70, 55, 12, 2, 1)
    assert built("sword (1d6, impale)", sheet).all_skills == {"sword": 70}


def test_weapons_that_the_rules_name():
    weapons = built("arbalest (3d6+1, impale), naginata 40% (2d6+2)").weapons
    assert (weapons["arbalest"].attack, weapons["arbalest"].reach, weapons["naginata"].kind) == (25, "missile", "slash")


@pytest.mark.parametrize(
    ("stats", "words"),
    [
        ("dexx 12", "Did you mean dex"),
        ("str 12, strength 13", "twice"),
        ("haed armor 3", "Did you mean head"),
        ("axe 50% (1d8)", "slash, crush or impale"),
        ("axe 50% (1d8, slash, crush)", "Keep one"),
        ("axe 50% (1d8, slash, parry 40%)", "armour points"),
        ("axe 50% (1d8, slash, sharp)", "sharp"),
        ("naginata 50% (2d6, impale)", "does not impale"),
        ("location tail (1-19, hp 1/3)", "20 hits nothing"),
        ("location tail (1-20, hp 1/3), location fin (5, hp 1/3)", "tail and fin"),
        ("head 1, hp 12", "no wounds"),
        ("fatigue 3", "long fatigue"),
        ("parry 50%", "belongs to a weapon"),
        ("climb", "needs a percentage"),
        ("strategy 1 60", "“strategy 1” is a name"),
    ],
)
def test_refusals_name_the_cause(runequest, stats, words):
    add(runequest, "Harl")
    assert words in runequest.refuses(f'/char set name:Harl stats:"{stats}"')


def test_a_new_body_keeps_the_hit_points_lost():
    sheet = built("four-legged", built("left arm 1, left arm armor 3, head 2"))
    assert (sheet.hp, sheet.wounds, sheet.armor) == (6, {"head": 2}, {})


def test_the_card_shows_each_wound_and_a_copy_has_none(runequest):
    add(runequest, "Broo", "left arm -3 (severed)")
    assert "left arm −3/3 severed" in runequest("/char show name:Broo").private["GM"]
    runequest("/fight start")
    runequest("/fight join name:Broo count:2")
    assert [runequest.sheet(name)["hp"] for name in ("Broo", "Broo 1")] == [6, 12]


@pytest.mark.parametrize(("metal", "cost", "armor"), [("normal", 250, 5), ("iron", 1250, 6), ("steel", 2500, 8)])
def test_customizing(runequest, metal, cost, armor):
    add(runequest, "Harl", "armor 4")
    assert runequest(f"/rq customize by:Harl metal:{metal} enc:2.5 location:legs")["cost"] == cost
    sheet = runequest.sheet("Harl")
    assert (sheet["left_leg_armor"], sheet["head_armor"], sheet["enc"]) == (armor, 4, 6)


def test_a_weapons_details_may_be_spelt_out_or_turned_round():
    typed = built("sword 60% (1d8+1, slashing, 50% parry, 8 AP, strike rank 2)")
    assert typed.weapons == built(SWORD).weapons


def test_a_weapon_with_no_brackets_is_said_to_be_only_a_skill(runequest):
    assert "cannot attack or parry" in add(runequest, "Harl", "target shield 40%", "Ana").public
    assert "cannot attack or parry" not in add(runequest, "Bea", "climb 40%", "Ben").public
