"""A player cannot tell two NPCs apart by their numbers, only by what anyone would see happen."""

import random

import pytest

from tests.support.runequest import SWORD, add
from tests.support.secrets import Twins

HARL = (
    f"enc 6, max hp 900, dr 9, {SWORD}, sai 50% (1d6, crush, ap 9), whip 50% (1d4, slash, ap 6), "
    "break, disarm, entangle, dodge 50, first aid 50, listen 50, quickdraw 40"
)
DISCLOSED = ("outcome", "grade", "defence", "location", "success", "fell", "order", "turn")
"""What a result is meant to tell the table."""


def seated(new_table, first, second):
    twins = Twins(new_table, "runequest", ["Ana"])
    twins(f"/char new name:Harl player:Ana stats:{HARL}")
    twins.differ(f"/char new name:Broo stats:{first}", f"/char new name:Broo stats:{second}")
    return twins


def ogre(rng):
    """Too big for a few blows to change how it looks, and with the same damage, which its victim is told."""
    skill = rng.randrange(90, 130)
    return (
        f"str {rng.randrange(13, 17)}, siz 16, dex {rng.randrange(10, 20)}, con {rng.randrange(8, 18)}, "
        f"enc {rng.randrange(9)}, move {rng.randrange(20, 40)}, max hp {rng.randrange(800, 999)}, hp 700, head hp 200, "
        f"skin {rng.randrange(2)}, scan {skill}, sneak {skill + 3}, dodge {rng.randrange(90, 125)}, "
        f"club {skill}% (1d8, crush, sr {rng.randrange(4, 6)}, ap {rng.randrange(20, 30)})"
    )


PLAYER_LINES = (
    "/rq attack Broo",
    "/rq attack Broo bonus:80",
    "/rq attack Broo helpless:true",
    "/rq attack Broo draw:true",
    "/rq attack Broo all_out:skill",
    "/rq technique break target:Broo",
    "/rq technique entangle target:Broo",
    "/rq first-aid Broo",
    "/rq first-aid Broo location:hed",
    "/rq check listen hearing:Broo",
    "/rq odds Broo",
    "/rq odds Broo defence:dodge",
    "/rq check sneak by:Broo",
    "/rq damage Broo amount:1",
    "/char show name:Broo",
    "/dr",
)
GM_LINES = (
    "/rq check sneak by:Broo",
    "/rq check DEX by:Broo",
    "/rq resist active:10 passive:10 by:Broo",
    "/rq act move by:Broo",
    "/rq act run by:Broo",
    "/rq act look by:Broo",
    "/rq act escape by:Broo",
    "/rq intent by:Broo plan:attack",
    "/rq damage Broo amount:2d6+3",
    "/rq fatigue by:Broo event:march hours:1",
    "/rq odds Harl by:Broo",
    "/undo",
)


def play(rng):
    """Lines with who types them."""
    while True:
        yield rng.choice(PLAYER_LINES), "Ana"
        yield rng.choice(GM_LINES), "GM"
        if rng.random() < 0.5:
            yield "/rq attack Harl by:Broo", "GM"
            yield f"/defend choice:{rng.choice(['parry', 'dodge'])}", "Ana"
        yield "/fight next", "GM"


@pytest.mark.parametrize("seed", range(10))
def test_random_play_shows_only_outcomes(new_table, seed):
    rng = random.Random(seed)
    twins = seated(new_table, ogre(rng), ogre(rng))
    twins("/char reveal name:Broo")
    if seed % 2:
        twins("/fight start name:Harl, Broo")
        twins("/fight next")
    for _, (line, user) in zip(range(30), play(rng), strict=False):
        if twins(line, user, disclosed=DISCLOSED) is None:
            return
    twins.look_around()


@pytest.mark.parametrize(("face", "words"), [(20, "20 against 60%: success\n"), (12, "special, but a success")])
def test_a_defence_over_100_shows_only_when_it_changes_the_grade(new_table, face, words):
    twins = seated(new_table, f"enc 6, dodge {90 if face == 20 else 120}", "enc 6, dodge 130")
    answers = twins("/rq attack Broo", "Ana", f"attack={face} defence=96 location=12 damage=1")
    assert words in answers[1]["public"]


def test_an_attack_over_100_does_not_show_in_the_defence(new_table):
    twins = seated(new_table, "club 90% (1d4, crush)", "club 120% (1d4, crush)")
    twins("/rq attack Harl by:Broo", dice="attack=50")
    assert "against 50%" in twins("press Parry", "Ana", "defence=20 damage=1")[1]["public"]


def test_a_mistyped_location_lists_no_npcs_body(new_table):
    twins = seated(new_table, "str 10", "location tail (1-10, hp 1/3), location maw (11-20, hp 1/3, head)")
    for location in ("tale", "xyz", "tail", "head", "hindquarters"):
        twins(f"/rq first-aid Broo location:{location}", "Ana")
    twins.suggest_alike("rq first-aid", "location", target="Broo")
    table = twins.tables[1]
    table("/char set name:Broo stats:tail 1")
    assert table("/rq first-aid Broo location:Tail", "Ana", "check=40 healing=2")["healed"] == 2


def test_a_player_cannot_tell_two_npcs_apart_by_their_numbers(new_table):
    twins = Twins(new_table, "runequest", ["Ana"])
    twins(f"/char new name:Harl player:Ana stats:enc 6, max hp 60, {SWORD}, sai 50% (1d6, crush), break, first aid 50")
    twins.differ(
        "/char new name:Broo stats:armor 1, max hp 40, club 60% (2d8, crush, parry 30%, ap 19, sr 3)",
        "/char new name:Broo stats:armor 3, max hp 50, enc 9, club 70% (1d8+4, crush, parry 35%, ap 17, sr 4)",
    )
    twins("/fight start name:Harl, Broo")
    twins("/fight next")
    twins("/rq attack Broo", "Ana", "attack=3 defence=80 location=12 damage=5")
    twins("/rq odds Broo", "Ana")
    twins("/rq intent by:Broo plan:attack")
    twins("/rq attack by:Broo target:Harl", dice="attack=50")
    twins("press Take it", "Ana", "location=12 damage=4,4")
    twins("/rq technique break target:Broo", "Ana", "attack=40 resist=90")
    twins("/fight next")
    twins("/fight next")
    twins("/rq first-aid Broo", "Ana", "check=40 healing=2")
    twins("/rq act run by:Broo", dice="check=10")
    twins.look_around()


@pytest.mark.parametrize("line", ["/rq attack Harl by:Broo", "/rq damage Harl amount:3"])
def test_the_victim_of_a_hidden_blow_learns_the_wound_and_not_the_attacker(runequest, line):
    add(runequest, "Harl", "", "Ana")
    add(runequest, "Broo", "club 60% (1d4, crush)")
    hidden = runequest(f"{line} visibility:gm", dice="attack=50 location=12 damage=3")
    assert (hidden.public, "chest 2/5" in hidden.private["Ana"], "Broo" in hidden.private["Ana"]) == ("", True, False)


def test_the_fight_card_does_not_count_an_npcs_hidden_action(new_table):
    twins = seated(new_table, "scan 40", "scan 40")
    twins("/fight start name:Harl, Broo")
    twins("/fight next")
    twins.differ("/rq act look by:Broo visibility:gm", "/rq check scan by:Broo visibility:gm")
    twins.look_around()
