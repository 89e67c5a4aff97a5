import pytest

from tests.support.rulebooks import load

DUELS = """
stats.art = { names = ["edge", "guile"], min = 0, max = 5 }
derived.ward = "@guile + 1"
counters.vigour = { max = "5 + @edge", start = "5 + @edge", at_min = { say = "They fall.", do = ["@fallen = 1"] } }
counters.charm = { max = 2, start = 2, reset = "session" }
conditions.fallen = { out = true }
fight = { initiative = "1d6 + @guile", health = "vigour" }
creatures.cutpurse = "edge 1d4, guile 1"

[checks.feat]
with = { art = "art", bonus = 0, rash = false }
roll.pool = "(art + bonus + rash)d6"
let.hits = "count(pool, >=5)"
bands = [
  { name = "Flair", if = "hits >= 2", tone = "great" },
  { name = "Done", if = "hits = 1" },
  { name = "Slip", do = ["@vigour -= 2"] },
]
also = [{ name = "Stumble", if = "count(pool, =1) >= 2", do = ["@vigour -= 1"] }]
redo.dare = { if = "@charm > 0", do = ["@charm -= 1"], reroll.pool = "2-4" }
redo.choose = { reroll.pool = "pick 2" }
redo.insist = { if = "@charm > 0", do = ["@charm -= 1"], let.hits = "hits + 1", times = 3 }

[checks.lunge]
roll.thrust = "1d6 + @edge"
ask = ["turn aside", "bear it"]

[checks."turn aside"]
if = "@target.guile > 0"
roll.turned = "1d6 + @target.ward"
bands = [{ name = "Touched", if = "thrust > turned", do = ["@target.vigour -= thrust - turned"] }, { name = "Turned" }]

[checks."bear it"]
bands = [{ name = "Borne", do = ["@target.vigour -= thrust"] }]
"""


@pytest.fixture
def custom(new_table):
    return new_table("custom")


@pytest.fixture
def duels_text():
    return DUELS


@pytest.fixture
def duels(custom):
    """Ana's Ines has 8 vigour and Ben's Bo has 6. Rat is an NPC with 7."""
    load(custom, DUELS)
    custom("/char new Ines player:Ana stats:edge 3, guile 1, dr 2")
    custom("/char new Bo player:Ben stats:edge 1, guile 2, dr 2")
    custom("/char new Rat stats:edge 2, guile 0")
    custom("/char reveal Rat")
    return custom
