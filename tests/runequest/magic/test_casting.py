import pytest

SORCERER = "int 18, pow 18, damage boost 50% (sorcery), enhance siz 70% (sorcery), multispell 30, duration 10, range 5"


def cast(game, options, dice="check=30", user="Ana"):
    return game(f"/magic cast {options}", user=user, dice=dice)


@pytest.mark.parametrize(
    ("spell", "chance"),
    [("glamour 1 (spirit)", 60 + 6 - 6), ("glamour 1 (divine)", 100 - 6), ("glamour 45% (sorcery)", 45 - 6)],
)
def test_each_tradition_has_its_chance(game, spell, chance):
    game.add("Maro", f"int 14, pow 12, {spell}")
    assert cast(game, "spell:glamour", f"check={chance + 1}")["grade"] == "failure"
    assert cast(game, "spell:glamour", f"check={chance}")["grade"] == "success"


@pytest.mark.parametrize(("face", "spent"), [(44, 3), (45, 1), (100, 3)])
def test_a_failure_costs_one_point_and_a_fumble_all(game, face, spent):
    game.add("Maro", "glamour 3 (spirit)")
    assert cast(game, "spell:glamour", f"check={face}")["spent"] == spent
    assert game.sheet("Maro")["mp"] == 10 - spent


@pytest.mark.parametrize(
    ("fuel", "left"),
    [
        ("hp", {"mp": 2, "hp": 7, "chest": 4}),
        ("mp then hp", {"mp": 0, "hp": 9}),
        ("vis", {"mp": 2, "vis": 0}),
        ("matrix", {"mp": 1, "stored_mp": 0}),
    ],
)
def test_fuels(game, fuel, left):
    game.add("Maro", "glamour 3 (spirit), mp 2, vis 1, gem 5 (matrix, stored 2)")
    assert "has 2 MP" in game.refuses("/magic cast spell:glamour", user="Ana")
    cast(game, f"spell:glamour fuel:{fuel}")
    assert left.items() <= game.sheet("Maro").items()


def test_overcoming_uses_the_mp_held_before_paying_and_hides_an_npcs(game):
    game.add("Maro", "pow 14, befuddle 2 (spirit)")
    game.add("Broo", "pow 11", player=None)
    resisted = cast(game, "spell:befuddle target:Broo", "check=30 resist=66")
    assert resisted["outcome"] == "resisted"
    assert "65%" in resisted.private["GM"]
    assert "65%" not in resisted.seen_by("Ana")
    game("/undo")
    assert cast(game, "spell:befuddle target:Broo", "check=30 resist=65")["outcome"] == "cast"
    assert "Only a GM" in game.refuses("/magic cast spell:befuddle target:Broo willing:true", user="Ana")


def test_nothing_is_overcome_on_oneself_or_ones_own_spirits(game):
    game.add("Wisp")
    game.add("Maro", "fly 1 (spirit)")
    assert "resist" in cast(game, "spell:fly target:Wisp").rolls
    assert "resist" not in cast(game, "spell:fly target:Maro").rolls
    game("/magic bind target:Wisp tie:allied", user="Ana")
    assert "resist" not in cast(game, "spell:fly target:Wisp").rolls


def test_an_npcs_casting_shows_the_table_no_numbers(game):
    game.add("Broo", "pow 13, protection 4 (spirit)", player=None)
    told = cast(game, "spell:protection by:Broo", user="GM")
    assert not any(character.isdigit() for character in told.public)
    assert game.sheet("Broo")["head_armor"] == 4


@pytest.mark.parametrize(
    ("within", "beyond", "reason"),
    [
        ("spell:damage boost points:10", "spell:damage boost points:11", "allows 10 MP"),
        ("spell:damage boost points:8 duration:2", "spell:damage boost points:9 duration:2", "allows 10 MP"),
        ("spell:enhance siz duration:2", "spell:enhance siz duration:3", "Duration 10%"),
        ("spell:enhance siz range:1", "spell:enhance siz range:2", "Range 5%"),
    ],
)
def test_skills_limit_sorcery(game, within, beyond, reason):
    game.add("Maro", SORCERER)
    assert reason in game.refuses(f"/magic cast {beyond}", user="Ana")
    assert cast(game, within)["outcome"] == "cast"


def test_intensity_and_free_int_limit_sorcery_and_vis_adds_one(game):
    game.add("Maro", "int 5, pow 18, fly 90% (lunar), intensity 25, vis 1")
    assert "Free INT 4" in game.refuses("/magic cast spell:fly points:6", user="Ana")
    assert "Intensity 25%" in game.refuses("/magic cast spell:fly points:7 extra_int:true", user="Ana")
    assert "is enough" in game.refuses("/magic cast spell:fly points:5 extra_int:true", user="Ana")
    assert cast(game, "spell:fly points:6 extra_int:true")["spent"] == 6
    assert game.sheet("Maro")["vis"] == 0


def test_multispell_stays_below_free_int_unless_an_enchantment_helps(game):
    game.add("Berra", player="Bo")
    game.add("Maro", SORCERER.replace("int 18", "int 12"))
    assert "less than Free INT 10" in game.refuses("/magic multispell spells:damage boost 5, enhance siz 6", user="Ana")
    spells = "Damage Boost 5 (berra), enhance siz 6 (enchanted 1)"
    assert game(f"/magic multispell spells:{spells}", user="Ana", dice="check=30 check.2=30")["spent"] == 11
    assert game.sheet("Maro")["siz"] == 16
    assert "Damage Boost" in game("/char show name:Berra").private["GM"]


def test_the_multispell_skill_limits_several_targets(game):
    game.add("Berra", player="Bo")
    game.add("Maro", SORCERER)
    line = "/magic cast spell:enhance siz target:Maro, Berra points:"
    assert "Multispell 30% allows 6" in game.refuses(f"{line}7", user="Ana")
    assert len(game(f"{line}6", user="Ana")["spells"]) == 2
    game("/char set name:Maro stats:multispell 10, no mp")
    assert "less than Multispell 10%" in game.refuses(
        "/magic multispell spells:enhance siz 10, damage boost 1", user="Ana"
    )


def test_maintenance_is_limited_to_five_times_free_int(game):
    for name in "ABCD":
        game.add(name, player="Bo")
    game.add("Maro", "int 4, pow 30, enhance siz 90% (sorcery), vis 1")
    for name in "ABC":
        game(f"/magic maintain spell:enhance siz points:4 target:{name}", user="Ana", dice="check=30")
    assert "can maintain 15" in game.refuses("/magic maintain spell:enhance siz points:4 target:D", user="Ana")
    game("/magic maintain spell:enhance siz points:4 target:D exempt:true", user="Ana", dice="check=30")
    game("/magic maintain spell:enhance siz points:3", user="Ana", dice="check=30")
    assert game.sheet("Maro")["maintained"] == 15
    game("/magic end spell:enhance siz target:A", user="Ana")
    game("/char delete name:B")
    assert (game.sheet("A")["siz"], game.sheet("D")["siz"]) == (10, 14)


def test_divine_magic_is_used_up_and_comes_back_by_rank(game):
    game.add("Maro", "initiate, shield 2 (divine), oath 1 (divine, one-use)")
    assert cast(game, "spell:shield points:2", "check=95")["spent"] == 0
    cast(game, "spell:shield points:2")
    cast(game, "spell:oath")
    assert "0 points" in game.refuses("/magic cast spell:shield", user="Ana")
    assert "Sacred Time" in game.refuses("/magic pray", user="Ana")
    game("/char set name:Maro stats:priest")
    assert {"shield": 2, "oath": 0, "mp": 10}.items() <= game.sheet("Maro").items()
    cast(game, "spell:shield")
    assert game("/magic pray", user="Ana")["regained"] == ["shield"]


def test_a_fumbled_tap_is_explained_only_to_the_gm(game):
    game.add("Maro", "tap str 40% (sorcery)")
    game.add("Broo", "pow 3", player=None)
    spared = cast(game, "spell:tap str points:2 target:Broo", "check=100 resist=51")
    assert not spared["backlash"]
    struck = cast(game, "spell:tap str points:2 target:Broo", "check=100 resist=50")
    assert (game.sheet("Maro")["str"], game.sheet("Broo")["str"]) == (8, 10)
    assert all("turns on" in each.private["GM"] and "turns on" not in each.seen_by("Ana") for each in (spared, struck))
    assert game("/rule query:a fumbled tap").public == ""


def test_dr_and_undo_recast_from_the_start(game):
    game.add("Maro", "glamour 3 (spirit), dr 1")
    cast(game, "spell:glamour", "check=80")
    assert game("/dr", user="Ana", dice="check=20")["grade"] == "success"
    assert {"mp": 7, "app": 19}.items() <= game.sheet("Maro").items()
    game("/undo")
    assert {"mp": 9, "app": 10}.items() <= game.sheet("Maro").items()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("spell:glamor", "Did you mean glamour"),
        ("spell:glamour points:4", "3 points"),
        ("spell:glamour duration:1", "for sorcery"),
        ("spell:glamour location:head", "only for Heal"),
        ("spell:glamour willing:true", "Nobody would resist"),
        ("spell:glamour fuel:vis", "has 0"),
        ("spell:befuddle", "target:"),
        ("spell:shield fuel:hp", "no fuel"),
    ],
)
def test_refusals(game, options, reason):
    game.add("Maro", "glamour 3 (spirit), befuddle 2 (spirit), shield 1 (divine)")
    assert reason in game.refuses(f"/magic cast {options}", user="Ana")


def test_a_spell_can_be_named_with_its_points(game):
    game.add("Maro", "pow 12, glamour 3 (spirit)")
    assert cast(game, "spell:Glamour 2")["spent"] == 2
    assert "disagree" in game.refuses("/magic cast spell:glamour 2 points:3", user="Ana")
    assert "from 1 to" in game.refuses("/magic cast spell:glamour 0", user="Ana")
    assert game("/magic learn spell:Heal 4", user="Ana")["points"] == 4
