import pytest


@pytest.mark.parametrize(
    ("stats", "rounding", "largest"),
    [
        ("pow 13", "up", 5),
        ("pow 13", "down", 4),
        ("pow 15", "up", 5),
        ("pow 13, shaman", "down", 7),
        ("pow 14, lord", "up", 7),
    ],
)
def test_the_largest_spirit_spell(game, stats, rounding, largest):
    game.attempt(f"/table set setting:spirit_spell_rounding value:{rounding}")
    game.add("Yeva", stats)
    assert f"up to {largest} points" in game.refuses(f"/magic learn spell:heal points:{largest + 1}", user="Ana")
    assert game(f"/magic learn spell:Heal points:{largest}", user="Ana")["free_int"] == 10 - largest


def test_intervention_costs_a_pow_for_each_point_over(game):
    game.add("Yeva", "pow 12")
    assert game("/magic learn spell:heal points:6 intervention:true", user="Ana")["pow"] == 10


def test_a_cult_and_free_int_limit_what_is_learned(game):
    game.add("Yeva", "int 3, cult spells (heal)")
    assert "cult does not teach" in game.refuses("/magic learn spell:glamour", user="Ana")
    game("/magic learn spell:glamour points:2 from_shaman:true", user="Ana")
    assert "Free INT" in game.refuses("/magic learn spell:heal points:2", user="Ana")


def test_divine_magic_costs_pow(game):
    game.add("Yeva", "shield 1 (divine)")
    assert game("/magic learn spell:shield points:2", user="Ana").facts == {"points": 3, "pow": 8, "free_int": 10}
    assert "must keep 1" in game.refuses("/magic learn spell:shield points:8", user="Ana")


@pytest.mark.parametrize(("spell", "die"), [("spirit", 4), ("sorcery", 4), ("divine", 6), ("enikal", 8)])
def test_a_matrix_stores_two_dice_for_each_pow(game, spell, die):
    game.add("Maro")
    line = f"/magic enchant name:gem kind:matrix pow:2 spell:{spell}"
    assert "cannot show" in game.refuses(line, user="Ana", dice=f"storage={die + 1}")
    assert game(line, user="Ana", dice=f"storage={die},1,1,1").facts == {"cost": 2, "capacity": die + 3}
    assert game("/magic store points:7", user="Ana")["stored"] == 7
    assert "has 1 MP" in game.refuses("/magic store points:2", user="Ana")


def test_sharing_and_late_conditions_cost_pow(game):
    game.add("Maro")
    assert game("/magic enchant name:wraith trap kind:binding pow:2 conditions:both", user="Ana")["cost"] == 2
    assert game("/magic enchant name:ring kind:enchantment shared:true", user="Ana")["cost"] == 2
    assert game("/magic enchant name:Ring conditions:both", user="Ana")["cost"] == 1
    assert game.sheet("Maro")["pow"] == 5


def test_vis_raises_a_magical_skill_once_a_year(game):
    game.add("Maro", "fly 20% (sorcery), intensity 30, range 0, climb 30, vis 5")
    for skill in ("range", "climb"):
        assert "magical skill" in game.refuses(f"/magic vis use:raise skill:{skill}", user="Ana")
    game("/magic vis use:raise skill:fly", user="Ana")
    game("/magic vis use:raise skill:intensity", user="Ana")
    assert "once since" in game.refuses("/magic vis use:raise skill:fly", user="Ana")
    assert {"fly": 23, "intensity": 33, "vis": 3}.items() <= game.sheet("Maro").items()
    game("/downtime advance weeks:40")
    assert "26%" in game("/magic vis use:raise skill:fly", user="Ana").public


def test_a_shamans_vis(game):
    game.add("Yeva", "vis 2")
    assert "Only a shaman" in game.refuses("/magic vis use:ritual", user="Ana")
    game("/char set name:Yeva stats:shaman")
    game("/magic vis use:spirit plane", user="Ana")
    assert game("/magic vis use:ritual", user="Ana")["vis"] == 0
    assert game.sheet("Yeva")["pow"] == 15
    game("/downtime advance weeks:1")
    assert game.sheet("Yeva")["pow"] == 10
