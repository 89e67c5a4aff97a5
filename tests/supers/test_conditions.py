import pytest


def afflict(table, name, condition, options=""):
    table(f"/fight condition name:{name} condition:{condition} {options}")


@pytest.mark.parametrize("condition", ["unconscious", "Dead", "out"])
def test_the_helpless_neither_act_nor_defend(cast, condition):
    table = cast(Vera="dexterity +, madness, will pool 2", Thug="infectious personality")
    afflict(table, "Vera", condition)
    for line in ("/supers check", "/supers attack Thug", "/supers contest Thug ability:strength", "/trait madness"):
        assert "/fight clear" in table.refuses(line, "Ana")
    assert table("/supers attack by:Thug target:Vera", dice="attack=5")["damage"] == 1
    assert table("/supers contest by:Thug target:Vera ability:dexterity")["winner"] == 1
    assert table("/power infect by:Thug target:Vera")["hours"] == 24


def test_someone_named_dead_does_not_heal(cast):
    table = cast(Thug="boxes 4")
    afflict(table, "Thug", "dead")
    answer = table("/supers rest by:Thug")
    assert (answer["boxes"], answer["dead"]) == (4, True)


def test_someone_out_can_still_go_back_to_normal_density(cast):
    table = cast(Vera="density, phase: massless, boxes 13")
    assert "is Out" in table.refuses("/power phase to:dense", "Ana")
    assert table("/power phase to:normal", "Ana")["phase"] == "normal"


@pytest.mark.parametrize(
    ("condition", "ability"), [("Shaken", "stability"), ("unhinged", "strength"), ("sleepless", "strength")]
)
def test_a_state_that_a_gm_names_works_until_a_rest(cast, condition, ability):
    table = cast(Vera="")
    afflict(table, "Vera", condition)
    assert table(f"/supers check ability:{ability}", "Ana", "check=5")["total"] == 4
    table("/supers rest", "Ana")
    assert table(f"/supers check ability:{ability}", "Ana", "check=5")["total"] == 5


@pytest.mark.parametrize(
    ("stats", "line", "dice", "fact", "without", "hindered"),
    [
        ("", "/supers check by:Ox", "check=6", "total", 6, 4),
        ("", "/supers attack by:Ox target:Thug unaware:true", "attack=6", "outcome", "hit", "missed"),
        ("", "/supers attack by:Thug target:Ox", "attack=5 defence=6", "outcome", "missed", "hit"),
        ("", "/supers contest by:Ox target:Thug ability:strength", "check=4 defence=3", "winner", 1, 2),
        ("", "/supers contest by:Thug target:Ox ability:strength", "check=3 defence=4", "winner", 2, 1),
        ("boxes 13", "/supers rest by:Ox", "recovery=10", "healed", 1, 0),
        ("", "/supers odds by:Ox tn:4", None, "chance", 1 / 2, 1 / 6),
    ],
)
def test_a_conditions_penalty_reaches_every_roll(cast, stats, line, dice, fact, without, hindered):
    table = cast(Ox=stats, Yak=stats, Thug="")
    afflict(table, "Ox", "dazzled", "penalty:2")
    assert table(line.replace("Ox", "Yak"), dice=dice)[fact] == pytest.approx(without)
    assert table(line, dice=dice)[fact] == pytest.approx(hindered)


@pytest.mark.parametrize(("down", "boxes"), [("", [1, 2]), ("Ox", [0, 3]), ("Thug 1", [1, 1])])
def test_a_repeated_target_takes_another_blow_and_the_downed_have_no_share(cast, down, boxes):
    table = cast(Ox="", Yak="", Thug="")
    table("/char copy name:Thug count:3")
    if down:
        afflict(table, down, "unconscious")
    table("/supers attack by:all Thug target:Ox, Yak, Yak unaware:true bonus:9")
    assert [table.sheet(name)["boxes"] for name in ("Ox", "Yak")] == boxes


def test_one_blast_hits_a_repeated_target_once(cast):
    table = cast(Ox="", Thug="")
    table("/supers attack by:Thug target:Ox, Ox tier:1 area:true unaware:true", dice="attack=5")
    assert table.sheet("Ox")["boxes"] == 1


def test_the_dead_take_no_cover(supers):
    supers("/char new Ox")
    supers("/fight condition name:Ox condition:dead")
    assert "dead" in supers.refuses("/supers cover by:Ox")
