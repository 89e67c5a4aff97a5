"""/magic learn, pray and vis."""

from typing import Annotated, Literal

from tablehand import names
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Flag, Text, Typing, Whole
from tablehand.engine.reply import Line, Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.refusal import Refusal
from tablehand.rules.character import Effect
from tablehand.rules.runequest.downtime.experience import raise_skill
from tablehand.rules.runequest.magic import limits
from tablehand.rules.runequest.magic.casting import regain_divine
from tablehand.rules.runequest.magic.power import SPIRIT_PLANE, VIS, change_pow
from tablehand.rules.runequest.magic.sheet_items import add_spell
from tablehand.rules.runequest.magic.spells import MAX_POINTS, SPELLS, Spell, title
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.sheet_items import free_name
from tablehand.rules.runequest.skills import category_of, skill_chance
from tablehand.text import code, listing
from tablehand_cogs.runequest.common import TONES, Actor, check_line, experience_line, suggest_skill
from tablehand_cogs.runequest.magic.common import magic, spirits_of, suggest_spell
from tablehand_cogs.runequest.magic.weaving import name_and_points
from tablehand_cogs.shared.common import sheet_audience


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


def _regain_spirit(turn: Turn, cultist: Sheet) -> Reply:
    spirit = next((each for each in spirits_of(turn, cultist) if each.tie and each.tie.lost), None)
    if spirit is None or spirit.tie is None:
        raise Refusal(f"{cultist.name} has lost no cult spirit of possession.")
    if "ceremony" not in cultist.skills:
        raise Refusal(f"That takes a Ceremony roll. A sheet gains the skill as {code('ceremony 20%')}.")
    check = skill_chance(cultist, "ceremony", cultist.skills["ceremony"]).roll(turn.dice("check", cultist))
    if check.succeeded:
        spirit.tie = spirit.tie.model_copy(update={"lost": False})
    return say(
        f"{cultist} {'regains' if check.succeeded else 'fails to regain'} the cult's spirit",
        check_line("Ceremony", check, cultist),
        experience_line(cultist, "ceremony", check.grade),
        tone=TONES[check.grade],
        to=sheet_audience(cultist),
        facts={"grade": check.grade},
    )


@magic.command("pray", example="spirit:true")
def pray(
    turn: Turn,
    spirit: Annotated[bool, Flag("For a lost cult spirit: only at a temple, and in good standing")] = False,
    *,
    by: Actor,
) -> Reply:
    """Pray to regain divine spells, as an acolyte, lord or priest, or a lost cult spirit."""
    if spirit:
        return _regain_spirit(turn, by)
    if not by.is_ordained:
        raise Refusal(f"{by.name} is no acolyte, lord or priest, so their spells come back only at Sacred Time.")
    if not (regained := regain_divine(by)):
        raise Refusal(f"{by.name} has no reusable divine magic to regain.")
    return say(f"{by} regains {listing(map(title, regained))}", to=sheet_audience(by), facts={"regained": regained})


def _raise_by_vis(sheet: Sheet, typed: str) -> str:
    skill = names.spelling(typed, [*sheet.all_skills, *sheet.spells], f"skill of {sheet.name}'s")
    if category_of(sheet, skill) != "magic" or not sheet.all_skills.get(skill):
        raise Refusal("Vis raises only a magical skill or a sorcery spell, and only one that is above 0%.")
    if skill in sheet.raised_by_vis:
        raise Refusal(f"Vis has raised {skill} once since Sacred Time, and cannot again until the next.")
    sheet.raised_by_vis.append(skill)
    raise_skill(sheet, skill, VIS["skill_gain"])
    return f"{sheet} raises {title(skill)} to {sheet.all_skills[skill]}%"


def _walk_higher(shaman: Sheet) -> str:
    if any(effect.name == SPIRIT_PLANE for effect in shaman.effects):
        raise Refusal(f"{shaman.name} has that already, until a week has passed.")
    shaman.effects.append(Effect(name=SPIRIT_PLANE, kind="pow", amount=VIS["spirit_plane_pow"]))
    return f"{shaman} has POW {shaman.characteristic('pow')} for a week on the spirit plane"


@magic.command("vis", example="use:raise skill:intensity by:Ishara")
def spend_vis(
    turn: Turn,
    use: Annotated[Literal["raise", "spirit plane", "ritual"], Choice("What the Vis is for")],
    skill: Annotated[str | None, Text("Raise: the magical skill or spell", 40, suggest=suggest_skill)] = None,
    *,
    by: Actor,
) -> Reply:
    """Spend a Vis to raise a magical skill or, as a shaman, on the spirit plane or in a ritual.

    Its other uses are options of casting: `fuel:vis`, `extra_int:` and `exempt:`.
    """
    if (use == "raise") != (skill is not None):
        raise Refusal(f"{code('use:raise')} and {code('skill:')} go together.")
    if not by.vis:
        raise Refusal(f"{by.name} has no Vis. Sorcerers and shamans gain it at Sacred Time.")
    if skill is None and "shaman" not in by.roles:
        raise Refusal(f"Only a shaman can use Vis that way. A sheet says so with {code('shaman')}.")
    by.vis -= 1
    if skill:
        heading = _raise_by_vis(by, skill)
    else:
        heading = _walk_higher(by) if use == "spirit plane" else f"{by} puts Vis into a ritual"
    return say(heading, f"{by.vis} Vis left.", tone=Tone.GOOD, to=sheet_audience(by), facts={"vis": by.vis})
