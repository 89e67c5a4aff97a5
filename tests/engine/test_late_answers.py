"""DR and undo on an action that the table moved past while it waited."""

import pytest


@pytest.fixture
def answered(table):
    """Between the attack and its answers comes a change to the Energy that the attack spent."""
    table("/char set name:Bull stats:dr 3")
    table("/stab Bull, Cat", user="Ana", dice="attack=6")
    table("/char set name:Ace stats:energy 9")
    table("press Defend", user="Ben", dice="defence=1 damage=5")
    return table


def health(table):
    return [table.sheet(name)["hp"] for name in ("Bull", "Cat")]


def test_the_defence_can_be_rerolled_but_not_the_attack(answered):
    assert "cannot be re-rolled" in answered.refuses("/dr roll:attack", user="Ana")
    again = answered("/dr", user="Ben", dice="defence=6")
    assert (again["outcome"], again.rolls, health(answered)) == ("defended", {"attack": [6], "defence": [6]}, [50, 50])
    assert [each.notice for each in again.outcome.amendments if each.notice] == ["Superseded by DR #9"]
    answered.restart()
    assert answered("/dr", user="Ben", dice="defence=2 damage=1")["damage"] == 5
    assert answered("press Take it", user="Cy", dice="damage=2")["damage"] == 2


def test_later_answers_are_run_again_with_their_own_dice(answered):
    answered("press Take it", user="Cy", dice="damage=2")
    answered("/dr", user="Ben", dice="defence=6")
    assert (health(answered), answered("/pending")["waiting"]) == ([50, 48], 0)


def test_a_cancelled_question_stays_cancelled(answered):
    answered("/pending cancel")
    answered("/dr", user="Ben", dice="defence=6")
    assert answered("/pending")["waiting"] == 0


def test_something_after_the_answer_still_blocks(answered):
    answered("/char set name:Bull stats:hp 9")
    assert "cannot be re-rolled" in answered.refuses("/dr", user="Ben")


def test_such_a_dr_is_undone_alone(answered):
    before = answered.documents()
    answered("/dr", user="Ben", dice="defence=6")
    assert "refunded" in answered("/undo").public
    assert answered.documents() == before


def test_undo_takes_the_answer_by_itself_when_the_attack_is_pinned_and_then_all_the_rest(table):
    before = table.documents()
    table("/stab Bull", user="Ana", dice="attack=6")
    table("/char set name:Ace stats:energy 9")
    table("press Take it", user="Ben", dice="damage=5")
    undone = table("/undo")
    assert "waiting for an answer again" in undone.public
    assert "Defend" in [key.label for key in undone.outcome.amendments[-1].keys]
    assert (table.sheet("Bull")["hp"], table("/pending")["waiting"]) == (50, 1)
    table("/undo")
    table("/undo")
    assert table.documents() == before
