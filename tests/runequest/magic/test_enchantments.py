import pytest


@pytest.fixture
def trio(game):
    game.add("Berra", "heal 2 (spirit), glamour 2 (spirit)", player="Bo")
    game.add("Cat", player="Cy")
    game.add("Maro", "pow 18, glamour 2 (spirit)")
    return game


def used_by(game, holder, options=""):
    if holder != "Maro":
        game(f"/magic give name:ring target:{holder} by:Maro")
    outcome = game(f"/magic use name:ring by:{holder} {options}")["outcome"]
    if holder != "Maro":
        game(f"/magic give name:ring target:Maro by:{holder}")
    return outcome


@pytest.mark.parametrize(("face", "pow_left", "made"), [(40, 8, True), (41, 10, False), (100, 8, False)])
def test_enchanting_takes_a_roll_and_only_a_plain_failure_keeps_the_pow(game, face, pow_left, made):
    game.add("Maro", "enchant 40")
    game("/magic enchant name:ring kind:enchantment pow:2", user="Ana", dice=f"check={face}")
    assert game.sheet("Maro")["pow"] == pow_left
    assert ("ring" in game("/char show name:Maro").seen_by("GM")) == made


def test_dr_and_undo_of_an_enchantment(game):
    game.add("Maro", "enchant 40, dr 1, mp 6")
    game("/magic enchant name:gem spell:divine", user="Ana", dice="check=90")
    assert game("/dr", user="Ana", dice="check=30 storage=6,5")["capacity"] == 11
    assert {"pow": 9, "mp": 6}.items() <= game.sheet("Maro").items()
    game("/undo")
    assert game.sheet("Maro")["pow"] == 10


def test_an_enchantment_serves_only_its_maker_and_their_familiar(trio):
    trio("/magic enchant name:ring kind:enchantment", user="Ana")
    trio("/magic bind target:Cat tie:familiar by:Maro")
    assert [used_by(trio, each) for each in ("Maro", "Cat", "Berra")] == ["used", "used", "wrong_user"]
    assert "shared:true" in trio.refuses("/magic enchant name:ring users:Berra", user="Ana")


def test_conditions_narrow_a_shared_item_and_outlast_an_edit(trio):
    trio("/magic enchant name:ring kind:enchantment shared:true", user="Ana")
    assert used_by(trio, "Cat") == "used"
    assert trio("/magic enchant name:ring users:Berra targets:Cat", user="Ana")["cost"] == 1
    trio('/char set name:Maro stats:"ring 1 (enchantment, shared, both conditions)"')
    trio.restart()
    assert [used_by(trio, each, "target:Cat") for each in ("Berra", "Cat")] == ["used", "wrong_user"]
    assert used_by(trio, "Berra") == "wrong_target"


@pytest.mark.parametrize(
    ("conditions", "serves"),
    [("", True), ("users:Berra", True), ("users:Cat", False), ("targets:Berra", True), ("targets:Cat", False)],
)
def test_a_matrix_powers_anyones_spells_within_its_conditions(trio, conditions, serves):
    trio(f"/magic enchant name:gem spell:spirit {conditions}", user="Ana", dice="storage=4,4")
    trio("/magic store points:5", user="Ana")
    trio("/magic give name:gem target:Berra", user="Ana")
    line = "/magic cast spell:glamour fuel:matrix"
    if serves:
        trio(line, user="Bo", dice="check=20")
    else:
        assert "no MP stored" in trio.refuses(line, user="Bo")
    assert {"stored_mp": 3 if serves else 5, "mp": 10}.items() <= trio.sheet("Berra").items()


@pytest.mark.parametrize(("controls", "outcomes"), [(False, ["released", "empty"]), (True, ["used", "used"])])
def test_a_new_user_frees_a_bound_being_unless_they_control_it(trio, controls, outcomes):
    trio.add("Ghost", player=None)
    trio("/magic enchant name:ring kind:binding shared:true", user="Ana")
    trio("/magic bind target:Ghost tie:bound item:ring by:Maro")
    assert used_by(trio, "Maro") == "used"
    if controls:
        trio("/char set name:Berra stats:control ghost (spirit)")
        trio("/magic cast spell:control ghost target:Ghost", user="Bo", dice="check=20 resist=5")
    assert [used_by(trio, "Berra") for _ in outcomes] == outcomes


def test_what_cannot_be_given(trio):
    trio.add("Broo", player=None)
    trio("/char reveal name:Broo")
    for name in ("Maro", "Berra"):
        trio(f"/char set name:{name} stats:ring 1 (enchantment)")
    assert "GM" in trio.refuses("/magic give name:ring target:Broo", user="Ana")
    assert "already" in trio.refuses("/magic give name:ring target:Berra", user="Ana")
