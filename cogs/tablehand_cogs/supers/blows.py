"""From an attack's options to the blow that it is, and the effort behind it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules.supers.combat import AIMS, Blow, is_strong, passes_through
from tablehand.rules.supers.roller import Effort, Roller
from tablehand.rules.supers.sheet import Sheet
from tablehand.rules.supers.weapons import EXAMPLES, Harm, Weapon, example_called, skill_for
from tablehand.text import code, listing
from tablehand_cogs.supers.efforts import Asked, effort_for

_MOST_OFFERED = 12


@dataclass(frozen=True)
class Called:
    """An attack's options as they were typed, but for those of its roll."""

    weapon: str | None = None
    tier: int | None = None
    aim: str | None = None
    touch: bool = False
    effect: str | None = None
    ranged: bool | None = None
    area: bool | None = None
    muscle: bool | None = None
    kind: Harm | None = None
    unaware: bool = False
    cover: bool | None = None
    armor: bool | None = None

    def _named(self, typed: str, saved: Mapping[str, Weapon]) -> tuple[str, Weapon]:
        """A weapon that is neither saved nor an example will do, if it has a tier or needs none."""
        if name := names.lookup(typed, {name: name for name in saved}):
            return name, saved[name]
        if example := example_called(typed):
            return typed.lower(), example
        known = [*saved, *EXAMPLES]
        if close := names.near_miss(typed, known):
            raise names.not_found(typed, [close], "weapon")
        if not (self.tier or self.touch or self.effect):
            choices = listing(list(dict.fromkeys(known))[:_MOST_OFFERED], "or")
            raise Refusal(f"There is no weapon called {typed}. Give it a {code('tier:')}, or choose {choices}.")
        return typed, Weapon(tier=self.tier or 1)

    def _unnamed(self, saved: Mapping[str, Weapon], skill: str) -> tuple[str, Weapon]:
        """With no tier, it is the first weapon saved that suits the other options, or else a punch."""
        if self.tier:
            return "", Weapon(tier=self.tier)
        at_hand = [*saved.items(), ("punch", EXAMPLES["punch"])]
        if self.touch and not self.ranged:
            return at_hand[-1]
        in_reach = [each for each in at_hand if self.ranged in (None, each[1].ranged)] or at_hand
        trained = [each for each in in_reach if skill and skill_for(each[1], [skill]) == skill]
        return (trained or in_reach)[0]

    def blow(self, saved: Mapping[str, Weapon], skill: str = "") -> Blow:
        name, weapon = self._named(self.weapon, saved) if self.weapon else self._unnamed(saved, skill)
        weapon = weapon.but(tier=self.tier, ranged=self.ranged, area=self.area, muscle=self.muscle, kind=self.kind)
        if self.cover and not weapon.ranged:
            raise Refusal(f"Cover counts only against a ranged attack. Add {code('ranged:true')}, or leave it out.")
        return Blow(
            name=name,
            weapon=weapon,
            aim=AIMS[self.aim or ("weak" if self.effect else "body")],
            touch=self.touch,
            effect=self.effect or "",
            unaware=self.unaware,
            cover=self.cover,
            armor=self.armor,
        )


def prepare(
    attacker: Roller, called: Called, asked: Asked, target: Sheet, *, discreet: bool = False
) -> tuple[Blow, Effort]:
    """With `discreet`, a refusal must not list the attacker's weapons."""
    body, saved = attacker.body, attacker.body.weapons
    if discreet and called.weapon and not names.lookup(called.weapon, saved):
        saved = {}
    blow = called.blow(saved, asked.skill or "")
    weapon = blow.weapon
    usual = Effort(weapon.ability, skill_for(weapon, attacker.mind.skills), harmful=blow.does_damage)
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
