import pytest


@pytest.fixture
def rolled(table):
    table("/roll 1d20", user="Ben", dice="roll=2")
    return table


def balances(table):
    return [table.sheet(name)["dr_left"] for name in ("Ace", "Bull")]


@pytest.mark.parametrize("request_line", ["/dr for:Bull", "press DR"])
def test_anothers_roll_waits_for_their_player_across_a_restart(rolled, request_line):
    asked = rolled(request_line, user="Ana")
    assert (asked["outcome"], asked.buttons, balances(rolled)) == ("waiting", ["Allow", "Refuse"], [3, 1])
    rolled.restart()
    assert "Bull's player" in rolled.refuses("press Allow", user="Ana")
    assert rolled("press Allow", user="Ben", dice="roll=19")["total"] == 19
    assert balances(rolled) == [2, 1]


@pytest.mark.parametrize("refuser", ["Ben", "GM"])
def test_the_player_or_a_gm_can_refuse_and_nothing_is_spent(rolled, refuser):
    rolled("/dr for:Bull", user="Ana")
    assert rolled("press Refuse", user=refuser)["outcome"] == "refused"
    assert "answered already" in rolled.refuses("press Allow", user="Ben")
    assert balances(rolled) == [3, 1]


def test_one_request_waits_at_a_time_and_lapses_with_its_roll(rolled):
    rolled("/dr for:Bull", user="Ana")
    assert "already waiting" in rolled.refuses("/dr for:Bull", user="Ana")
    rolled("/dr", user="Ben")
    assert "answered already" in rolled.refuses("press Allow", user="Ben")


def test_the_balance_is_checked_again_when_the_answer_comes(rolled):
    rolled("/dr for:Bull", user="Ana")
    rolled("/char set stats:dr left 0", user="Ana")
    assert "no DR left" in rolled.refuses("press Allow", user="Ben")


def test_a_table_can_require_a_gm_as_well(rolled):
    rolled("/table set setting:dr_for_others value:gm")
    rolled("/dr for:Bull", user="Ana")
    assert rolled("press Allow", user="Ben")["outcome"] == "waiting"
    assert "a GM" in rolled.refuses("press Allow", user="Ben")
    assert rolled("press Allow", dice="roll=7")["total"] == 7


def test_a_table_can_forbid_it_and_a_gm_can_override(rolled):
    rolled("/table set setting:dr_for_others value:off")
    assert "only on your own rolls" in rolled.refuses("/dr for:Bull", user="Ana")
    assert rolled("/dr by:Ace for:Bull anyway:true", dice="roll=9")["total"] == 9


def test_a_gm_decides_for_an_npcs_roll_whose_faces_stay_secret(table):
    table("/stab Guard", user="Ana", dice="attack=6 defence=5")
    assert table("/dr for:Guard", user="Ana").outcome.public[0].pings == ["GM"]
    allowed = table("press Allow", dice="defence=1 damage=2")
    assert allowed["outcome"] == "hit"
    assert "was 5" in allowed.private["GM"]
    assert "was 5" not in allowed.public


def test_an_npcs_balance_is_for_the_gms(table):
    table("/char set name:Guard stats:dr 7")
    table("/stab Guard", user="Ana", dice="attack=6 defence=1 damage=1")
    again = table("/dr by:Guard", dice="defence=6")
    assert "6 DR left" in again.private["GM"]
    assert "DR left" not in again.public


def test_someone_who_plays_both_characters_needs_no_consent(rolled):
    rolled("/char lend to:Ana", user="Ben")
    assert rolled("/dr by:Ace for:Bull", user="Ana", dice="roll=11")["total"] == 11
