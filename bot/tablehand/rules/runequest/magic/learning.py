"""Learning spirit and divine spells."""

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules.play import Documents
from tablehand.rules.runequest.magic import limits
from tablehand.rules.runequest.magic.limits import add_spell
from tablehand.rules.runequest.magic.power import change_pow
from tablehand.rules.runequest.magic.spells import MAX_POINTS, Spell, title
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import code


def learn_spirit(
    table: Documents, sheet: Sheet, name: str, points: int, *, intervention: bool, from_shaman: bool
) -> int:
    """Returns the POW that a god took for it."""
    had = sheet.spells[name].level if name in sheet.spells else 0
    if points <= had:
        raise Refusal(f"{sheet.name} knows {title(name)} {had} already. Give the {code('points:')} to raise it to.")
    is_listed = not sheet.cult_spells or names.key(name) in map(names.key, sheet.cult_spells)
    if not (is_listed or from_shaman or "shaman" in sheet.roles):
        advice = f"If a friendly shaman does, add {code('from_shaman:true')}."
        raise Refusal(f"{sheet.name}'s cult does not teach {title(name)}. {advice}")
    if points - had > (room := limits.free_int(sheet)):
        advice = f"Forget a spell first, with {code('/char set')}."
        raise Refusal(f"That needs {points - had} Free INT, and {sheet.name} has {room}. {advice}")
    largest = limits.largest_spirit_spell(sheet, table.document(RuneQuestSettings).spirit_spell_rounding)
    over = max(0, points - max(largest, had))
    if over and not intervention:
        advice = f"Divine {code('intervention:')} allows more, for 1 POW a point."
        raise Refusal(
            f"With POW {sheet.natural('pow')}, {sheet.name} can learn spells of up to {largest} points. {advice}"
        )
    if intervention and not over:
        raise Refusal(f"That is within the limit of {largest}, so leave out {code('intervention:')}.")
    add_spell(sheet, name, Spell(tradition="spirit", level=points))
    change_pow(sheet, -over)
    return over


def learn_divine(sheet: Sheet, name: str, points: int, *, one_use: bool) -> None:
    had = sheet.spells.get(name, Spell(tradition="divine", level=0, one_use=one_use))
    if had.level + points > MAX_POINTS:
        raise Refusal(f"A sheet holds at most {MAX_POINTS} points of one spell.")
    change_pow(sheet, -points)
    add_spell(sheet, name, Spell(tradition="divine", level=had.level + points, one_use=one_use or had.one_use))
