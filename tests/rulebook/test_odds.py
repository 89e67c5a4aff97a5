"""A check's odds, against making it with every way that its dice can fall."""

from collections import Counter
from itertools import product

import pytest

from tests.support.rulebooks import load

CASES = [
    ("3d4", "pool >= 8", "highest(pool) = 4"),
    ("3d4", "count(pool, >=3) >= 2", "count(pool, =1) > count(pool, >=3)"),
    ("3d4kh2", "lowest(pool) >= 3", "pool = 5"),
    ("3d4kl1 + 2", "pool > extra", "count(pool, <2) = 1"),
    ("3d4 * 2 - 1", "count(pool, >=extra) = 3", "highest(pool) - lowest(pool) >= 2"),
    ("1d4 - 2d4", "pool < -extra", "highest(pool) = extra"),
]


@pytest.mark.parametrize(("roll", "first", "also"), CASES)
def test_odds_agree_with_brute_force(custom, roll, first, also):
    load(
        custom,
        f"""
        [checks.try]
        by = "anyone"
        roll = {{ pool = "{roll}", extra = "1d3" }}
        bands = [{{ name = "Yes", if = "{first}" }}, {{ name = "No" }}]
        also = [{{ name = "Too", if = "{also}" }}]
        """,
    )
    seen = Counter()
    for *faces, extra in product(*[range(1, 5)] * 3, range(1, 4)):
        answer = custom("/check try", dice=f"pool={','.join(map(str, faces))} extra={extra}")
        seen.update([answer["band"], *answer["also"]])
    odds = custom("/check try odds:true")
    assert odds["chances"] == pytest.approx({name: seen[name] / 192 for name in ("Yes", "No", "Too")})
    assert not odds.rolls


def test_odds_follow_a_contest_to_its_default_answer(duels):
    assert duels("/check lunge target:Bo odds:true", "Ana")["chances"]["Touched"] == pytest.approx(15 / 36)


def test_a_large_pool_with_two_counts(duels):
    chances = duels("/check feat with:art=40 odds:true", "Ana")["chances"]
    assert chances["Slip"] == pytest.approx((2 / 3) ** 40)
    assert chances["Stumble"] == pytest.approx(1 - (5 / 6) ** 40 - 40 / 6 * (5 / 6) ** 39)


def test_odds_that_rest_on_an_npc_are_for_the_gm(duels):
    assert "only the GMs" in duels.refuses("/check lunge target:Rat odds:true", "Ana")
    assert not duels("/check lunge target:Rat by:Ines odds:true").public
