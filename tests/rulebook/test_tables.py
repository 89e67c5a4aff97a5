"""Random tables and decks, and the forms that add rules with no TOML."""

import pytest

from tests.random_play.typist import quoted
from tests.support.rulebooks import load


def add(table, kind, name, text, more=""):
    return table(f"/rulebook add kind:{kind} name:{name} text:{quoted(text)} {more}")


def drawn(table, name, faces):
    return table(f"/draw {name}", dice=f"{name}={faces}")["text"]


@pytest.mark.parametrize(
    "pasted",
    [
        "1-3 Rain\n4-5 Thick fog\n6 Hail",
        "d6 Weather\r\n1–3\tRain\r\n\r\n4–5\tThick fog\r\n6\tHail\r\n",
        "| d6 | Weather |\n|---|---|\n| 1-3 | Rain |\n| 4-5 | Thick fog |\n| 6 | Hail |",
        '1-3,Rain\n4-5,"Thick fog"\n6,Hail',
        "1-3;Rain\n4-5;Thick fog\n6;Hail",
        "1 to 3: Rain\n4 - 5. Thick\nfog\n6) Hail",
        "- Rain\n- Rain\n- Rain\n- Thick fog\n- Thick fog\n- Hail",
    ],
)
def test_a_pasted_table_however_it_was_written(tristat, pasted):
    add(tristat, "table", "sky", pasted)
    assert [drawn(tristat, "sky", face) for face in (3, 4, 5, 6)] == ["Rain", "Thick fog", "Thick fog", "Hail"]


@pytest.mark.parametrize(
    ("pasted", "faces", "text"),
    [
        ("2-6 Calm\n7-12 Gale", "3,4", "Gale"),
        ("01-50 Calm\n51-00 Gale", "100", "Gale"),
        ("11-36 Calm\n41-66 Gale", "3,6", "Calm"),
        ("3 goblins\n2 wolves\n12 rats", "3", "12 rats"),
    ],
)
def test_the_rows_say_what_to_roll(tristat, pasted, faces, text):
    add(tristat, "table", "sky", pasted)
    assert drawn(tristat, "sky", faces) == text


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("1-2 Rain\n4-6 Fog", "No row has 3"),
        ("1-3 Rain\n3-6 Fog", "overlap"),
        ("1. Rain\n1. Fog", "Two rows"),
        ("5-9 Rain\n10-13 Fog", "Say what to roll"),
    ],
)
def test_a_table_in_doubt_is_refused(tristat, pasted, why):
    assert why in tristat.refuses(f"/rulebook add kind:table name:sky text:{quoted(pasted)}")


def test_rows_roll_dice_and_draw_on_other_tables(custom):
    load(custom, 'tables.hoard = ["{2d4} coins and {draw gem}"]\ntables.gem = ["jet", "amber"]')
    assert custom("/draw hoard", dice="hoard=1 hoard.2=3,4 gem=2")["text"] == "7 coins and amber"


def test_draws_that_multiply_stop_at_the_limit(custom):
    load(custom, 'tables.fork = { roll = "1d1000", rows = { "1-999" = "{draw fork}{draw fork}", "1000" = "." } }')
    assert "50 draws" in custom.refuses("/draw fork")


def test_a_deck_gives_each_card_once_and_is_then_shuffled(custom):
    add(custom, "table", "fates", "2 of Cups\nThe Tower\nThe Moon", "deck:true")
    first = custom("/draw fates count:2")["text"].split("\n")
    custom.restart()
    assert sorted([*first, custom("/draw fates")["text"]]) == ["2 of Cups", "The Moon", "The Tower"]
    assert "shuffled" in custom("/draw fates").private["GM"]
    assert "Only a GM" in custom.refuses("/draw fates shuffle:true", "Ana")
    custom("/draw fates shuffle:true")
    assert len(set(custom("/draw fates count:3")["text"].split("\n"))) == 3


def test_a_gms_table_is_unknown_to_players(custom):
    load(custom, 'tables.traitor = { gm_only = true, rows = ["Bo"] }\ntables.sky = ["Rain"]')
    assert custom.suggestions("draw", "name", user="Ana") == ["sky"]
    assert "Bo" not in custom.refuses("/draw traitor", "Ana")
    assert "traitor" not in custom("/rulebook show", "Ana").private["Ana"]


def test_a_condition_a_ruling_and_a_check_from_forms(tristat):
    tristat("/char new Kaz player:Ana stats:body 9, mind 9, soul 8")
    tristat("/rulebook add")
    tristat("press Add a condition")
    tristat("submit name:afraid text:Everything is harder. penalty:2")
    add(tristat, "ruling", "Salt", 'No spirit crosses "salt".\n[Ever]')
    add(tristat, "check", "nerve", "<= @soul: Steady: You hold.\nBroken", "roll:2d10")
    assert tristat("/check nerve", "Ana", "roll=4,4")["band"] == "Steady"
    tristat("/fight condition name:Kaz condition:afraid")
    assert tristat("/check nerve", "Ana", "roll=3,3")["band"] == "Steady"
    assert tristat("/check nerve", "Ana", "roll=3,4")["band"] == "Broken"
    assert "[Ever]" in tristat("/rule salt", "Ana").seen_by("Ana").replace("\\", "")


def test_adding_and_removing_keep_the_rest_of_the_file(custom):
    load(custom, '# My notes\ntables.sky = ["Rain"]\n\n[checks.look]\nby = "anyone"\ndo = ["draw sky"]\n')
    add(custom, "table", "sea", "Calm\nRough")
    assert "no table called sky" in custom.refuses("/rulebook remove sky")
    custom("/rulebook remove sea")
    text = custom("/rulebook export").outcome.private_files[0].content.decode()
    assert "# My notes" in text
    assert "sea" not in text
    assert "Rain" in custom("/check look").public


def test_a_files_text_stays_text(custom):
    load(custom, 'tables.shout = ["@everyone **loud** <@1>"]')
    answer = custom("/draw shout")
    assert "**loud**" not in answer.public
    assert not answer.outcome.public[0].pings


def test_a_heading_above_a_plain_list_is_no_row(tristat):
    assert "as a heading" in add(tristat, "table", "sky", "d3 Weather\nRain\nFog\nSun").public
    assert drawn(tristat, "sky", 1) == "Rain"
    assert "heading or a row" in tristat.refuses('/rulebook add kind:table name:sky text:"d6 Weather\\nRain\\nFog"')


@pytest.mark.parametrize(
    ("pasted", "told"),
    [("A bear\n1 ogre\n2 goblins", "not as a row: A bear"), ("1 ogre\n2 goblins\nA bear", "Joined to row 2: A bear")],
)
def test_a_line_that_is_no_row_is_named(tristat, pasted, told):
    assert told in add(tristat, "table", "foes", pasted).public


@pytest.mark.parametrize(
    ("results", "face", "band"),
    [
        ("01-50 Hit\n51-00 Miss", 60, "Hit"),
        ("01-50 Hit\n51-00 Miss", 61, "Miss"),
        ("50- Hit\nMiss", 60, "Hit"),
        ("80+ Hit\n51-79 Graze\n50- Miss", 40, "Miss"),
        ("80+ Hit\n51-79 Graze\n50- Miss", 41, "Graze"),
    ],
)
def test_a_bonus_helps_whichever_way_a_simple_check_runs(tristat, results, face, band):
    tristat("/char new Kaz player:Ana")
    add(tristat, "check", "shot", results, "roll:1d100")
    assert tristat("/check shot bonus:10", "Ana", f"roll={face}")["band"] == band


def test_again_draws_from_the_same_sheet(tristat):
    load(tristat, 'extends = "tristat"\ntables.sky = ["{@soul} winds"]')
    for name, soul in (("Kaz", 8), ("Bo", 2)):
        tristat(f"/char new {name} player:Ana stats:soul {soul}")
    tristat("/draw sky by:Kaz", "Ana")
    assert tristat("press Again", "Ana")["text"] == "8 winds"
