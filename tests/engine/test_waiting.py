import pytest

from tablehand.engine import prompt


def lunge(table, target="Bull", **where):
    return table(f"/stab {target}", user="Ana", dice="attack=6", **where)


def test_an_attack_on_a_player_waits_and_pings_them(table):
    asked = lunge(table)
    assert (asked["outcome"], asked.rolls) == ("waiting", {"attack": [6]})
    assert asked.buttons == ["Defend", "Take it", "Options", "DR"]
    assert asked.outcome.public[0].pings == ["Ben"]


def test_the_answer_keeps_the_attack_roll_and_sees_the_table_as_it_is_by_then(table):
    lunge(table)
    table("/char set name:Bull stats:armor 2")
    table.restart()
    answered = table("press Defend", user="Ben", dice="attack=1 defence=1 damage=5")
    assert answered.rolls == {"attack": [6], "defence": [1], "damage": [5]}
    assert table.sheet("Bull")["hp"] == 47


def test_only_the_defender_or_a_gm_answers_and_only_once(table):
    lunge(table)
    assert "Bull's player or a GM" in table.refuses("press Take it", user="Ana")
    assert "nothing to defend" in table.refuses("/defend", user="Cy")
    answered = table("press Take it", dice="damage=3")
    assert [key.label for key in answered.outcome.amendments[0].keys] == ["DR"]
    assert "answered already" in table.refuses("press Defend", user="Ben")
    assert table.sheet("Bull")["hp"] == 47


def test_npcs_and_characters_with_auto_defend_answer_at_once(table):
    table("/char set stats:auto defend", user="Ben")
    result = table("/stab Guard, Bull", user="Ana", dice="attack=6 defence=6 defence.2=1 damage=2")
    assert result["targets"] == {"Guard": {"outcome": "defended"}, "Bull": {"outcome": "hit", "damage": 2}}


def test_each_defender_answers_for_themselves_and_the_buttons_stay_until_the_last(table):
    lunge(table, "Bull and Cat")
    first = table("press Take it", user="Cy", dice="damage=4")
    assert "Cat" in first.public
    assert "Defend" in [key.label for key in first.outcome.amendments[0].keys]
    assert "Bull's player" in table.refuses("press Defend", user="Cy")
    last = table("press Defend", user="Ben", dice="defence=6")
    assert last.facts == {"outcome": "defended"}
    assert "Defend" not in [key.label for key in last.outcome.amendments[0].keys]


@pytest.mark.parametrize("order", [("Bull", "Cat"), ("Cat", "Bull")])
def test_a_gm_answers_for_several_defenders_in_the_order_they_were_named(table, order):
    lunge(table, ", ".join(order))
    for name in order:
        assert f"{name} parries" in table("press Defend", dice="defence=6").public


@pytest.mark.parametrize(
    ("line", "outcome"),
    [("/defend", "hit"), ("/defend bonus:1", "defended"), ("/defend take it", "hit"), ("/defend choice:DEFEND", "hit")],
)
def test_defend_takes_a_choice_and_options(table, line, outcome):
    lunge(table)
    assert table(line, user="Ben", dice="defence=3")["outcome"] == outcome


@pytest.mark.parametrize(
    ("options", "words"),
    [("bonus:6", "from 0 to 5"), ("penalty:1", "would do nothing"), ("choice:flee", "Defend and Take it")],
)
def test_defend_refuses_what_this_question_does_not_take(table, options, words):
    lunge(table)
    assert words in table.refuses(f"/defend {options}", user="Ben")


def test_the_options_button_opens_a_form(table):
    lunge(table)
    assert 'submit choice:"" bonus:""' in table("press Options", user="Ben").private["Ben"]
    assert table("submit bonus:1", user="Ben", dice="defence=3")["outcome"] == "defended"


def test_defend_takes_the_oldest_attack_unless_told_who_defends(table):
    lunge(table, "Bull")
    lunge(table, "Cat")
    assert "Cat parries" in table("/defend by:Cat", dice="defence=6").public
    lunge(table, "Cat")
    assert "Bull parries" in table("/defend", dice="defence=6").public
    assert table.suggestions("defend", "choice", user="Cy") == ["Defend", "Take it"]


def test_a_borrower_is_asked_in_the_players_place(table):
    table("/char lend to:Cy", user="Ben")
    assert lunge(table).outcome.public[0].pings == ["Cy"]
    assert table("/defend", user="Cy", dice="defence=6")["outcome"] == "defended"


def test_an_attack_is_answered_in_the_channel_where_it_was_made(table):
    lunge(table, channel="table/alley")
    assert "#table/alley" in table.refuses("/defend", user="Ben")
    assert "in #table/alley" in table("/pending", user="Ben").private["Ben"]


def test_pending_lists_what_waits_and_offers_the_callers_own_buttons(table):
    assert table("/pending", user="Ben")["waiting"] == 0
    lunge(table, "Bull, Cat")
    assert table("/pending", user="Ana").buttons == []
    assert table("/pending").buttons == ["Roll all", "Cancel all", "Roll for Bull", "Roll for Cat"]
    listed = table("/pending", user="Cy")
    assert (listed["waiting"], listed.entry, listed.buttons) == (2, None, ["Defend", "Take it", "Options"])
    assert "Cat parries" in table("press Defend", user="Cy", dice="defence=6").public


def test_a_gm_rolls_or_cancels_all_that_waits(table):
    lunge(table, "Bull, Cat")
    assert "Only a GM" in table.refuses("/pending roll", user="Ben")
    assert table("/pending roll", dice="defence=6 defence.2=6").public.count("parries") == 2
    lunge(table)
    assert table("/pending cancel")["outcome"] == "cancelled"
    assert "No defence is waiting" in table.refuses("/pending roll")


def test_a_gm_is_told_when_one_command_could_not_settle_everything(table):
    for _ in range(26):
        lunge(table)
    assert "1 action still waiting" in table("/pending cancel").private["GM"]
    assert table("/pending")["waiting"] == 1


def test_a_question_goes_with_its_character_and_can_be_cancelled_without_its_attacker(table):
    lunge(table, "Bull, Cat")
    table("/char delete Cat, Ace")
    assert table("/pending")["waiting"] == 1
    assert "/pending" in table.refuses("/defend", user="Ben")
    table("/pending cancel")
    assert table("/pending")["waiting"] == 0


def test_only_so_many_answers_can_wait(table, monkeypatch):
    monkeypatch.setattr(prompt, "MAX_WAITING", 2)
    lunge(table, "Bull, Cat")
    assert "2 answers are waiting" in table.refuses("/stab Bull", user="Ana", dice="attack=6")
