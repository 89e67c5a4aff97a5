"""From an attack's options to the blow that it is, and the effort behind it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules.supers.combat import Aim, Blow, is_strong, passes_through
from tablehand.rules.supers.roller import Effort, Roller
from tablehand.rules.supers.sheet import Sheet
from tablehand.rules.supers.weapons import EXAMPLES, Harm, Weapon
from tablehand.text import code
from tablehand_cogs.supers.efforts import Asked, effort_for


@dataclass(frozen=True)
class Called:
    """An attack's options as they were typed, but for those of its roll."""

    weapon: str | None = None
    tier: int | None = None
    aim: Aim | None = None
    touch: bool = False
    effect: str | None = None
    ranged: bool | None = None
    area: bool | None = None
    muscle: bool | None = None
    kind: Harm | None = None
    unaware: bool = False
    cover: bool | None = None
    armor: bool | None = None

    def blow(self, saved: Mapping[str, Weapon]) -> Blow:
        """With neither a weapon nor a tier, it is the first weapon saved, or else a punch."""
        known = {**saved, **EXAMPLES, **saved}
        if self.tier and not self.weapon:
            name, weapon = "", Weapon(tier=self.tier)
        else:
            name = names.spelling(self.weapon, known, "weapon") if self.weapon else next(iter(known))
            weapon = known[name]
        weapon = weapon.but(tier=self.tier, ranged=self.ranged, area=self.area, muscle=self.muscle, kind=self.kind)
        if self.cover and not weapon.ranged:
            raise Refusal(f"Cover counts only against a ranged attack. Add {code('ranged:true')}, or leave it out.")
        return Blow(
            name=name,
            weapon=weapon,
            aim=self.aim or ("weak" if self.effect else "body"),
            touch=self.touch,
            effect=self.effect or "",
            unaware=self.unaware,
            cover=self.cover,
            armor=self.armor,
        )


def prepare(attacker: Roller, called: Called, asked: Asked, target: Sheet) -> tuple[Blow, Effort]:
    body, blow = attacker.body, called.blow(attacker.body.weapons)
    weapon, skills = blow.weapon, {skill: skill for skill in attacker.mind.skills}
    usual = Effort(weapon.ability, names.lookup(weapon.skill, skills) or weapon.skill, harmful=blow.does_damage)
    effort = effort_for(attacker, asked, usual, target)
    if not effort.telekinetic and (body.phase == "dense" or passes_through(weapon, body)):
        why = "cannot move" if body.phase == "dense" else "can attack only with energy"
        raise Refusal(f"{body.name} is {body.phase}, and {why}. Change back with {code('/power phase')}.")
    if any(trait.fails for trait in attacker.traits_in(effort).values()):
        raise Refusal(f"A trait makes that impossible for {body.name}. Attack some other way.")
    if effort.telekinetic and not called.weapon and not called.tier:
        blow = replace(called, tier=1, ranged=called.ranged is not False).blow({})
        blow = blow.model_copy(update={"name": body.holding})
        effort = effort if asked.skill else replace(effort, skill="")
    return blow.model_copy(update={"strong": is_strong(attacker, blow.weapon, effort)}), effort
