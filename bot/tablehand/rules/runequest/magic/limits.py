"""How much magic a mind can hold and handle."""

from collections.abc import Sequence
from typing import Literal

from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.runequest.characteristics import divide_up
from tablehand.rules.runequest.magic.caster import Casting, Maintained, Weaving
from tablehand.rules.runequest.magic.spells import MAX_SPELLS, Spell, title
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import MAGIC
from tablehand.text import code


def free_int(sheet: Sheet) -> int:
    """INT, less points of spirit magic and the spells of sorcery held in mind."""
    spirit = sum(spell.level for spell in sheet.spells.values() if spell.tradition == "spirit")
    held = sum(spell.is_skill and not spell.shelved for spell in sheet.spells.values())
    return max(0, sheet.characteristic("int") - spirit - held)


def largest_spirit_spell(sheet: Sheet, rounding: Literal["up", "down"]) -> int:
    power = sheet.natural("pow")
    if "shaman" in sheet.roles or sheet.is_ordained:
        return divide_up(power, MAGIC.adept_pow_per_point)
    per_point = MAGIC.pow_per_point
    return divide_up(power, per_point) if rounding == "up" else power // per_point


def mp_allowed_by(skill: int) -> int:
    return skill // MAGIC.skill_per_mp


def maintenance_limit(sheet: Sheet) -> int:
    return free_int(sheet) * MAGIC.maintained_per_free_int


def maintenance_used(spells: Sequence[Maintained]) -> int:
    return sum(each.intensity for each in spells if not each.exempt)


def manipulations(spells: Sequence[Weaving]) -> int:
    """Every magic point after the first."""
    return sum(each.mp for each in spells) - 1


def _require_skill_for(sheet: Sheet, name: str, mp: int) -> None:
    if not mp:
        return
    if (skill := sheet.all_skills.get(name)) is None:
        raise Refusal(f"{sheet.name} has no {title(name)} skill. A sheet gains it as {code(f'{name} 30%')}.")
    if mp > mp_allowed_by(skill):
        raise Refusal(f"{title(name)} {skill}% allows {mp_allowed_by(skill)} MP, and that needs {mp}. Use fewer.")


def require_within_limits(sheet: Sheet, casting: Casting) -> None:
    """Refuse sorcery or Lunar magic that is beyond the caster's skills or Free INT."""
    spells = casting.spells
    for each in spells:
        _require_skill_for(sheet, each.spell, each.mp)
        _require_skill_for(sheet, "duration", each.duration)
        _require_skill_for(sheet, "range", each.range)
        if "intensity" in sheet.skills:
            _require_skill_for(sheet, "intensity", each.points - 1)
    if len(spells) > 1:
        _require_skill_for(sheet, "multispell", sum(each.mp for each in spells) - max(each.mp for each in spells))
        if (total := manipulations(spells)) >= (skill := sheet.skills["multispell"]):
            raise Refusal(f"That is {total} manipulations, which must be less than Multispell {skill}%. Use fewer.")
    _require_free_int(sheet, casting)


def _require_free_int(sheet: Sheet, casting: Casting) -> None:
    """One spell may use all of it, but Multispell must stay below it."""
    own = manipulations(casting.spells) - sum(each.enchanted for each in casting.spells)
    several = len(casting.spells) > 1
    needed, free = own + 1 if several else own, free_int(sheet)
    if casting.extra_int:
        if needed <= free:
            raise Refusal(f"Free INT {free} is enough for that. Keep the Vis, and leave out {code('extra_int:')}.")
        free += MAGIC.vis_free_int
    if needed > free:
        bound = "be less than" if several else "be within"
        raise Refusal(f"That is {own} manipulations, which must {bound} Free INT {free}. Use fewer points.")


def add_spell(sheet: Sheet, name: str, spell: Spell) -> None:
    if spell.is_skill and name in sheet.skills | sheet.weapons:
        raise Refusal(f"The sheet has a skill or weapon called {name}. Remove it first with {code(f'no {name}')}.")
    sheet.spells[name] = spell
    reading.within_limit(sheet.spells, MAX_SPELLS, "spells")
