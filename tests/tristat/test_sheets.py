import pytest

from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.stat_block import LAYOUT
from tests.support.sheets import apply, written

EVERYTHING = (
    "body 6, mind 8, soul 9, acv 9, dcv 4, max hp 120, hp 70, energy 12, shock 30, armour 5, force field 10, "
    "mind control 9, mind shield 2, power usage 1, telepathy 4, telepathy scope (old french, belgian), exorcism 2, "
    "exorcisable 4, vulnerable to exorcism, summoning 3, summoning slots 7, summoning duration, "
    "summoning concentration 2, gadgets 3 (Grapple gun, smoke bombs), soul lost 2, tags: tall french, skill mend 3"
)


def new(table, stats):
    return table(f'/char new name:Vey player:Ana stats:"{stats}"')


def built(block):
    sheet = Sheet(id="1", name="Vey")
    apply(LAYOUT, sheet, block)
    return sheet


def test_derived_values_round_down(tristat):
    sheet = new(tristat, "Body 6, MIND: 8; soul=9")
    assert [sheet[name] for name in ("acv", "dcv", "hp", "energy", "shock")] == [7, 5, 75, 85, 15]


def test_an_override_holds_until_it_is_removed_and_wounds_outlast_both(tristat):
    new(tristat, "body 6, mind 8, soul 9, hp 100, acv 12, max hp 120")
    assert tristat.sheet("Vey")["dcv"] == 10
    changed = tristat('/char set stats:"no acv, no max hp"', user="Ana")
    assert (changed["acv"], changed["hp"]) == (7, 55)


def test_a_stat_block_rebuilds_the_sheet():
    sheet = built(EVERYTHING)
    assert built(written(LAYOUT, sheet, current=True)) == sheet
    rested = built(written(LAYOUT, sheet, current=False))
    assert (rested.hp, rested.check_value("soul")) == (120, 9)


def test_a_copy_is_neither_hurt_nor_drained(tristat):
    assert "Soul **7**/9" in new(tristat, EVERYTHING).public
    tristat("/char copy Vey as:Twin")
    assert (tristat.sheet("Twin")["soul"], tristat.sheet("Twin")["hp"]) == (9, 120)


def test_gadgets_cost_a_point_a_level_and_are_insured(tristat):
    assert "Gadgets 3 (3 CP, insured): Grapple gun, rope" in new(tristat, "gadgets 3 (Grapple gun, rope)").public
    raised = tristat('/char set stats:"gadgets 4"', user="Ana")
    assert (raised["gadget_cost"], raised["gadgets_carried"]) == (4, ["Grapple gun", "rope"])
    assert tristat('/char set stats:"no gadgets"', user="Ana")["gadgets_carried"] == []


@pytest.mark.parametrize(
    ("stats", "words"),
    [
        ("exorcisable 3", "2, 4 or 6"),
        ("exorcisable", "2, 4 or 6"),
        ("vulnerable to exorcism 7", "0 to 6"),
        ("telepaty 3", "Did you mean telepathy"),
        ("summoning concentration 4", "0 to 3"),
        ("body 100", "0 to 99"),
        ("body 1, hp 6", "max hp 6"),
    ],
)
def test_refusals(tristat, stats, words):
    assert words in tristat.refuses(f'/char new name:Vey stats:"{stats}"')


@pytest.mark.parametrize(
    ("book", "ours"),
    [
        ("Vulnerability (Exorcism), Exorcisable 2 BP", "vulnerable to exorcism, exorcisable 2"),
        ("Exorcisable (4 BP), Demon Summoning 2", "exorcisable 4, summoning 2"),
        ("Mind Control Level 3, Mind Shield lvl 2", "mind control 3, mind shield 2"),
        ("Telepathy 3 (Americans)", "telepathy 3, telepathy scope: americans"),
        ("body 9, Health Points 40, Shock Value 12, Defense Combat Value 5", "body 9, hp 40, shock 12, dcv 5"),
        ("sea level 2", "skill sea level 2"),
    ],
)
def test_the_books_own_words_are_read(book, ours):
    assert built(book) == built(ours)


def test_divine_relationship_is_dr(tristat):
    assert new(tristat, "Divine Relationship 2")["dr_left"] == 2


def test_four_attributes_drive_their_values_by_the_tables_settings(tristat):
    stats = (
        "body 6, mind 6, soul 6, Tough 2, attribute energy bonus 1, attack combat mastery 2, defence combat mastery 3"
    )
    made = tristat(f"/char new Ace stats:{stats}, hp 90")
    assert [made[name] for name in ("max_hp", "hp", "max_energy", "acv", "dcv")] == [100, 90, 80, 8, 7]
    tristat("/table set tough_health value:30")
    assert tristat("/char set Ace stats:tough += 1")["max_hp"] == 150
    assert tristat("/char set Ace stats:no tough")["max_hp"] == 60


def test_a_skill_with_an_attributes_name_stays_one_until_it_is_set_again(tristat):
    tristat("/char new Ace stats:body 6, soul 6, skill tough 2")
    assert "skill tough 2" in tristat("/char export Ace").outcome.private_files[0].content.decode()
    assert tristat("/char set Ace stats:mind 3")["max_hp"] == 60
    assert tristat("/char set Ace stats:tough 2")["max_hp"] == 100
    assert "Skills" not in tristat("/char show Ace").private["GM"]


def test_creatures_that_differ_in_attributes_are_different_kinds(tristat):
    tristat("/char new Seer stats:summoning 2")
    for kind, more in (("fox", "tracking 1"), ("dog", "tracking 2"), ("bat", "attribute flight 1")):
        tristat(f"/summon save by:Seer kind:{kind} stats:body 3, {more}")
    assert "3 creatures + 1 extra kind" in tristat("/summon call by:Seer creatures:fox, dog, bat").seen_by("GM")
