"""/magic vis: the uses of Vis that are not part of a casting."""

from typing import Annotated, Literal

from tablehand import names
from tablehand.engine.options import Choice, Text
from tablehand.engine.reply import Reply, Tone, say
from tablehand.engine.turn import Turn
from tablehand.kit.wording import sheet_audience
from tablehand.refusal import Refusal
from tablehand.rules.character import Effect
from tablehand.rules.runequest.downtime.experience import raise_skill
from tablehand.rules.runequest.magic.power import SPIRIT_PLANE
from tablehand.rules.runequest.magic.spells import title
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.skills import category_of
from tablehand.rules.runequest.tables import MAGIC
from tablehand.text import code
from tablehand_cogs.runequest.common import Actor, suggest_skill
from tablehand_cogs.runequest.magic.common import magic


def _raise_by_vis(sheet: Sheet, typed: str) -> str:
    skill = names.spelling(typed, [*sheet.all_skills, *sheet.spells], f"skill of {sheet.name}'s")
    if category_of(sheet, skill) != "magic" or not sheet.all_skills.get(skill):
        raise Refusal("Vis raises only a magical skill or a sorcery spell, and only one that is above 0%.")
    if skill in sheet.raised_by_vis:
        raise Refusal(f"Vis has raised {skill} once since Sacred Time, and cannot again until the next.")
    sheet.raised_by_vis.append(skill)
    raise_skill(sheet, skill, MAGIC.vis_skill_gain)
    return f"{sheet} raises {title(skill)} to {sheet.all_skills[skill]}%"


def _walk_higher(shaman: Sheet) -> str:
    if any(effect.name == SPIRIT_PLANE for effect in shaman.effects):
        raise Refusal(f"{shaman.name} has that already, until a week has passed.")
    shaman.effects.append(Effect(name=SPIRIT_PLANE, kind="pow", amount=MAGIC.spirit_plane_pow))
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
