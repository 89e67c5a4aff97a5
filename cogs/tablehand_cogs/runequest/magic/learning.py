"""/magic learn: new spirit and divine spells."""

from typing import Annotated, Literal

from tablehand import names
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Flag, Text, Typing, Whole
from tablehand.engine.reply import Line, Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.runequest.magic import limits
from tablehand.rules.runequest.magic.limits import add_spell
from tablehand.rules.runequest.magic.power import change_pow
from tablehand.rules.runequest.magic.spells import MAX_POINTS, Spell, title
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.stat_block import free_name
from tablehand.rules.runequest.tables import SPELLS
from tablehand.text import code
from tablehand_cogs.runequest.common import Actor
from tablehand_cogs.runequest.magic.common import magic, suggest_spell
from tablehand_cogs.runequest.magic.weaving import name_and_points


def _suggest_new_spell(context: Context, typing: Typing) -> list[str]:
    return names.suggestions(typing.text, [*suggest_spell(context, typing), *map(title, SPELLS)])


def _learn_spirit(turn: Turn, sheet: Sheet, name: str, points: int, *, intervention: bool, from_shaman: bool) -> Line:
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
    largest = limits.largest_spirit_spell(sheet, turn.document(RuneQuestSettings).spirit_spell_rounding)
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
    room_left = f"Free INT is {limits.free_int(sheet)}."
    return f"The god takes {over} POW, leaving {sheet.natural('pow')}. {room_left}" if over else room_left


def _learn_divine(sheet: Sheet, name: str, points: int, *, one_use: bool) -> Line:
    had = sheet.spells.get(name, Spell(tradition="divine", level=0, one_use=one_use))
    if had.level + points > MAX_POINTS:
        raise Refusal(f"A sheet holds at most {MAX_POINTS} points of one spell.")
    change_pow(sheet, -points)
    add_spell(sheet, name, Spell(tradition="divine", level=had.level + points, one_use=one_use or had.one_use))
    return f"Sacrifices {points} POW, leaving {sheet.natural('pow')}."


@magic.command("learn", example="spell:glamour points:2")
def learn(
    turn: Turn,
    spell: Annotated[str, Text("Which spell", 40, suggest=_suggest_new_spell)],
    points: Annotated[int | None, Whole("Spirit: its new size. Divine: the POW to give", 1, MAX_POINTS)] = None,
    kind: Annotated[
        Literal["spirit", "divine", "one-use divine", "sorcery"] | None, Choice("If not spirit magic")
    ] = None,
    intervention: Annotated[bool, Flag("A god allows more than your limit, for POW")] = False,
    from_shaman: Annotated[bool, Flag("A shaman teaches what your cult does not")] = False,
    *,
    by: Actor,
) -> Reply:
    """Learn a spirit spell, or sacrifice POW for a divine one."""
    spell, points = name_and_points(spell, points)
    points = points or 1
    name = names.lookup(spell, {each: each for each in by.spells}) or free_name(by, spell, "spell")
    known = by.spells.get(name)
    tradition = kind.split()[-1] if kind else known.tradition if known else "spirit"
    if known and known.tradition != tradition:
        raise Refusal(f"{by.name} knows {title(name)} as {known.tradition} magic, and a sheet holds a name once.")
    if tradition == "spirit":
        line = _learn_spirit(turn, by, name, points, intervention=intervention, from_shaman=from_shaman)
    elif tradition != "divine":
        raise Refusal(f"Sorcery takes study. Use {code('/downtime plan')} to learn or train it.")
    elif intervention or from_shaman:
        raise Refusal(f"{code('intervention:')} and {code('from_shaman:')} are only for spirit magic.")
    else:
        line = _learn_divine(by, name, points, one_use=kind == "one-use divine")
    level = by.spells[name].level
    facts = {"points": level, "pow": by.natural("pow"), "free_int": limits.free_int(by)}
    return say(f"{by} learns {title(name)} {level}", line, tone=Tone.GOOD, to=sheet_audience(by), facts=facts)
