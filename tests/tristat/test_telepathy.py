import pytest

from tablehand.rules.tristat.telepathy import notices_scan


@pytest.fixture
def table(tristat):
    tristat('/char new name:Seer player:Ana stats:"mind 10, telepathy 5, power usage 1, tags: french, dr 2"')
    tristat('/char new name:Brick player:Ben stats:"body 12, mind 5, soul 7, mind shield 2"')
    tristat('/char new name:Spy stats:"mind 8, mind shield 1"')
    return tristat


def levels_offered(table, target):
    return table.offers("telepathy scan", "level", user="Ana", target=target)


@pytest.mark.parametrize("maximum", range(1, 7))
def test_the_six_rules_of_noticing(maximum):
    levels = range(1, maximum + 1)
    assert not any(notices_scan(level, maximum, 0) for level in levels)
    for awareness in range(1, 9):
        unnoticed = [level for level in levels if not notices_scan(level, maximum, awareness)]
        assert maximum not in unnoticed
        assert unnoticed == ([] if maximum <= awareness else list(range(1, maximum - awareness + 1)))


@pytest.mark.parametrize(
    ("stats", "awareness"),
    [
        ("telepathy 2", 3),
        ("telepathy 2, telepathy scope: american", 1),
        ("telepathy 2, telepathy scope: anyone", 3),
        ("telepathy 2, telepathy scope (american, FRENCH)", 3),
    ],
)
def test_telepathy_guards_only_against_those_it_could_scan(table, stats, awareness):
    table(f'/char set name:Spy stats:"{stats}"')
    assert table("/telepathy probe Spy", user="Ana", dice="check=3,3")["learned"] == awareness


@pytest.mark.parametrize(("level", "noticed"), [(3, False), (4, True)])
def test_the_gms_always_hear_and_the_target_only_when_it_notices(table, level, noticed):
    scan = table(f"/telepathy scan Brick level:{level} question:who paid?", user="Ana")
    assert (scan["noticed"], "Ben" in scan.private, scan.public, scan.entry) == (noticed, noticed, "", None)
    assert "who paid?" in scan.private["GM"]
    assert not any(word in scan.private.get("Ben", "") for word in ("Seer", "who paid"))


def test_a_gm_answers_the_scanner_alone_even_after_a_restart(table):
    table("/telepathy scan Spy level:2 question:who paid?", user="Ana")
    table.restart()
    table.refuses("press Answer", user="Ana")
    table("press Answer")
    answer = table("submit text:The *duke* did.")
    assert (answer.public, set(answer.private)) == ("", {"GM", "Ana"})
    assert "The \\*duke\\* did." in answer.private["Ana"]
    assert "Spy" not in table("/char list", user="Ana")["names"]


@pytest.mark.parametrize(("faces", "learned"), [("5,6", 2), ("6,6", None)])
def test_a_probe_is_a_mind_check_with_power_usage(table, faces, learned):
    assert table("/telepathy probe Brick", user="Ana", dice=f"check={faces}")["learned"] == learned


@pytest.mark.parametrize(("shield", "noticed"), [(4, False), (5, True)])
def test_even_a_failed_probe_is_a_level_one_scan(table, shield, noticed):
    table(f'/char set name:Brick stats:"mind shield {shield}"')
    assert table("/telepathy probe Brick", user="Ana", dice="check=9,9")["noticed"] is noticed


def test_autocomplete_offers_what_the_probe_found_and_not_what_is_true_now(table):
    assert [offer.label for offer in levels_offered(table, "Spy")] == list("12345")
    table("/telepathy probe Spy", user="Ana", dice="check=3,3")
    table('/char set name:Spy stats:"mind shield 3"')
    first, *_, last = levels_offered(table, "spy")
    assert (first.value, last.value) == ("4", "5")
    assert "highest safe" in first.label
    assert "noticed" in last.label


def test_dr_and_undo_change_what_a_probe_learned_and_send_no_second_note(table):
    table('/char set name:Brick stats:"mind shield 5"')
    assert "Ben" in table("/telepathy probe Brick", user="Ana", dice="check=9,9").private
    again = table("press DR", user="Ana", dice="check=2,3")
    assert (again["learned"], again.public, "Ben" in again.private) == (5, "", False)
    assert "noticed" in levels_offered(table, "Brick")[0].label
    table("/undo")
    assert levels_offered(table, "Brick")[0].label == "1"


def test_a_scope_refuses_only_where_the_tags_are_no_secret(table):
    table('/char set stats:"telepathy scope: french"', user="Ana")
    assert "tagged french" in table.refuses("/telepathy scan Brick level:1", user="Ana")
    scan = table("/telepathy scan Spy level:5", user="Ana")
    assert not scan["noticed"]
    assert "outside" in scan.private["GM"]
    assert "outside" not in scan.private["Ana"]
    assert table("/telepathy probe Spy", user="Ana", dice="check=2,2")["learned"] is None


def test_a_player_who_plays_both_is_still_not_told(table):
    table("/char lend name:Brick to:Ana", user="Ben")
    scan = table("/telepathy scan Brick level:5 by:Seer", user="Ana")
    assert ("senses" in scan.private["Ben"], "senses" in scan.private["Ana"]) == (True, False)


def test_an_npcs_scan_names_nobody_to_its_target(table):
    table('/char set name:Spy stats:"telepathy 2"')
    scan = table("/telepathy scan Brick level:1 by:Spy")
    assert scan["noticed"]
    assert "Spy" not in scan.seen_by("Ben") + table("/history", user="Ben").seen_by("Ben")


@pytest.mark.parametrize(
    ("line", "user", "words"),
    [
        ("scan Brick level:6", "Ana", "Telepathy 5"),
        ("scan Seer level:1", "Ana", "own mind"),
        ("probe Seer", "Ben", "no Telepathy"),
        ("answer Seer text:yes", "Ana", "Only a GM"),
        ("answer Spy text:yes", "GM", "NPC"),
    ],
)
def test_refusals(table, line, user, words):
    assert words in table.refuses(f"/telepathy {line}", user=user)


def test_a_scope_in_the_plural_matches_a_tag_in_the_singular(table):
    table('/char set stats:"telepathy scope: Americans"', user="Ana")
    assert "beyond" in table("/telepathy probe Spy", user="Ana", dice="check=2,2").private["Ana"]
    table('/char set name:Spy stats:"tags: American"')
    assert table("/telepathy probe Spy", user="Ana", dice="check=2,2")["learned"] is not None
