import pytest


def ambush(table, options, face=6):
    return table(f"/supers attack by:Ox target:Thug unaware:true {options}", dice=f"attack={face}")


@pytest.mark.parametrize(
    ("weapons", "damage"),
    [
        ("punch, kick, baseball, rock", 1),
        ("baseball bat, knife, sword, club", 3),
        ("pistol, rifle, shotgun, chainsaw", 6),
        ("car, grenade", 10),
        ("train, dynamite, falling house", 14),
    ],
)
def test_each_example_weapon_does_its_tiers_damage(cast, weapons, damage):
    table = cast(Ox="", Thug="")
    for weapon in weapons.split(", "):
        assert ambush(table, f"weapon:{weapon}")["damage"] == damage


@pytest.mark.parametrize(
    ("options", "tier"),
    [
        ("weapon:punch", 3),
        ("weapon:baseball bat", 4),
        ("weapon:rock", 3),
        ("weapon:pistol", 3),
        ("weapon:chainsaw", 3),
        ("tier:2 ranged:true", 2),
        ("tier:2 ranged:true muscle:true", 4),
        ("tier:4", 5),
    ],
)
def test_strength_plus_adds_two_tiers_to_what_muscle_drives(cast, options, tier):
    assert ambush(cast(Ox="strength +", Thug=""), options)["tier"] == tier


def test_shifts_are_added_up_before_the_tier_is_clamped(cast):
    assert ambush(cast(Ox="strength +", Thug="stamina +"), "tier:5")["tier"] == 5


def test_stamina_plus_ignores_gunfire_with_a_little_effort(cast):
    table = cast(Ox="", Thug="stamina +")
    line = "/supers attack by:Ox target:Thug weapon:pistol"
    assert table(line, dice="attack=5 defence=4")["damage"] == 1
    assert table(line, dice="attack=5 defence=5")["damage"] == 0


@pytest.mark.parametrize(
    ("options", "tier"),
    [
        ("weapon:pistol", 1),
        ("weapon:train", 5),
        ("tier:3", 1),
        ("tier:3 armor:false", 3),
        ("weapon:train armor:true", 3),
    ],
)
def test_a_kevlar_vest_stops_a_pistol_and_not_a_train(cast, options, tier):
    assert cast(Cop="armor 2 (bullets)")(f"/supers damage target:Cop {options}")["tier"] == tier


@pytest.mark.parametrize(
    ("options", "tn", "tier"),
    [
        ("", 5, 3),
        ("aim:weak", 7, 4),
        ("aim:tiny", 9, 4),
        ("touch:true", 3, 0),
        ("aim:tiny touch:true", 7, 0),
        ("effect:shoot the gun away", 7, 0),
    ],
)
def test_called_shots_and_touches_move_the_tn(cast, options, tn, tier):
    table = cast(Ox="guns 3", Thug="")
    assert ambush(table, f"weapon:pistol {options}", tn - 1)["outcome"] == "missed"
    answer = ambush(table, f"weapon:pistol {options}", tn)
    assert (answer["outcome"], answer["tn"], answer["tier"]) == ("hit", tn, tier)


def test_a_plus_counts_three_in_an_attack(cast):
    table = cast(Ox="dexterity +", Thug="")
    assert [ambush(table, "", face)["outcome"] for face in (1, 2)] == ["missed", "hit"]


@pytest.mark.parametrize(("defence", "tier"), [(4, 3), (5, 2), (6, 2), (7, 1), (8, 1), (9, 0)])
def test_a_dodge_removes_a_tier_and_one_more_for_each_two_points(cast, defence, tier):
    table = cast(Vera="athletics 3", Thug="")
    table("/supers attack by:Thug target:Vera weapon:pistol", dice="attack=5")
    answer = table("press Dodge", "Ana", f"defence={defence}")
    assert (answer["tier"], answer["outcome"]) == (tier, "hit" if tier else "missed")


def test_a_table_can_let_a_defence_remove_everything(cast):
    table = cast(Ox="", Thug="")
    table("/table set setting:defence_removes value:all")
    assert table("/supers attack by:Ox target:Thug tier:5", dice="attack=5 defence=5")["outcome"] == "missed"


@pytest.mark.parametrize(
    ("options", "damage"), [("weapon:rifle", 0), ("weapon:rifle unaware:true", 6), ("weapon:grenade", 10)]
)
def test_dexterity_plus_dodges_all_but_snipers_and_areas(cast, options, damage):
    table = cast(Ox="", Thug="dexterity +")
    assert table(f"/supers attack by:Ox target:Thug {options}", dice="attack=6 defence=2")["damage"] == damage


@pytest.mark.parametrize(
    ("options", "buttons"),
    [
        ("weapon:knife", ["Dodge", "Counter", "Take it"]),
        ("weapon:pistol", ["Dodge", "Take it"]),
        ("weapon:pistol cover:true", ["Stay in cover", "Dodge"]),
    ],
)
def test_the_defender_is_offered_what_the_rules_allow(cast, options, buttons):
    answer = cast(Vera="", Thug="")(f"/supers attack by:Thug target:Vera {options}", dice="attack=5")
    assert [label for label in answer.buttons if label not in ("Options", "Again")] == buttons


@pytest.mark.parametrize(
    ("attack", "choice", "outcome", "tn"),
    [(6, "Stay in cover", "missed", 7), (7, "Stay in cover", "hit", 7), (6, "Dodge", "hit", 5)],
)
def test_cover_raises_the_tn_unless_the_target_dodges(cast, attack, choice, outcome, tn):
    table = cast(Vera="", Thug="guns 1")
    table("/supers cover", "Ana")
    table("/supers attack by:Thug target:Vera weapon:pistol", dice=f"attack={attack}")
    answer = table(f"press {choice}", "Ana", "defence=1")
    assert (answer["outcome"], answer["tn"]) == (outcome, tn)


def test_an_npc_stays_in_cover_which_is_no_use_in_melee(cast):
    table = cast(Vera="", Thug="in cover")
    assert table("/supers attack target:Thug weapon:pistol", "Ana", "attack=6").rolls == {"attack": [6]}
    assert table("/supers attack target:Thug weapon:knife", "Ana", "attack=6 defence=1")["outcome"] == "hit"


@pytest.mark.parametrize(("counter", "taken", "dealt"), [(4, 3, 0), (5, 1, 0), (6, 1, 3), (7, 0, 3)])
def test_a_counter_defends_lands_if_it_wins_and_engages(cast, counter, taken, dealt):
    table = cast(Vera="fencing 2, sword (fencing), pistol", Thug="")
    table("/fight start name:Vera, Thug")
    table("/supers attack by:Thug target:Vera weapon:knife", dice="attack=5")
    table("press Counter", "Ana", f"defence={counter}")
    assert (table.sheet("Vera")["boxes"], table.sheet("Thug")["boxes"]) == (taken, dealt)
    assert "Engaged: Vera and Thug" in table("/fight show", "Ana").public


def test_a_counter_must_reach_five_to_land(cast):
    table = cast(Vera="", Thug="")
    table("/supers attack by:Thug target:Vera touch:true", dice="attack=3")
    answer = table("press Counter", "Ana", "defence=4")
    assert (answer["outcome"], answer["countered"]) == ("missed", False)


@pytest.mark.parametrize(
    "lines",
    [
        ["/supers attack by:Thug target:Vera", "/defend"],
        ["/supers attack by:Vera target:Ox"],
        ["/supers health target:Thug out:true"],
    ],
)
def test_an_engagement_ends_with_a_dodge_another_foe_or_a_knockout(cast, lines):
    table = cast(Vera="", Thug="", Ox="")
    table("/fight start name:Vera, Thug, Ox")
    for line in ["/supers attack by:Thug target:Vera", "/defend choice:counter", *lines]:
        table(line, dice="attack=5 defence=1")
    assert "Engaged" not in table("/fight show").public


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("choice:take it reserve:1", "no roll"),
        ("with:knife", "for a counter"),
        ("choice:counter with:pistol", "is ranged"),
        ("reserve:3", "2 points"),
    ],
)
def test_a_defence_that_cannot_be_meant_is_refused(cast, options, words):
    table = cast(Vera="will pool 2", Thug="")
    table("/supers attack by:Thug target:Vera", dice="attack=5")
    assert words in table.refuses(f"/defend {options}", "Ana")


def test_one_who_goes_out_while_an_attack_waits_cannot_dodge_it(cast):
    table = cast(Vera="", Thug="")
    table("/supers attack by:Thug target:Vera", dice="attack=5")
    table("/supers health target:Vera out:true")
    assert table("press Dodge", "Ana", "defence=6")["injuries"] == 1


def test_only_an_area_attack_takes_several_targets(cast):
    table = cast(Vera="", Ox="", Thug="")
    assert "area" in table.refuses("/supers attack target:Ox, Thug weapon:pistol", "Ana")
    answer = table("/supers attack target:Ox, Thug weapon:grenade", "Ana", "attack=5 defence=1 defence.2=5")
    assert [each["damage"] for each in answer["targets"].values()] == [10, 6]


def test_a_group_shares_out_its_targets_passes_over_the_fallen_and_goes_again(cast):
    table = cast(Vera="in cover", Bolt="", Thug="pistol")
    table("/char copy name:Thug count:3")
    table("/supers health target:Thug 2 out:true")
    answer = table("/supers attack by:all Thug target:Vera, Bolt", dice="attack=5 attack.2=5")
    assert list(answer["targets"]) == ["Thug 1", "Thug 3"]
    assert answer.buttons.count("Dodge") == answer.buttons.count("Options") == 1
    assert table("press Take it", "Bo")["damage"] == 6
    assert table("press Again", dice="attack=1 attack.2=1")["outcome"] == "missed"


def test_again_spends_no_more_reserves(cast):
    table = cast(Vera="will pool 3, guns 1", Thug="")
    table("/supers attack target:Thug weapon:pistol aim:weak reserve:2", "Ana", "attack=1,1,1")
    answer = table("press Again", "Ana", "attack=7 defence=1")
    assert (answer["tier"], table.sheet("Vera")["will_pool"]) == (4, 1)


def test_dr_and_undo_rework_a_whole_exchange(cast):
    table = cast(Vera="dr 1, will pool 2, brawl 1", Thug="")
    before = table.sheet("Vera") | {"dr_left": 0}, table.sheet("Thug")
    table("/supers attack by:Thug target:Vera weapon:sword", dice="attack=5")
    table("/defend choice:counter reserve:1", "Ana", "defence=1,2")
    assert table("/dr", "Ana", "defence=8,2")["countered"]
    vera = table.sheet("Vera")
    assert (vera["boxes"], vera["will_pool"], table.sheet("Thug")["boxes"]) == (0, 1, 1)
    table("/undo")
    assert table.sheet("Vera")["boxes"] == 3
    table("/undo")
    assert (table.sheet("Vera") | {"dr_left": 0}, table.sheet("Thug")) == before


def test_a_fight_is_ordered_by_dexterity_with_a_plus_first(cast):
    table = cast(Ox="dexterity 9", Thug="dexterity +", Vera="")
    assert table("/fight start name:Vera, Ox, Thug")["order"] == ["Thug", "Ox", "Vera"]


def test_tiers_are_offered_by_example(supers):
    assert supers.suggestions("supers attack", "tier", "gren") == ["4"]
    assert supers.suggestions("supers attack", "weapon", "chain") == ["chainsaw"]


@pytest.fixture
def engaged(cast):
    table = cast(Vera="dr 1", Thug="", Ox="")
    table("/fight start name:Vera, Thug, Ox")
    table("/supers attack by:Thug target:Vera", dice="attack=5")
    table("press Counter", "Ana", "defence=1")
    return table


def test_a_player_who_countered_can_attack_only_that_foe(engaged):
    assert "countered Thug" in engaged.refuses("/supers attack target:Ox", "Ana")
    engaged("/supers attack target:Thug", "Ana", "attack=1")
    assert "Engaged" in engaged("/fight show").public


@pytest.mark.parametrize(
    "line", ["/supers disengage Vera", "/supers disengage Thug", "/fight leave Thug", "/fight end", "/supers rest"]
)
def test_a_gm_frees_a_player_to_attack_another(engaged, line):
    engaged(line)
    assert "breaks off" not in engaged("/supers attack target:Ox", "Ana").public


def test_only_a_gm_disengages_and_only_the_engaged(engaged):
    assert "Only a GM" in engaged.refuses("/supers disengage Vera", "Ana")
    assert "not engaged" in engaged.refuses("/supers disengage Ox")


def test_dr_keeps_a_gms_leave_to_break_off(engaged):
    engaged("/supers attack by:Vera target:Ox", dice="attack=1")
    assert engaged("/dr", "Ana", "attack=6 defence=1")["damage"] == 1


@pytest.mark.parametrize(("weapon", "boxes"), [("punch", 3), ("pistol", 0)])
def test_an_npc_that_prefers_to_counter_does_so_in_melee(cast, weapon, boxes):
    table = cast(Vera="", Thug="prefers counter, knife")
    table(f"/supers attack target:Thug weapon:{weapon}", "Ana", "attack=5 defence=6")
    assert table.sheet("Vera")["boxes"] == boxes


@pytest.mark.parametrize(
    ("options", "tier", "tn", "words"),
    [
        ("", 3, 5, "Firearms 2"),
        ("skill:Brawl", 1, 5, "Punch"),
        ("skill:fencing", 2, 5, "Sword"),
        ("ranged:false", 2, 5, "Sword"),
        ("touch:true", 0, 3, "Brawl 1"),
        ("weapon:Handgun aim:head", 4, 7, "Handgun at a weak spot"),
        ("weapon:bat aim:eye", 3, 9, "Bat at a tiny spot"),
        ("weapon:speeding car", 4, 5, "Speeding car"),
        ("weapon:eye beam tier:4", 4, 5, "Eye beam"),
        ("weapon:cattle prod touch:true aim:eye", 0, 7, "touches"),
    ],
)
def test_an_attack_is_read_as_it_was_meant(cast, options, tier, tn, words):
    table = cast(Vera="dexterity 3, firearms 2, brawl 1, fencing 1, pistol, sword (fencing)", Thug="")
    answer = table(f"/supers attack target:Thug unaware:true {options}", "Ana", "attack=6")
    assert (answer["tier"], answer["tn"]) == (tier, tn)
    assert words in answer.public


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("weapon:laser", "tier:"),
        ("weapon:pistl tier:3", "Did you mean pistol"),
        ("ability:Strength+", "ability:strength"),
        ("ability:Dexterity + athletics", "apart"),
    ],
)
def test_an_unclear_attack_is_refused_with_the_cure(cast, options, words):
    assert words in cast(Vera="", Thug="").refuses(f"/supers attack target:Thug {options}", "Ana")


@pytest.mark.parametrize(("weapon", "offered"), [("pistol", True), ("grenade", False), ("pistol area:true", False)])
def test_a_held_object_cannot_block_an_area_attack(cast, weapon, offered):
    table = cast(Vera="telekinesis, holding (a coin)", Thug="")
    assert ("Block" in table(f"/supers attack by:Thug target:Vera weapon:{weapon}", dice="attack=5").buttons) == offered


@pytest.mark.parametrize(
    ("armor", "options", "tier"),
    [
        ("kevlar vest", "aim:body", 1),
        ("kevlar vest", "aim:head", 4),
        ("kevlar vest", "aim:eye", 4),
        ("kevlar vest", "aim:weak armor:true", 2),
        ("armor 2 (ballistic)", "aim:head", 2),
    ],
)
def test_a_vest_covers_no_weak_spot(cast, armor, options, tier):
    shot = f"/supers attack by:Thug target:Vera weapon:pistol unaware:true bonus:5 {options}"
    assert cast(Vera=armor, Thug="")(shot, dice="attack=6")["tier"] == tier
