"""Attack against parry or dodge, and what a skill over 100 allows."""

from collections.abc import Sequence
from typing import NamedTuple

from tablehand.refusal import Refusal
from tablehand.rules.runequest.checks import boosts, skill_chance
from tablehand.rules.runequest.grades import Chance, Grade
from tablehand.rules.runequest.magic.weapon_spells import weapon_boosts
from tablehand.rules.runequest.rounds import Defence, RoundState, in_hand
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import COMBAT

FULL = COMBAT.full_skill

_ESCALATED = {
    Grade.FAILURE: Grade.SUCCESS,
    Grade.SUCCESS: Grade.SPECIAL,
    Grade.SPECIAL: Grade.CRITICAL,
    Grade.CRITICAL: Grade.SUPERCRITICAL,
}


def attack_chance(sheet: Sheet, weapon: str | None, percent: int, *, all_out: bool = False) -> Chance:
    half_again = ("all-out", percent // 2 if all_out else 0)
    return skill_chance(sheet, weapon or "", percent, half_again, *weapon_boosts(sheet, weapon, "attack"))


def parry_chance(sheet: Sheet, item: str) -> Chance:
    return skill_chance(sheet, f"{item} parry", sheet.weapons[item].parry or 0, *boosts(sheet, "parry"))


def parrying_items(sheet: Sheet, fighter: RoundState | None) -> list[str]:
    """Best first: by skill, then by armour points."""
    items = [name for name in in_hand(sheet, fighter) if sheet.weapons[name].parry is not None]
    return sorted(items, key=lambda name: (-(sheet.weapons[name].parry or 0), -sheet.ap_of(name)))


def defence_chances(sheet: Sheet, fighter: RoundState | None) -> dict[Defence, Chance]:
    chances: dict[Defence, Chance] = {}
    if items := parrying_items(sheet, fighter):
        chances["parry"] = parry_chance(sheet, items[0])
    if "dodge" in sheet.skills:
        chances["dodge"] = skill_chance(sheet, "dodge", sheet.skills["dodge"])
    return chances


def best_defence(sheet: Sheet, fighter: RoundState | None) -> Defence | None:
    """The one in their statement of intent, or else the likelier."""
    chances = defence_chances(sheet, fighter)
    if fighter and fighter.intent and fighter.intent.defence in chances:
        return fighter.intent.defence
    return max(chances, key=lambda defence: chances[defence].total, default=None)


def even_split(skill: int, attacks: int) -> list[int]:
    """Full shares, and the rest in the last: 325 in three is 100, 100 and 125."""
    return [FULL] * (attacks - 1) + [skill - FULL * (attacks - 1)]


def require_fair_split(skill: int, shares: Sequence[int]) -> None:
    if sum(shares) > skill or min(shares) < 1 or sum(share < FULL for share in shares) > 1:
        raise Refusal(f"The shares must come to no more than the skill of {skill}%, and only one may be under {FULL}.")


def share_of(chance: Chance, share: int) -> Chance:
    return chance.plus(("split off", share - chance.total))


def opposed(attack: Chance, defence: Chance) -> tuple[Chance, Chance]:
    """What each side has over 100 comes off the other's chance."""
    reason = f"foe's skill over {FULL}"
    return attack.plus((reason, min(0, FULL - defence.total))), defence.plus((reason, min(0, FULL - attack.total)))


class Exchange(NamedTuple):
    """How an attack and a defence came out. `grade` is the attack's, after escalation."""

    grade: Grade
    dodged: bool = False
    parry: Grade | None = None
    """The grade of a parry that met the blow."""

    @property
    def lands(self) -> bool:
        return self.grade.at_least(Grade.SUCCESS) and not self.dodged


def exchange(attack: Grade, defence: tuple[Defence, Grade] | None = None, *, helpless: bool = False) -> Exchange:
    grade = _ESCALATED.get(attack, attack) if helpless else attack
    if defence == ("dodge", Grade.FUMBLE) and grade is Grade.FAILURE:
        return Exchange(Grade.SUCCESS)
    if defence is None or not (grade.at_least(Grade.SUCCESS) and defence[1].at_least(Grade.SUCCESS)):
        return Exchange(grade)
    how, defended = defence
    return Exchange(grade, dodged=defended.at_least(grade)) if how == "dodge" else Exchange(grade, parry=defended)
