import pytest


def test_picked_and_earned_checks_are_rolled_together(game):
    game.add("Berra", "int 14, scan 50, climb 50, plant lore 50, dr 1")
    game("/rq check skill:plant lore", user="Ana", dice="check=1")
    game("/downtime grant checks:3")
    dice = "check=47 check.2=46 check.3=51 increase=2 increase.3=6 pow=100"
    rolled = game("/downtime experience skills:Scan; climb, POW", user="Ana", dice=dice)
    assert rolled["gains"] == {"plant lore": 2, "scan": 0, "climb": 6, "pow": 0}
    assert {"climb": 56, "checks": [], "allotted_checks": 0}.items() <= game.sheet("Berra").items()
    assert game("/dr roll:check.2", user="Ana", dice="check.2=47")["gains"]["scan"] > 0


@pytest.mark.parametrize(("face", "skill"), [(95, 150), (96, 153)])
def test_a_master_gains_on_reaching_one_hundred(game, face, skill):
    game.add("Berra", "int 14, scan 150")
    game("/downtime grant skill:scan target:Berra")
    game("/downtime experience flat:true", user="Ana", dice=f"check={face}")
    assert game.sheet("Berra")["scan"] == skill


@pytest.mark.parametrize(
    ("picks", "reason"),
    [("scan, scan", "only one check"), ("plant lore", "only by a critical"), ("scan, climb, pow", "2 checks to pick")],
)
def test_picks_are_limited(game, picks, reason):
    game.add("Berra", "scan 50, climb 50, plant lore 50, allotted checks 2")
    assert reason in game.refuses(f"/downtime experience skills:{picks}", user="Ana")


@pytest.mark.parametrize(("face", "gained"), [(10, 3), (11, 2), (40, 2), (41, 1), (100, 1)])
def test_points_of_pow_gained(game, face, gained):
    game.add("Yeva", "pow 18")
    assert game("/downtime pow-gain by:Yeva", dice=f"check=35 gain={face}")["gained"] == gained
    assert game.sheet("Yeva")["pow"] == 18 + gained


def test_misses_are_remembered_until_a_success(game):
    game.add("Yeva", "pow 20")
    faces = (26, 46, 65, 100)
    assert [game("/downtime pow-gain by:Yeva", dice=f"check={face} gain=99")["chance"] for face in faces] == [
        25,
        45,
        65,
        20,
    ]


@pytest.mark.parametrize(("species", "chance"), [(0, 15), (28, 50)])
def test_pow_gain_from_the_setting_or_a_higher_species_figure(game, species, chance):
    game("/table set setting:pow_gain_from value:21")
    game.add("Yeva", f"pow 18, species pow {species}")
    assert game("/downtime pow-gain by:Yeva")["chance"] == chance


def test_a_players_pow_gain_uses_a_check(game):
    game.add("Yeva", "allotted checks 1")
    game("/downtime pow-gain", user="Ana")
    assert "no checks" in game.refuses("/downtime pow-gain", user="Ana")


def test_a_gms_own_call_needs_no_granted_check(game):
    game.add("Berra", "climb 40, plant lore 20")
    assert "no checks to pick" in game.refuses("/downtime experience skills:climb", user="Ana")
    rolled = game("/downtime experience skills:climb, plant lore flat:true by:Berra", dice="check=41 check.2=20")
    assert rolled["gains"] == {"climb": 3, "plant lore": 0}
