import pytest


@pytest.fixture
def table(tristat):
    tristat('/char new name:Scout player:Ana stats:"body 8, mind 10, soul 6, climbing 2, dr 1"')
    tristat('/char new name:Brick player:Ben stats:"body 12, mind 5, soul 7, wrestling 1"')
    tristat('/char new name:Guard stats:"body 9, mind 6, soul 9"')
    return tristat


@pytest.mark.parametrize(
    ("options", "faces", "outcome", "margin"),
    [
        ("stat:mind", "4,6", "success", 0),
        ("stat:mind", "5,6", "failure", -1),
        ("stat:mind bonus:3 penalty:1", "6,6", "success", 0),
        ("stat:body skill:CLIMBING", "5,5", "success", 0),
        ("stat:body skill:climbing specialised:true", "6,6", "failure", -1),
        ("stat:dcv", "3,3", "success", 0),
        ("value:1", "1,1", "critical", -1),
        ("value:25", "10,10", "botch", 5),
    ],
)
def test_a_check_is_two_dice_at_or_under_the_value(table, options, faces, outcome, margin):
    result = table(f"/tristat check {options}", user="Ana", dice=f"check={faces}")
    assert (result["outcome"], result["margin"]) == (outcome, margin)


def test_the_tables_die_sets_the_botch(table):
    table("/table set die value:d6")
    assert table("/tristat check value:20", user="Ana", dice="check=6,6")["outcome"] == "botch"
    assert "cannot show 7" in table.refuses("/tristat check value:20", user="Ana", dice="check=7,1")


def test_a_value_needs_no_table(bot):
    assert bot("/tristat check value:9", user="Ana", dice="check=4,5")["outcome"] == "success"
    assert "needs a character" in bot.refuses("/tristat check stat:mind")


@pytest.mark.parametrize(
    ("options", "words"), [("", "either"), ("stat:mind value:3", "either"), ("stat:body skill:climbng", "climbing")]
)
def test_refusals(table, options, words):
    assert words in table.refuses(f"/tristat check {options}", user="Ana")


def test_an_npcs_check_shows_the_table_only_its_outcome(table):
    result = table("/tristat check stat:body by:Guard", dice="check=3,4")
    assert result.public == "**Guard succeeds (Body)**"
    assert "against Body 9" in result.private["GM"]


@pytest.mark.parametrize(
    ("check", "defence", "winner"),
    [
        ("4,4", "5,5", 1),
        ("4,5", "4,5", 2),
        ("3,3", "4,4", 1),
        ("3,3", "3,4", None),
        ("3,3", "3,3", 2),
        ("9,9", "9,9", None),
    ],
)
def test_a_success_beats_a_failure_and_then_the_larger_margin(table, check, defence, winner):
    dice = f"check={check} defence={defence}"
    assert table("/tristat oppose Guard stat:body", user="Ana", dice=dice)["winner"] == winner


def test_a_player_opposes_with_their_own_roll_and_skill(table):
    table("/tristat oppose Brick stat:mind against:body", user="Ana", dice="check=4,4")
    assert table("/defend skill:wrestling", user="Ben", dice="defence=5,5")["winner"] == 2
    assert table("/dr", user="Ana", dice="check=2,2")["winner"] == 1


@pytest.mark.parametrize(
    "line",
    ["/tristat check stat:mind", "/mind control Guard control:1", "/exorcism attempt Guard", "/telepathy probe Guard"],
)
def test_a_tangle_hinders_every_action(table, line):
    table('/char set name:Scout stats:"mind control 1, exorcism 1, telepathy 1, auto defend"')
    table("/special build name:Net points:20 features:Tangle 45 by:Guard")
    table("/tristat attack Scout weapon:Net by:Guard", dice="attack=2,3 defence=9,9 damage=1,1")
    assert "+ 2 tangled" in table(line, user="Ana").seen_by("Ana")


def test_a_negative_total_has_a_minus_sign(bot):
    assert "= −2 against" in bot("/tristat check value:9 bonus:5", dice="check=1,2").public
