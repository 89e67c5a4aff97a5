"""Making an enchantment, and laying conditions on it."""

from collections.abc import Sequence
from typing import NamedTuple

from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.play import Rolls
from tablehand.rules.runequest.checks import SkillRoll, roll_skill, skill_chance
from tablehand.rules.runequest.grades import Grade, Modifier
from tablehand.rules.runequest.magic.caster import Conditions, Enchantment, EnchantmentKind
from tablehand.rules.runequest.magic.enchantments import (
    MAX_ENCHANTMENTS,
    MatrixSpell,
    all_conditions,
    attunement,
    enchantment_cost,
    roll_matrix,
    serves,
)
from tablehand.rules.runequest.magic.power import change_pow, require_pow
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import MAGIC
from tablehand.text import code

_SKILL = "enchant"


class Terms(NamedTuple):
    """The conditions asked for: those that name characters, and any others, which the GM judges."""

    users: list[Sheet]
    targets: list[Sheet]
    others: Conditions | None

    @property
    def conditions(self) -> Conditions | None:
        return all_conditions([self.others, "user" if self.users else None, "target" if self.targets else None])

    def lay_on(self, holder: Sheet, name: str) -> None:
        made, tuned = holder.enchantments[name], attunement(holder, name)
        conditions = all_conditions([made.conditions, self.conditions])
        holder.enchantments[name] = made.model_copy(update={"conditions": conditions})
        users = [each.id for each in self.users] or tuned.users
        targets = [each.id for each in self.targets] or tuned.targets
        holder.attunements[name] = tuned.model_copy(update={"users": users, "targets": targets})

    def require_open(self, kind: EnchantmentKind, *, shared: bool) -> None:
        if self.users and not (shared or kind == "matrix"):
            raise Refusal(f"Only an item made with {code('shared:true')} can have other {code('users:')}.")


def add_conditions(sheet: Sheet, name: str, terms: Terms) -> int:
    """Returns the POW that it cost."""
    made = sheet.enchantments[name]
    if not serves(sheet, name):
        raise Refusal(f"The {name} does not serve {sheet.name}, who therefore cannot change it.")
    if not (terms.users or terms.targets) and made.conditions in (terms.others, "both"):
        raise Refusal(f"The {name} has those conditions already.")
    terms.require_open(made.kind, shared=made.shared)
    terms.lay_on(sheet, name)
    change_pow(sheet, -MAGIC.later_conditions_pow)
    return MAGIC.later_conditions_pow


class Ritual(NamedTuple):
    """A sheet with no Enchant skill has no `roll`: the ritual is left to the GM, and is taken to have worked."""

    roll: SkillRoll | None
    cost: int
    storage: Sequence[int] = ()


def enchant(
    rolls: Rolls,
    sheet: Sheet,
    name: str,
    design: Enchantment,
    spell: MatrixSpell | None,
    terms: Terms,
    modifiers: list[Modifier],
) -> Ritual:
    """The design's size is the POW put in. A failure costs nothing, and a fumble all."""
    terms.require_open(design.kind, shared=design.shared)
    within_limit([*sheet.enchantments, name], MAX_ENCHANTMENTS, "enchantments")
    require_pow(sheet, cost := enchantment_cost(design.kind, design.size, shared=design.shared))
    roll = None
    if _SKILL in sheet.skills:
        roll = roll_skill(rolls, sheet, skill_chance(sheet, _SKILL, sheet.skills[_SKILL]).plus(*modifiers))
    elif any(amount for _, amount in modifiers):
        raise Refusal(f"{sheet.name} has no Enchant skill to roll. A sheet gains it as {code('enchant 30%')}.")
    if roll and roll.grade is Grade.FAILURE:
        return Ritual(roll, 0)
    change_pow(sheet, -cost)
    if roll and roll.grade is Grade.FUMBLE:
        return Ritual(roll, cost)
    storage = roll_matrix(rolls.dice("storage", sheet), spell, design.size) if spell else []
    sheet.enchantments[name] = design.model_copy(update={"size": sum(storage) or design.size})
    terms.lay_on(sheet, name)
    return Ritual(roll, cost, storage)
