import pytest


@pytest.mark.parametrize(
    ("boxes", "penalty", "out"),
    [
        (0, 0, False),
        (3, 0, False),
        (4, -1, False),
        (6, -1, False),
        (7, -2, False),
        (10, -3, False),
        (12, -3, False),
        (13, -3, True),
    ],
)
def test_the_deepest_box_sets_the_level(cast, boxes, penalty, out):
    sheet = cast(Vera=f"boxes {boxes}").sheet("Vera")
    assert (sheet["penalty"], sheet["out"]) == (penalty, out)


@pytest.mark.parametrize(
    ("before", "tier", "boxes", "injuries"),
    [(0, 3, 6, 0), (1, 3, 7, 1), (0, 4, 10, 2), (0, 5, 14, 3), (10, 5, 15, 0), (13, 5, 13, 1)],
)
def test_each_level_jumped_and_each_hit_while_out_is_an_injury(cast, before, tier, boxes, injuries):
    answer = cast(Vera=f"boxes {before}")(f"/supers damage target:Vera tier:{tier}")
    assert (answer["boxes"], answer["injuries"]) == (boxes, injuries)


def test_the_track_is_drawn(cast):
    assert "■■■ ■■■ □□□ □□□ □□□ **−1**" in cast(Vera="")("/supers damage target:Vera tier:3").public


@pytest.mark.parametrize(
    ("stats", "dead"),
    [
        ("boxes 13, injuries 2", False),
        ("boxes 13, injuries 3", True),
        ("boxes 12, injuries 4", True),
        ("boxes 11, injuries 4", False),
    ],
)
def test_four_flaws_while_out_is_death_in_either_order(cast, stats, dead):
    assert cast(Thug=stats)("/supers damage target:Thug tier:1")["dead"] == dead


def test_a_harmless_hit_on_someone_out_is_no_injury(cast):
    assert cast(Thug="boxes 13, stamina +")("/supers damage target:Thug tier:2")["injuries"] == 0


def test_the_fallen_cannot_act_and_the_dead_do_not_heal(cast):
    table = cast(Vera="boxes 13", Thug="boxes 13, injuries 4")
    assert "is Out" in table.refuses("/supers check", "Ana")
    assert "is Out" in table.refuses("/supers attack target:Thug", "Ana")
    assert table("/supers rest by:Thug", dice="recovery=10")["boxes"] == 13


def test_a_player_can_damage_only_their_own(cast):
    assert "Only" in cast(Vera="", Bolt="").refuses("/supers damage target:Bolt tier:1", "Ana")


def test_a_gm_names_and_removes_flaws_and_one_named_for_a_trait_works_as_it(cast):
    table = cast(Vera="injuries 2")
    assert table("/supers injury target:Vera name:One-Arm")["injuries"] == 2
    assert table("/supers check traits:one arm", "Ana", "check=6")["total"] == 2
    assert table("/supers injury target:Vera remove:one arm")["injuries"] == 1
    table.refuses("/supers check traits:one arm", "Ana")


@pytest.mark.parametrize(
    ("stats", "face", "boxes"),
    [
        ("boxes 12", 1, 10),
        ("boxes 1", 1, 0),
        ("boxes 12, fast healer", 1, 7),
        ("boxes 13, stamina 2", 6, 13),
        ("boxes 13, stamina 2", 7, 12),
        ("boxes 15, stamina +", 1, 14),
        ("boxes 15, stamina -", 10, 15),
        ("boxes 15, fast healer", 8, 15),
        ("boxes 15, fast healer", 9, 11),
    ],
)
def test_a_night_heals_two_boxes_or_one_on_a_roll_while_out(cast, stats, face, boxes):
    assert cast(Vera=stats)("/supers rest", "Ana", f"recovery={face}")["boxes"] == boxes


@pytest.mark.parametrize(("face", "boxes"), [(6, 14), (7, 13)])
def test_a_carers_medicine_replaces_the_recovery_roll(cast, face, boxes):
    table = cast(Vera="boxes 14", Bolt="intelligence 1, knowledge [medicine] 1, professional")
    table("/supers rest everyone:true carer:Bolt traits:professional", dice=f"recovery=1,{face}")
    assert table.sheet("Vera")["boxes"] == boxes


def test_a_patient_cannot_spend_a_carers_reserves(cast):
    table = cast(Vera="boxes 14", Bolt="will pool 2")
    assert "Only their player" in table.refuses("/supers rest carer:Bolt reserve:1", "Ana")


def test_only_a_gm_rests_the_party(cast):
    table = cast(Vera="boxes 4", Bolt="boxes 2", Thug="boxes 4")
    table.refuses("/supers rest everyone:true", "Ana")
    table("/supers rest everyone:true")
    assert [table.sheet(name)["boxes"] for name in ("Vera", "Bolt", "Thug")] == [2, 0, 4]


def test_dr_rerolls_a_recovery(cast):
    table = cast(Vera="boxes 13, dr 1")
    table("/supers rest", "Ana", "recovery=2")
    assert not table("/dr", "Ana", "recovery=9")["out"]


def test_a_gm_with_no_character_rests_the_party(cast):
    table = cast(Vera="boxes 3", Bolt="boxes 5", Thug="boxes 3")
    table("/supers rest")
    assert [table.sheet(name)["boxes"] for name in ("Vera", "Bolt", "Thug")] == [1, 3, 3]
