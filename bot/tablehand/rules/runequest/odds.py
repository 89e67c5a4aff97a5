"""The exact chances of an attack."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from tablehand.rules.runequest.contest import Exchange, exchange, opposed
from tablehand.rules.runequest.grades import Chance, Check, Grade
from tablehand.rules.runequest.rounds import Defence


def _grade_odds(chance: Chance) -> dict[Grade, Fraction]:
    counts = Counter(Check(chance=chance, face=face).grade for face in range(1, 101))
    return {grade: Fraction(count, 100) for grade, count in counts.items()}


def exchange_odds(
    attack: Chance, defence: tuple[Defence, Chance] | None = None, *, helpless: bool = False
) -> dict[Exchange, Fraction]:
    """The exact chance of each way that an attack can come out."""
    answers: dict[tuple[Defence, Grade] | None, Fraction] = {None: Fraction(1)}
    if defence:
        attack, defending = opposed(attack, defence[1])
        answers = {(defence[0], grade): odds for grade, odds in _grade_odds(defending).items()}
    found: dict[Exchange, Fraction] = {}
    for grade, attack_odds in _grade_odds(attack).items():
        for answer, answer_odds in answers.items():
            result = exchange(grade, answer, helpless=helpless)
            found[result] = found.get(result, 0) + attack_odds * answer_odds
    return found


class HitOdds(NamedTuple):
    by_grade: dict[Grade, Fraction]
    """Of the hits that meet no parry."""
    parried: Fraction

    @property
    def clean(self) -> Fraction:
        return sum(self.by_grade.values(), Fraction())


def hit_odds(attack: Chance, defence: tuple[Defence, Chance] | None, *, helpless: bool) -> HitOdds:
    by_grade, parried = dict.fromkeys(Grade, Fraction()), Fraction()
    for result, odds in exchange_odds(attack, defence, helpless=helpless).items():
        if result.parry:
            parried += odds
        elif result.lands:
            by_grade[result.grade] += odds
    return HitOdds({grade: odds for grade, odds in by_grade.items() if odds}, parried)
