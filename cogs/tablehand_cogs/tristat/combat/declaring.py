"""The options of an attack, and the swings that they declare. The odds of an attack start from the same ones."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import typed_actor
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Text, Typing, Whole
from tablehand.refusal import Refusal
from tablehand.rules.tristat.checks import Modifier, skill_bonus
from tablehand.rules.tristat.combat.arsenal import choose_weapon, openers
from tablehand.rules.tristat.combat.fighter import MAX_POINTS, Swing
from tablehand.rules.tristat.combat.modes import Mode, in_mode
from tablehand.rules.tristat.combat.techniques import SITUATIONS, Footing, read_situations
from tablehand.rules.tristat.combat.weapon import Style, Trait, Weapon
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.specials.items import UNARMED
from tablehand.text import code
from tablehand_cogs.tristat.combat.clock import round_now
from tablehand_cogs.tristat.combat.exchange import suggest_situations


def suggest_weapon(context: Context, typing: Typing) -> list[str]:
    actor = typed_actor(context, typing, Sheet)
    return names.suggestions(typing.text, [*openers(actor), UNARMED]) if actor else []


WeaponName = Annotated[str | None, Text("A special attack on the sheet", 40, suggest=suggest_weapon)]
Damage = Annotated[int | None, Whole("The maximum damage of any other weapon", 0, MAX_POINTS)]
FiringMode = Annotated[Mode | None, Choice("How the weapon is used")]
Situations = Annotated[
    str | None, Text("Such as: called shot 4, ricochet, surprise", suggest=partial(suggest_situations, "attack"))
]


def attack_situations(context: Context, typed: str | None) -> dict[str, int]:
    return read_situations(typed, "attack", context.document(TriStatSettings))


@dataclass(frozen=True)
class Declaration:
    situations: dict[str, int]
    modifiers: list[Modifier]
    weapon: str | None = None
    mode: Mode | None = None
    skill: str | None = None
    damage: int | None = None
    style: Style | None = None
    then: str | None = None

    def swing(self, context: Context, attacker: Sheet) -> Swing:
        settings, situations = context.document(TriStatSettings), self.situations
        chosen = choose_weapon(attacker, settings, self.weapon, self.damage, self.style, self.then)
        weapon = _for_situations(in_mode(chosen, self.mode), attacker, situations)
        if self.skill and weapon["attack_stat"]:
            raise Refusal(f"{weapon.name} is rolled with Power Usage and no other skill. Leave out {code('skill:')}.")
        earlier = attacker.two_weapon_attacks_made.during(round_now(context)) if "two weapons" in situations else 0
        penalties = Footing(attacker, "attack", weapon, settings, earlier).penalties(situations)
        return Swing(
            attacker=attacker.id,
            weapon=weapon,
            skill=skill_bonus(attacker, self.skill),
            modifiers=[*penalties, *self.modifiers],
            situation_penalty=sum(amount for _, amount in penalties),
            imposed=[(name, amount) for name, amount in situations.items() if SITUATIONS[name].imposed],
        )


def _for_situations(weapon: Weapon, attacker: Sheet, situations: dict[str, int]) -> Weapon:
    if "indirect" in situations and not weapon.each("indirect"):
        raise Refusal("An indirect shot needs a weapon with Indirect.")
    for name in situations:
        if technique := SITUATIONS[name].technique:
            if not attacker.technique(technique):
                raise Refusal(f"{attacker.name} lacks {technique}. A sheet gains it as {code(technique.lower())}.")
            weapon = weapon.plus(Trait(name="feat", source=technique, word=name))
    return weapon
