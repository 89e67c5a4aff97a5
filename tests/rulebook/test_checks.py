import pytest

from tests.support.rulebooks import load, loading


@pytest.mark.parametrize(
    ("faces", "band", "also", "vigour"),
    [
        ("5,6,2", "Flair", [], 8),
        ("5,4,2", "Done", [], 8),
        ("4,4,1", "Slip", [], 6),
        ("5,1,1", "Done", ["Stumble"], 7),
        ("4,1,1", "Slip", ["Stumble"], 5),
    ],
)
def test_the_first_band_that_holds_applies_and_so_does_every_also(duels, faces, band, also, vigour):
    answer = duels("/check feat with:edge", "Ana", f"pool={faces}")
    assert (answer["band"], answer["also"], duels.sheet("Ines")["vigour"]) == (band, also, vigour)


@pytest.mark.parametrize(
    "options",
    [
        "with:art=edge, bonus=1, rash",
        "with:ART: Edge; Bonus +1; RASH",
        'with:"rash, edge bonus=1"',
        "with:art=3, bonus=2",
        "stat:edge bonus:3 penalty:1",
    ],
)
def test_inputs_as_people_type_them(duels, options):
    assert len(duels(f"/check feat {options}", "Ana").rolls["pool"]) == 5


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("", "with:art=edge"),
        ("with:egde", "Did you mean edge?"),
        ("with:edge, bonsu=1", "Did you mean bonus?"),
        ("with:edge, guile", "given twice"),
        ("with:edge, 2", "Say what 2 is"),
        ("with:edge, bonus=1d6", "whole number"),
        ("with:edge, rash=maybe", "takes no value"),
        ("with:edge, bonus=-4", "cannot be negative"),
        ("with:edge target:Bo", "nothing to a target"),
    ],
)
def test_an_input_in_doubt_is_refused(duels, options, why):
    assert why in duels.refuses(f"/check feat {options}", "Ana")


def test_a_bare_value_goes_to_the_only_input_that_needs_it(custom):
    load(custom, 'checks.zap = { by = "anyone", with = { power = "dice", bonus = 0 }, roll.harm = "power + bonus" }')
    assert custom("/check zap with:2d4", dice="harm=1,2")["harm"] == 3
    assert custom("/check zap with:7")["harm"] == 7
    assert custom("/check zap with:2d4, bonus=1", dice="harm=1,2")["harm"] == 4
    assert "Say what 7 is" in custom.refuses("/check zap with:7, 1")


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("7 / 2", 3),
        ("ceil(7 / 2)", 4),
        ("-7 // 2", -4),
        ("1 + (2 < 3) + (2 >= 3)", 2),
        ("not 0 and (0 or 5)", 1),
        ("if(@edge = 3, min(9, @ward), 0)", 2),
        ("abs(@guile - @max_vigour)", 7),
        ("highest(pool) * 10 + lowest(pool)", 62),
        ("count(pool, <=2) + pool", 13),
        ("highest(none) + lowest(none) + count(none, >0)", 0),
        ("if(0, 1 / 0, 4)", 4),
    ],
)
def test_formulas(duels, duels_text, formula, value):
    load(duels, f'{duels_text}\n[checks.sum]\nlet.value = "{formula}"\nroll.pool = "3d6"\nroll.none = "(0)d6"')
    assert duels("/check sum", "Ana", "pool=2,6,4")["value"] == value


def test_formulas_read_the_sheet_as_it_was_and_effects_stop_at_bounds(duels, duels_text):
    swap = '["@vigour = @charm", "@charm = @vigour"]'
    load(duels, f"{duels_text}\n[checks.swap]\ndo = {swap}")
    duels("/counter set charm value:1", "Ana")
    duels("/check swap", "Ana")
    assert {"vigour": 1, "charm": 2}.items() <= duels.sheet("Ines").items()


def test_a_counter_at_its_bound_sets_off_its_rule_however_it_got_there(duels):
    assert "They fall." not in duels("/counter change vigour amount:-7", "Ana").public
    assert "They fall." in duels("/counter change vigour amount:-1", "Ana").public
    assert "fallen" in duels.refuses("/check feat with:edge", "Ana")
    duels("/undo")
    assert duels("/check feat with:edge", "Ana", "pool=5,5,5")["band"] == "Flair"


def test_one_bound_sets_off_no_other(custom):
    load(
        custom,
        """
        counters.tide = { on = "table", max = 1, at_max.do = ["@moon = 1"] }
        counters.moon = { on = "table", max = 1, at_max.say = "The moon is full." }
        """,
    )
    assert "The moon is full" not in custom("/counter change tide amount:1").public


def test_a_new_session_resets_counters(duels):
    duels("/counter change charm amount:-2", "Ana")
    duels("/table session")
    assert duels.sheet("Ines")["charm"] == 2


def test_a_redo_takes_back_effects_and_keeps_costs(duels):
    duels("/check feat with:edge", "Ana", "pool=1,3,4")
    assert "Ines" in duels.refuses("press Dare", "Ben")
    duels.restart()
    assert duels("press Dare", "Ana", "pool=5,2")["band"] == "Done"
    assert {"vigour": 8, "charm": 1}.items() <= duels.sheet("Ines").items()
    answer = duels("press Insist", "Ana")
    assert answer["band"] == "Flair"
    assert duels.sheet("Ines")["charm"] == 0
    assert {"Dare", "Insist"}.isdisjoint(answer.buttons)


def test_a_redo_with_nothing_to_roll_again_is_not_offered(duels):
    assert "Dare" not in duels("/check feat with:edge", "Ana", "pool=1,5,6").buttons


def test_a_redo_can_pick_faces(duels):
    duels("/check feat with:edge", "Ana", "pool=1,1,2")
    for faces in ("3", "1,1,2", "2,2"):
        duels("press Choose", "Ana")
        assert "faces that came up" in duels.refuses(f"submit faces:{faces}", "Ana")
    duels("press Choose", "Ana")
    answer = duels("submit faces:1 and 2", "Ana", "pool=5,6")
    assert (answer["band"], answer["also"]) == ("Flair", [])


@pytest.mark.parametrize(("turned", "band", "vigour"), [(3, "Touched", 5), (4, "Turned", 6)])
def test_a_contest_waits_for_the_target(duels, turned, band, vigour):
    assert duels("/check lunge target:Bo", "Ana", "thrust=4")["outcome"] == "waiting"
    duels.refuses("press Turn aside", "Ana")
    duels.restart()
    assert duels("press Turn aside", "Ben", f"turned={turned}")["band"] == band
    assert duels.sheet("Bo")["vigour"] == vigour


def test_an_npc_takes_the_first_choice_that_is_open(duels):
    assert duels("/check lunge target:Rat", "Ana", "thrust=1")["band"] == "Borne"
    duels("/char set name:Rat stats:guile 1")
    assert duels("/check lunge target:Rat", "Ana", "thrust=1 turned=6")["band"] == "Turned"


def test_dr_and_undo_take_back_a_contest(duels):
    duels("/check lunge target:Bo", "Ana", "thrust=6")
    duels("press Turn aside", "Ben", "turned=1")
    assert duels.sheet("Bo")["vigour"] == 1
    assert duels("/dr roll:turned", "Ben", "turned=5")["band"] == "Touched"
    assert duels.sheet("Bo")["vigour"] == 5
    for _ in range(2):
        duels("/undo")
    assert duels.sheet("Bo")["vigour"] == 6


def test_a_waiting_answer_and_its_dr_use_the_rulebook_as_it_was(duels, duels_text):
    duels("/check lunge target:Bo", "Ana", "thrust=4")
    for number in range(7):
        load(duels, duels_text.replace("1d6 + @target.ward", f"1d6 + 2{number}"))
    assert duels("press Turn aside", "Ben", "turned=1")["turned"] == 4
    load(duels, duels_text)
    assert duels("/dr roll:turned", "Ben", "turned=2")["turned"] == 5


def test_a_new_rulebook_drops_nothing_from_a_sheet(duels, duels_text):
    assert "Ines: edge" in duels(loading(duels, 'stats.art.names = ["guile"]')).private["GM"]
    load(duels, duels_text)
    assert duels.sheet("Ines")["edge"] == 3


def test_a_creature_is_rolled_and_joins_a_fight(duels):
    duels("/fight start party")
    duels("/fight join cutpurse", dice="edge=4")
    assert duels.sheet("cutpurse")["vigour"] == 9
    assert "cutpurse" not in duels("/rulebook show", "Ana").private["Ana"]


def test_a_whole_game_is_played_by_taps(duels):
    for label in ("/play", "press Act", "press Lunge"):
        duels(label, "Ana")
    assert duels("press Rat", "Ana", "thrust=2")["band"] == "Borne"
    duels("/char show", "Ana")
    assert duels("press Guile", "Ana", "pool=5")["band"] == "Done"
    duels("/call feat edge")
    assert duels("press Roll", "Ben", "pool=2").rolls == {"pool": [2]}


def test_the_rulebook_travels_in_an_export(duels, new_table, tmp_path):
    (tmp_path / "table.json").write_bytes(duels("/table export").outcome.private_files[0].content)
    other = new_table()
    other(f"/table import {tmp_path / 'table.json'}")
    assert other("/check feat with:edge by:Ines", dice="pool=5,5,5")["band"] == "Flair"
    files = [each("/rulebook export").outcome.private_files[0].content for each in (duels, other)]
    assert files[0] == files[1]


def test_loading_is_for_gms_and_can_be_undone(duels):
    assert "Only a GM" in duels.refuses(loading(duels, ""), "Ana")
    load(duels, "")
    assert "no checks" in duels.refuses("/check feat with:edge", "Ana")
    duels("/undo")
    assert duels("/check feat with:edge", "Ana").rolls


def test_all_of_an_actions_dice_share_one_limit(custom):
    load(custom, 'checks.storm = { by = "anyone", roll = { one = "6000d6", two = "6000d6" } }')
    assert "10,000" in custom.refuses("/check storm")
