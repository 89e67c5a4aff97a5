import pytest

from tests.support.runequest import add


def test_a_value_needs_no_table(bot):
    assert bot("/rq check value:50", dice="check=3")["grade"] == "critical"
    assert [bot("/rq resist active:15 passive:10", dice=f"check={n}")["success"] for n in (75, 76)] == [True, False]


def test_fatigue_takes_from_a_skill_and_adds_to_every_roll(runequest):
    add(runequest, "Mule", "climb 90%", "Ana", enc=24)
    grades = [runequest("/rq check climb", "Ana", f"check={face}")["grade"] for face in (78, 79, 97, 98)]
    assert grades == ["success", "failure", "failure", "fumble"]
    rolled = runequest("/rq check DEX×3", "Ana", "check=29")
    assert (rolled["chance"], rolled["grade"]) == (30, "failure")


@pytest.mark.parametrize(
    ("stats", "options", "chance"),
    [
        ("human lore 23, sartarite 24 (language), fast talk 54", "fast talk", 46),
        ("human lore 40, speak sartarite 24, fast talk 54", "fast talk", 48),
        ("human lore 40, troll lore 10, orate 54", "orate lore:troll lore", 20),
        ("speak trade 40, speak old 5, orate 54", "orate language:speak old", 10),
        ("fast talk 54", "fast talk", 54),
        ("leadership 70, orate 45, human lore 40", "leadership", 45),
        ("leadership 70, orate 65, human lore 30", "leadership strangers:true", 30),
        ("leadership 70, orate 65, speak trade 20", "leadership", 40),
        ("tactics 70, human lore 25, speak trade 5", "tactics", 50),
        ("tactics 70", "tactics strangers:true", 35),
        ("strategy 1 60%", "strategy 1", 60),
        ("strategy 1 60%", "strategy 2", 30),
        ("strategy 1 60%", "Strategy 3", 15),
        ("strategy 1 60%", "strategy 4", 0),
        ("strategy 1 60%, strategy 2 20%", "strategy 2", 30),
        ("dodge 40", "dodge", 34),
        ("track 70", "track attempt:3 bonus:5", 35),
    ],
)
def test_limits(runequest, stats, options, chance):
    add(runequest, "Harl", stats, "Ana")
    assert runequest(f"/rq check {options}", "Ana")["chance"] == chance


def test_trying_again_needs_an_idea(runequest):
    add(runequest, "Harl", "track 70", "Ana", int=13)
    assert runequest("/rq check track retry:true", "Ana", "idea=65")["chance"] == 50
    assert runequest("/rq check track retry:true", "Ana", "idea=66").rolls == {"idea": [66]}


def test_an_option_that_would_do_nothing_is_refused(runequest):
    add(runequest, "Harl", "track 70, human lore 20", "Ana")
    assert "Leave it out" in runequest.refuses("/rq check track strangers:true", "Ana")
    assert "Leave it out" in runequest.refuses("/rq check track lore:human lore", "Ana")


def test_a_critical_earns_one_check_for_each_skill(runequest):
    add(runequest, "Harl", "climb 50, track 50", "Ana")
    for skill, face in (("track", 4), ("climb", 3), ("climb", 1), ("dex", 1)):
        runequest(f"/rq check {skill}", "Ana", f"check={face}")
    assert runequest.sheet("Harl")["checks"] == ["climb"]


def test_the_table_sees_only_the_grade_of_an_npc(runequest):
    add(runequest, "Broo", "sneak 47")
    rolled = runequest("/rq check by:Broo skill:sneak", dice="check=33")
    assert rolled.public == "**Broo succeeds (sneak)**"
    assert "33 against 47%" in rolled.private["GM"]


@pytest.mark.parametrize(("typed", "chance"), [("Strength", 60), ("idea roll", 65), ("dexterity x 3", 30), ("45%", 45)])
def test_other_ways_to_name_a_roll(runequest, typed, chance):
    add(runequest, "Harl", "", "Ana", int=13)
    assert runequest(f"/rq check {typed}", "Ana")["chance"] == chance
