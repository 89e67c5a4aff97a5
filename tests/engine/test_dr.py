import pytest


def stab_guard(table, dice="attack=6 defence=1 damage=5", options=""):
    return table(f"/stab Guard {options}", user="Ana", dice=dice)


def test_the_newest_result_stands_and_other_faces_are_kept_through_a_branch_not_taken(table):
    stab_guard(table)
    missed = table("/dr roll:attack", user="Ana", dice="attack=1")
    assert (missed["outcome"], missed["dr_left"], table.sheet("Guard")["hp"]) == ("missed", 2, 50)
    table.restart()
    hit = table("/dr", user="Ana", dice="attack=5 defence=6 damage=1")
    assert hit.rolls == {"attack": [5], "defence": [1], "damage": [5]}
    assert (table.sheet("Guard")["hp"], table.sheet("Ace")["dr_left"]) == (45, 1)


def test_it_takes_the_characters_own_newest_roll_by_default(table):
    stab_guard(table)
    table("/roll 1d6", user="Ben")
    again = table("/dr", user="Ana", dice="damage=2")
    assert "Ace spends DR on the damage roll" in again.public
    assert "was 5" in again.public
    assert table.sheet("Guard")["hp"] == 48


def test_a_roll_stays_its_characters_after_their_player_takes_up_another(table):
    table("/roll 1d20+@mind", user="Ana")
    table("/char new Deuce stats:mind 1", user="Ana")
    assert "Ace rolls 15" in table("/dr by:Ace", user="Ana", dice="roll=10").public


def test_the_old_message_is_marked_and_its_buttons_die(table):
    first = table("/stab Bull", user="Ana", dice="attack=6")
    again = table("press DR", user="Ana", dice="attack=1")
    [mark] = again.outcome.amendments
    assert (mark.entry, mark.keys) == (first.outcome.public[0].entry, [])
    assert mark.notice == f"Superseded by DR #{again.entry}"
    assert "superseded" in table.refuses("press Defend", user="Ben")
    assert "superseded" in table.refuses(f"/dr entry:{first.entry}", user="Ana")
    assert table("/pending")["waiting"] == 0


def test_answers_already_given_stand_and_the_rest_are_asked_again(table):
    table("/stab Bull, Cat", user="Ana", dice="attack=6")
    table("/defend bonus:2", user="Ben", dice="defence=2")
    table("/dr", user="Ana", dice="attack=1")
    again = table("/dr", user="Ana", dice="attack=4")
    assert again["targets"] == {"Bull": {"outcome": "defended"}, "Cat": {"outcome": "waiting"}}
    assert table("press Take it", user="Cy", dice="damage=3")["damage"] == 3


def test_one_defenders_dr_leaves_the_others_dice_alone_whoever_answered_first(table):
    table("/stab Bull, Cat", user="Ana", dice="attack=6")
    table("press Defend", user="Cy", dice="defence=2 damage=4")
    table("press Defend", user="Ben", dice="defence=1 damage=3")
    again = table("press DR", user="Ben", dice="defence=6")
    assert again.rolls == {"attack": [6], "defence": [2], "damage": [4], "defence.2": [6]}
    assert [table.sheet(name)["hp"] for name in ("Bull", "Cat")] == [50, 46]


def test_dr_runs_out_and_a_new_session_refills_it_but_closes_old_rolls(table):
    table("/roll 1d20", user="Ben")
    table("/dr", user="Ben")
    assert "no DR left" in table.refuses("/dr", user="Ben")
    table("/table session")
    assert "new game session" in table.refuses("/dr", user="Ben")
    table("/roll 1d20", user="Ben")
    assert table("/dr", user="Ben")["dr_left"] == 0


@pytest.mark.parametrize(
    ("line", "user", "words"),
    [
        ("/dr", "Ben", "Bull has no recent roll"),
        ("/dr", "Dee", "/char new"),
        ("/dr roll:luck", "Ana", "no recent luck roll"),
        ("/dr entry:5 roll:luck", "Ana", "attack, defence and damage"),
        ("/dr entry:2", "Ana", "no roll to re-roll"),
        ("/dr entry:99", "Ana", "no entry 99"),
        ("/dr entry:soon", "Ana", "such as 12"),
        ("/dr by:Ace", "Ben", "their player or a GM"),
        ("/dr for:Ace", "Cy", "Cat has no DR"),
        ("/dr anyway:true", "Ana", "Only a GM"),
    ],
)
def test_refusals_say_why(table, line, user, words):
    stab_guard(table)
    assert words in table.refuses(line, user=user)


def test_a_face_that_does_not_fit_spends_nothing(table):
    stab_guard(table)
    assert "1 to 8" in table.refuses("/dr", user="Ana", dice="damage=9")


@pytest.mark.parametrize("later", ["/char set name:Guard stats:hp 10", "/char set name:Guard stats:armor 3"])
def test_a_later_change_to_what_it_wrote_or_read_blocks_it_until_that_is_undone(table, later):
    stab_guard(table)
    table(later)
    assert "moved on" in table.refuses("/dr", user="Ana")
    assert "H2 (Guard's sheet is changed)" in table.refuses("/dr by:Ace")
    table("/undo")
    assert table("/dr", user="Ana", dice="damage=1")["damage"] == 1


def test_a_later_action_in_another_channel_is_named_with_its_channel(table):
    stab_guard(table)
    table("/stab Guard", user="Ben", dice="attack=6 defence=1 damage=1", channel="table/alley")
    assert "#1 (Bull stabs Guard) in #table/alley" in table.refuses("/dr", user="Ana")


def test_views_and_unrelated_actions_never_block(table):
    stab_guard(table)
    for line in ("/char show Guard", "/history", "/pending", "/char set name:Guard stats:mind 9"):
        table(line)
    table("/char rename Guard to:Captain")
    assert "Ace stabs Captain" in table("/dr", user="Ana").public


def test_a_gm_can_allow_a_blocked_dr_which_changes_no_sheet_and_can_be_refunded(table):
    stab_guard(table)
    table("/char set name:Guard stats:hp 10")
    told = table("/dr by:Ace anyway:true", dice="damage=1")
    assert (told["damage"], told["dr_left"], table.sheet("Guard")["hp"]) == (1, 2, 10)
    assert "No sheet has changed" in told.public
    table("/undo")
    assert (table.sheet("Ace")["dr_left"], table.sheet("Guard")["hp"]) == (3, 10)


def test_not_even_a_gm_can_reroll_a_blow_at_someone_deleted(table):
    stab_guard(table)
    table("/char delete Guard")
    assert "deleted" in table.refuses("/dr by:Ace anyway:true")


def test_a_note_is_not_repeated_unless_it_changes_and_is_withdrawn_if_it_no_longer_holds(table):
    table("/char set name:Ace stats:dr 9")
    table("/char set name:Bull stats:auto defend")
    assert "Strength 6" in table("/stab Bull", user="Ana", dice="attack=6 defence=1 damage=6").private["Ben"]
    assert "Ben" not in table("/dr roll:attack", user="Ana", dice="attack=5").private
    corrected = table("/dr", user="Ana", dice="damage=8").private["Ben"]
    assert "Correction" in corrected
    assert "Strength 8" in corrected
    assert "Disregard" in table("/dr", user="Ana", dice="damage=1").private["Ben"]
    assert "Strength 8" in table("/undo").private["Ben"]


def test_someone_whose_own_dr_voids_their_note_is_told_so(table):
    table("/stab Bull", user="Ana", dice="attack=6")
    table("press Defend", user="Ben", dice="defence=1 damage=7")
    assert "Disregard" in table("/dr", user="Ben", dice="defence=6").private["Ben"]


def test_characters_made_by_an_action_are_the_same_ones_when_it_runs_again(table):
    table("/fight start")
    table("/fight join name:Thug stats:body 4, dr 1")
    before = set(table.documents())
    assert "came into play with that roll" in table.refuses("/dr by:Thug")
    table("/dr by:Ace for:Thug")
    assert set(table.documents()) == before


def test_the_button_appears_only_where_a_players_character_has_dr(tristat):
    tristat("/char new name:Boss stats:dr 2")
    assert "DR" not in tristat("/roll 1d6").buttons
    tristat("/char new name:Ace stats:dr 1", user="Ana")
    assert "DR" in tristat("/roll 1d6", user="Ana").buttons
