import pytest

from tablehand.rules.runequest.downtime.study import class_size


def plan(game, options, by="Maro"):
    return game(f"/downtime plan by:{by} activity:{options}")


def advance(game, weeks, dice=None):
    return game(f"/downtime advance weeks:{weeks}", dice=dice)


def test_training_alone_takes_the_skill_in_hours_and_carries_them_over(game):
    game.add("Maro", "climb 51")
    plan(game, "train subject:climb")
    advance(game, 1)
    assert game.sheet("Maro")["climb"] == 51
    advance(game, 3)
    assert game.sheet("Maro")["climb"] == 57


@pytest.mark.parametrize(("skill", "pupils"), [(4, 0), (5, 1), (24, 2), (25, 3), (90, 9)])
def test_class_size(skill, pupils):
    assert class_size(skill) == pupils


def test_a_class_moves_at_its_best_pupils_pace_and_has_limited_room(game):
    game.add("Master", "climb 24", player=None)
    for name, skill in {"A": 20, "B": 5, "C": 20}.items():
        game.add(name, f"climb {skill}")
        plan(game, "train subject:climb teacher:Master", name)
    assert "no teacher" in advance(game, 1).public
    assert [game.sheet(name)["climb"] for name in "ABC"] == [26, 11, 24]


def test_a_players_character_must_plan_to_teach(game):
    game.add("Yeva", "climb 90", player="Bo")
    game.add("Maro", "climb 50")
    assert "must plan to teach" in plan(game, "train subject:climb teacher:Yeva").public
    advance(game, 1)
    plan(game, "teach subject:climb", "Yeva")
    advance(game, 2)
    assert game.sheet("Maro")["climb"] == 55


def test_a_book_needs_a_reader_serves_one_and_stops_at_its_limit(game):
    game("/downtime book title:Steps subject:Dodge up_to:45 language:Tradetalk")
    game.add("Maro", "dodge 40, read tradetalk 49, read troll 90")
    game.add("Yeva", "dodge 40, read/write 50", player="Bo")
    assert "needs 50%" in game.refuses("/downtime plan activity:train book:steps", user="Ana")
    plan(game, "train book:steps", "Yeva")
    game("/char set name:Maro stats:read tradetalk 50")
    assert "one reader" in game.refuses("/downtime plan activity:train book:steps", user="Ana")
    assert "Lost 1 session" in advance(game, 8, "read=50,51,50").public
    assert game.sheet("Yeva")["dodge"] == 45


@pytest.mark.parametrize(("pace", "weeks", "chance"), [("normal", 1, 40), ("double", 2, 60)])
def test_learning_sorcery(game, pace, weeks, chance):
    game.add("Maro", "read/write 40")
    assert plan(game, f"learn subject:Fly pace:{pace}")["weeks"] == weeks
    advance(game, weeks, f"read={chance}")
    assert game.sheet("Maro")["fly"] == 5
    game("/undo")
    advance(game, weeks + 5, f"read={chance + 1}")
    assert "another 1 week" in game.refuses("/downtime plan activity:learn subject:fly", user="Ana")
    advance(game, 1)
    assert plan(game, "learn subject:fly")["plans"] == 1


@pytest.mark.parametrize(
    ("options", "weeks", "chance"),
    [
        ("", 10, 40),
        ("pace:half", 5, 20),
        ("knowledge:close pace:double", 10, 60),
        ("knowledge:distant", 20, 40),
        ("weeks:3", 3, 40),
    ],
)
def test_research(game, options, weeks, chance):
    game.add("Maro", "research spell 40")
    plan(game, f"research subject:mist walk {options}")
    assert "research" not in advance(game, weeks - 1).rolls
    assert "Discovered Mist Walk" in advance(game, 1, f"research={chance}").public
    assert game.sheet("Maro")["mist_walk"] == 5
    game("/undo")
    assert "Failed" in advance(game, 1, f"research={chance + 1}").public


def test_failed_research_bars_its_field_for_twelve_weeks(game):
    game.add("Maro", "research spell 40, research martial 40")
    plan(game, "research subject:fly field:spell weeks:1")
    advance(game, 1, "research=90")
    assert "another 12 weeks" in game.refuses("/downtime plan activity:research subject:haste field:spell", user="Ana")
    plan(game, "research subject:disarm field:martial weeks:2")
    plan(game, "research subject:haste field:spell weeks:1 then:true")
    assert "Waited 10 weeks" in advance(game, 13, "research=30,30").public
    card = game("/char show name:Maro").private["GM"]
    assert "Also: disarm" in card
    assert "Haste 5%" in card


@pytest.mark.parametrize(
    ("options", "weeks", "dice", "book"),
    [
        ("subject:climb", 6, "write=60", "Manual of Climb (climb: training up to 30%)"),
        ("subject:fly book:Wings", 2, "write=60", "Wings (fly: the spell)"),
        ("subject:fly manual:true", 6, "write=60,60", "(fly: the spell and training up to 20%)"),
        ("subject:fly manual:true", 6, "write=60,61", "(fly: the spell)"),
        ("subject:climb", 6, "write=61", None),
    ],
)
def test_writing(game, options, weeks, dice, book):
    game.add("Maro", "read/write 60, climb 30, fly 20% (sorcery)")
    plan(game, f"write {options}")
    assert "write" not in advance(game, weeks - 1).rolls
    advance(game, 1, dice)
    shown = game("/downtime calendar").private["GM"]
    assert book in shown if book else "Library" not in shown


def test_brewing_and_antidotes(game):
    game.add("Maro", "brew antidote 62, craft torch 20, plant lore 49")
    assert "only POT 9" in game.refuses("/downtime plan activity:brew subject:antidote potency:10", user="Ana")
    plan(game, "brew subject:antidote weeks:2")
    plan(game, "make subject:torch potency:3 weeks:1 then:true")
    advance(game, 8)
    made = [(each["name"], each["potency"], each["count"]) for each in game.sheet("Maro")["products"]]
    assert made == [("antidote", 9, 6), ("torch", 3, 2)]
    assert game("/downtime potion name:antidote wrong_type:true", user="Ana").facts == {"potency": 4, "left": 5}


def test_a_plan_that_has_become_impossible_is_dropped(game):
    game.add("Maro", "climb 30, swim 50")
    plan(game, "train subject:climb weeks:2")
    plan(game, "train subject:swim then:true")
    game("/char set name:Maro stats:no climb")
    assert "Gave up a plan" in advance(game, 1).public
    assert game.sheet("Maro")["swim"] == 52


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("train", "subject:"),
        ("train subject:clmb", "Did you mean climb"),
        ("train subject:climb pace:double", "does nothing"),
        ("rest then:true", "has no end"),
        ("recover subject:str", "no STR is lost"),
        ("learn subject:fly", "no skill to read"),
        ("research subject:fly", "Research skill"),
    ],
)
def test_refusals(game, options, reason):
    game.add("Maro", "climb 30")
    plan(game, "train subject:climb")
    assert reason in game.refuses(f"/downtime plan activity:{options}", user="Ana")


def test_the_slowest_marcher_sets_the_pace(game):
    game.add("Maro", "forced march 16")
    game.add("Yeva", "forced march 70", player="Bo")
    assert game("/downtime march", user="Ana")["km"] == 23.2
    assert game("/downtime march party:Yeva days:2 km:10 troops:50")["km"] == 30


def test_a_potion_can_be_called_one(game):
    game.add("Maro", "brew healing 50, plant lore 50")
    assert "brew healing" in game("/downtime plan activity:brew subject:Healing Potions", user="Ana").public
