"""Whatever is cast by or at an NPC, a player sees the same at two tables where its sheet differs."""

import random

import pytest

from tests.support.secrets import Twins

SPIRIT = "heal 2 (spirit), befuddle 2 (spirit), bladesharp 2 (spirit), disruption 1 (spirit), repair 1 (spirit)"
SORCERY = "tap str 70% (sorcery), damage boost 70% (sorcery), diminish siz 70% (sorcery), palsy 70% (sorcery)"
MAGE = f"enc 6, int 25, pow 40, con 30, {SPIRIT}, {SORCERY}, multispell 60, duration 30, sword 50% (1d8, slash)"

# Rolls that come out the same against any sheet below, since the table is meant to see how each one went.
ROLLS = (
    "check=30 check.2=30 resist=3 resist.2=3 attack=3 defence=97 effort=97",
    "check=30 check.2=30 resist=97 resist.2=97 attack=97 defence=3 effort=97",
    "check=100 check.2=100 resist=3 resist.2=3 attack=97 defence=97 effort=97",
)
DISCLOSED = ("outcome", "grade")

BY_A_PLAYER = (
    "/magic cast spell:befuddle target:Hag",
    "/magic cast spell:bladesharp target:Hag",
    "/magic cast spell:bladesharp target:Hag item:axe",
    "/magic cast spell:disruption target:Hag",
    "/magic cast spell:heal target:Hag location:left leg",
    "/magic cast spell:repair target:Hag item:axe",
    "/magic cast spell:tap str 2 target:Hag",
    "/magic cast spell:palsy target:Hag, Berra",
    "/magic cast spell:heal by:Hag",
    "/magic maintain spell:diminish siz target:Hag",
    "/magic maintain spell:damage boost target:Hag",
    "/magic end spell:damage boost target:Hag",
    "/magic spirit-combat target:Hag",
    "/magic possess target:Hag",
    "/magic give name:ring target:Hag",
    "/magic use name:ring target:Hag",
    "/downtime plan activity:train subject:sword teacher:Hag weeks:1",
    "/downtime march party:Hag",
)
BY_THE_GM = (
    "/magic cast spell:protection by:Hag",
    "/magic cast spell:bludgeon by:Hag",
    "/magic cast spell:shield by:Hag",
    "/magic cast spell:demoralize target:Berra by:Hag",
    "/magic cast spell:tap con target:Berra by:Hag",
    "/magic maintain spell:enhance siz 2 by:Hag",
    "/magic enchant name:gem spell:spirit by:Hag",
    "/magic learn spell:glamour by:Hag",
    "/magic rest hours:3 by:Hag",
    "/downtime grant checks:1 target:Hag",
    "/downtime pow-gain by:Hag",
    "/downtime plan activity:train subject:club by:Hag",
    "/downtime advance weeks:3",
)


def hag(chance):
    """A stat block in which every number is drawn anew. She stays far from any wound that would show."""
    numbers = [f"{name} {chance.randint(14, 19)}" for name in ("str", "int", "dex")]
    numbers += [f"{name} {chance.randint(60, 90)}" for name in ("con", "siz", "pow")]
    spells = [f"{name} {chance.randint(1, 3)} (spirit)" for name in ("protection", "bludgeon", "demoralize")]
    skills = [f"{name} {chance.randint(70, 90)}% (sorcery)" for name in ("tap con", "enhance siz")]
    arms = [f"club {chance.randint(20, 90)}% (1d6, crush)", *chance.choice(([], ["axe 40% (1d8, slash, ap 8)"]))]
    others = [f"shield {chance.randint(20, 30)} (divine)", f"enc {chance.randint(0, 9)}", f"vis {chance.randint(0, 9)}"]
    return f'/char new name:Hag stats:"{", ".join(numbers + spells + skills + arms + others)}"'


@pytest.mark.parametrize("seed", range(6))
def test_magic_and_downtime_tell_players_nothing_of_an_npcs_sheet(new_table, seed):
    chance, twins = random.Random(seed), Twins(new_table, "runequest", ["Ana", "Bo"])
    twins(f'/char new name:Maro player:Ana stats:"{MAGE}, ring 1 (enchantment)"')
    twins('/char new name:Berra player:Bo stats:"enc 6, con 30"')
    twins.differ(hag(chance), hag(chance))
    twins("/char reveal name:Hag")
    steps = [(line, "Ana") for line in BY_A_PLAYER] + [(line, "GM") for line in BY_THE_GM]
    for line, user in chance.sample(steps, len(steps)):
        # Entered faces keep the two tables' dice in step, though an NPC's sheet decides how many are rolled.
        faces = f"{chance.choice(ROLLS)} location=20 damage=1 drain=1 tapped=1,1 total=1,1,1 wound=1,1,1"
        assert twins(line, user, faces, DISCLOSED if user == "Ana" else ()), line
    twins.look_around("/downtime calendar", "/char show name:Hag")
    for option in ("spell", "item", "location"):
        twins.suggest_alike("magic cast", option, by="Hag")
        twins.suggest_alike("magic cast", option, target="Hag")
