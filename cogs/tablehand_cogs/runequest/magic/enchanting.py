"""/magic enchant: making an enchantment, and laying conditions on it."""

from dataclasses import dataclass
from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import Several
from tablehand.engine.options import Choice, Flag, Text, Whole
from tablehand.engine.reply import Line, Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.kit.options import Bonus, Penalty
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.items import within_limit
from tablehand.rules.runequest.grades import Grade, Modifier, given
from tablehand.rules.runequest.magic import enchantments as rules
from tablehand.rules.runequest.magic.caster import Conditions, Enchantment, EnchantmentKind
from tablehand.rules.runequest.magic.enchantments import MAX_ENCHANTMENTS, MatrixSpell
from tablehand.rules.runequest.magic.power import change_pow, require_pow
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import skill_chance
from tablehand.rules.runequest.stat_block import free_name
from tablehand.rules.runequest.tables import MAGIC
from tablehand.text import code, listing
from tablehand_cogs.runequest.common import TONES, Actor, check_line, experience_line
from tablehand_cogs.runequest.magic.common import magic, suggest_enchantment

_SKILL = "enchant"


@dataclass(frozen=True)
class Terms:
    """The conditions asked for: those that name characters, and any others, which the GM judges."""

    users: list[Sheet]
    targets: list[Sheet]
    others: Conditions | None

    @property
    def conditions(self) -> Conditions | None:
        return rules.all_conditions([self.others, "user" if self.users else None, "target" if self.targets else None])

    def lay_on(self, holder: Sheet, name: str) -> None:
        made, tuned = holder.enchantments[name], rules.attunement(holder, name)
        conditions = rules.all_conditions([made.conditions, self.conditions])
        holder.enchantments[name] = made.model_copy(update={"conditions": conditions})
        users = [each.id for each in self.users] or tuned.users
        targets = [each.id for each in self.targets] or tuned.targets
        holder.attunements[name] = tuned.model_copy(update={"users": users, "targets": targets})

    def require_open(self, kind: EnchantmentKind, *, shared: bool) -> None:
        if self.users and not (shared or kind == "matrix"):
            raise Refusal(f"Only an item made with {code('shared:true')} can have other {code('users:')}.")

    def lines(self) -> list[Line]:
        return [
            f"Besides its maker, it serves only {listing(self.users)}." if self.users else None,
            f"It works only on {listing(self.targets)}." if self.targets else None,
            "The GM judges its other conditions." if self.others else None,
        ]


def _pay(sheet: Sheet, cost: int) -> str:
    change_pow(sheet, -cost)
    return f"Costs {cost} POW, leaving {sheet.natural('pow')}."


def _add_conditions(sheet: Sheet, name: str, terms: Terms) -> Reply:
    made, cost = sheet.enchantments[name], MAGIC.later_conditions_pow
    if not rules.serves(sheet, name):
        raise Refusal(f"The {name} does not serve {sheet.name}, who therefore cannot change it.")
    if not (terms.users or terms.targets) and made.conditions in (terms.others, "both"):
        raise Refusal(f"The {name} has those conditions already.")
    terms.require_open(made.kind, shared=made.shared)
    terms.lay_on(sheet, name)
    heading = f"{sheet} lays conditions on the {name}"
    return say(heading, *terms.lines(), _pay(sheet, cost), to=sheet_audience(sheet), facts={"cost": cost})


def _ritual(turn: Turn, sheet: Sheet, modifiers: list[Modifier]) -> tuple[Grade, list[Line]]:
    """A sheet with no Enchant skill leaves the ritual to the GM, and it is taken to have worked."""
    if _SKILL not in sheet.skills:
        if any(amount for _, amount in modifiers):
            raise Refusal(f"{sheet.name} has no Enchant skill to roll. A sheet gains it as {code('enchant 30%')}.")
        return Grade.SUCCESS, []
    check = skill_chance(sheet, _SKILL, sheet.skills[_SKILL]).plus(*modifiers).roll(turn.dice("check", sheet))
    return check.grade, [check_line("Enchant", check, sheet), experience_line(sheet, _SKILL, check.grade)]


def _spoiled(sheet: Sheet, name: str, cost: int, grade: Grade, working: list[Line]) -> Reply:
    lost = cost if grade is Grade.FUMBLE else 0
    return say(
        f"{sheet} fails to enchant the {name}",
        *working,
        _pay(sheet, lost) if lost else "No POW is lost.",
        tone=TONES[grade],
        to=sheet_audience(sheet),
        facts={"grade": grade, "cost": lost, "capacity": 0},
    )


def _capacity_line(spell: MatrixSpell, faces: list[int]) -> str:
    dice = f"{len(faces)}d{MAGIC.matrix_die[spell]} ({', '.join(map(str, faces))})"
    return f"It holds {dice} = {sum(faces)} MP. Fill it with {code('/magic store')}."


def _new_kind(kind: EnchantmentKind | None, spell: MatrixSpell | None, *, shared: bool) -> EnchantmentKind:
    if spell and kind not in (None, "matrix"):
        raise Refusal(f"{code('spell:')} is only for {code('kind:matrix')}. Leave it out.")
    if (kind := "matrix" if spell else kind) is None:
        raise Refusal(f"Say what {code('kind:')} of enchantment it is.")
    if kind == "matrix" and spell is None:
        raise Refusal(f"Say which {code('spell:')} makes the matrix, since each stores a different amount.")
    if kind == "matrix" and shared:
        raise Refusal(f"Anyone can use a matrix, so leave out {code('shared:')}.")
    return kind


@magic.command("enchant", example="name:crystal kind:matrix pow:2 spell:sorcery")
def enchant(
    turn: Turn,
    name: Annotated[str, Text("The item. Name a binding for its species", 40, suggest=suggest_enchantment)],
    kind: Annotated[EnchantmentKind | None, Choice("A matrix stores MP")] = None,
    pow_: Annotated[int | None, Whole("The POW to put in, if more than 1", 1, 50)] = None,
    spell: Annotated[MatrixSpell | None, Choice("Matrix: which version of the spell")] = None,
    shared: Annotated[bool, Flag("Let others use it, for 1 more POW")] = False,
    users: Annotated[list[Sheet] | None, Several("Condition: it serves only you and these", "known")] = None,
    targets: Annotated[list[Sheet] | None, Several("Condition: it works only on these", "known")] = None,
    conditions: Annotated[Conditions | None, Choice("Other conditions, which the GM judges")] = None,
    bonus: Bonus = 0,
    penalty: Penalty = 0,
    *,
    by: Actor,
) -> Reply:
    """Spend POW on an enchantment, or lay conditions on one that is made.

    It takes an Enchant roll if the sheet has that skill. Conditions are free at the making, and cost 1 POW later.
    """
    terms = Terms(users or [], targets or [], conditions)
    if made := names.lookup(name, {each: each for each in by.enchantments}):
        if kind or pow_ or spell or shared or bonus or penalty or not terms.conditions:
            raise Refusal(f"The {made} is made already. Give only conditions for it, or choose another name.")
        return _add_conditions(by, made, terms)
    kind = _new_kind(kind, spell, shared=shared)
    terms.require_open(kind, shared=shared)
    name, power = free_name(by, name, "item"), pow_ or 1
    within_limit([*by.enchantments, name], MAX_ENCHANTMENTS, "enchantments")
    require_pow(by, cost := rules.enchantment_cost(kind, power, shared=shared))
    grade, working = _ritual(turn, by, given(bonus, penalty))
    if not grade.at_least(Grade.SUCCESS):
        return _spoiled(by, name, cost, grade, working)
    faces = rules.roll_matrix(turn.dice("storage", by), spell, power) if spell else []
    by.enchantments[name] = Enchantment(kind=kind, size=sum(faces) or power, shared=shared)
    terms.lay_on(by, name)
    usual = "Anyone can use it." if shared or spell else "Only its maker and their familiar can use it."
    return say(
        f"{by} enchants the {name}",
        _capacity_line(spell, faces) if spell else None,
        None if terms.users else usual,
        *terms.lines(),
        *working,
        _pay(by, cost),
        tone=Tone.GOOD,
        to=sheet_audience(by),
        facts={"cost": cost, "capacity": sum(faces)} | ({"grade": grade} if working else {}),
    )
