"""Options and wording that the magic commands share."""

from typing import Annotated

from tablehand import names
from tablehand.engine.character_options import typed_actor
from tablehand.engine.command import Group
from tablehand.engine.context import Context
from tablehand.engine.options import Choice, Flag, Text, Typing, Whole
from tablehand.engine.reply import Line, veil
from tablehand.refusal import Refusal
from tablehand.rules.runequest.magic.caster import Fuel
from tablehand.rules.runequest.magic.effects import end_befuddle
from tablehand.rules.runequest.magic.spells import MAX_POINTS, title
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import code
from tablehand_cogs.runequest.common import out_of

magic = Group("magic", "RuneQuest spells, spirits and enchantments")


def suggest_spell(context: Context, typing: Typing) -> list[str]:
    actor = typed_actor(context, typing, Sheet)
    return names.suggestions(typing.text, map(title, actor.spells)) if actor else []


def suggest_enchantment(context: Context, typing: Typing) -> list[str]:
    actor = typed_actor(context, typing, Sheet)
    return names.suggestions(typing.text, actor.enchantments) if actor else []


def _suggest_item(context: Context, typing: Typing) -> list[str]:
    bearer = typed_actor(context, typing, Sheet, "target" if typing.options.get("target") else "by")
    return names.suggestions(typing.text, bearer.weapons) if bearer else []


SpellName = Annotated[str, Text("Which spell", 40, suggest=suggest_spell)]
Points = Annotated[int | None, Whole("Points, or sorcery's intensity", 1, MAX_POINTS)]
FuelOption = Annotated[Fuel | None, Choice("What powers it, if not MP")]
ItemOption = Annotated[str | None, Text("Which weapon, or what to Repair", 40, suggest=_suggest_item)]
Willing = Annotated[bool, Flag("The target does not resist")]
ExtraInt = Annotated[bool, Flag("Spend a Vis for one more Free INT")]


def known_spell(sheet: Sheet, typed: str) -> str:
    if not sheet.spells:
        examples = f"{code('heal 2 (spirit)')} or {code('damage boost 40% (sorcery)')}"
        raise Refusal(f"{sheet.name} has no spells. A sheet lists them as {examples}.")
    return names.spelling(typed, sheet.spells, f"spell of {sheet.name}'s")


def held_enchantment(sheet: Sheet, typed: str) -> str:
    if not sheet.enchantments:
        raise Refusal(f"{sheet.name} has no enchanted item. Make one with {code('/magic enchant')}.")
    return names.spelling(typed, sheet.enchantments, f"enchanted item of {sheet.name}'s")


def may_read(context: Context, sheet: Sheet) -> bool:
    """Whether a refusal may tell the caller what is on a sheet."""
    return context.is_gm or not sheet.is_npc


def spirits_of(context: Context, master: Sheet) -> list[Sheet]:
    return [each for each in context.roster(Sheet).where("tie") if each.tie and each.tie.master == master.id]


def befuddle_line(victim: Sheet) -> Line:
    """Ends any Befuddle on someone who is attacked, and says so."""
    return "Being attacked ends Befuddle." if end_befuddle(victim) else None


def mp_line(sheet: Sheet) -> Line:
    return veil("", f"{sheet}: MP {out_of(sheet.mp, sheet.max_mp)}", sheet)
