"""From what a caster typed to one spell: its points, its target and the weapon that it goes on."""

import re

from tablehand import names
from tablehand.engine.context import Context
from tablehand.refusal import Refusal
from tablehand.rules.runequest.magic.caster import Weaving
from tablehand.rules.runequest.magic.spells import MAX_POINTS, lore_of, title
from tablehand.rules.runequest.magic.weapon_spells import weapons_for
from tablehand.rules.runequest.sheet import Sheet
from tablehand.text import code, listing
from tablehand_cogs.runequest.magic.common import may_read

_WITH_POINTS = re.compile(r"(.*\D)(\d{1,6})")


def name_and_points(typed: str, points: int | None) -> tuple[str, int | None]:
    """Players say "Bladesharp 2" for a spell and its points."""
    if (found := _WITH_POINTS.fullmatch(typed)) is None:
        return typed, points
    name, said = found[1].strip(), int(found[2])
    if points not in (None, said):
        raise Refusal(f"{typed} and {code(f'points:{points}')} disagree. Give the points once.")
    if not 1 <= said <= MAX_POINTS:
        raise Refusal(f"A spell has from 1 to {MAX_POINTS} points.")
    return name, said


def _usual_points(caster: Sheet, name: str) -> int:
    """All of a spirit spell, one use of a divine one, and the least sorcery that does anything."""
    spell, lore = caster.spells[name], lore_of(name)
    if spell.is_skill:
        return lore.per
    return spell.level if spell.tradition == "spirit" else min(lore.size or 1, spell.level)


def _usual_target(caster: Sheet, name: str, *, lasting: bool) -> Sheet | None:
    """A helpful spell is for its caster, and one that the bot does not know is for nobody."""
    lore = lore_of(name)
    if lore.hostile and lore.does != "shapechange":
        raise Refusal(f"{title(name)} needs a {code('target:')}.")
    return caster if lore.is_known or lasting else None


def _weapon(context: Context, bearer: Sheet, name: str, typed: str | None) -> str | None:
    """The weapon named, or the best that suits the spell. A player is not told what an NPC lacks."""
    fitting = weapons_for(bearer, name)
    chosen = names.lookup(typed, {each: each for each in fitting}) if typed else next(iter(fitting), None)
    is_armed = any(weapon.damage for weapon in bearer.weapons.values())
    if chosen is None and (typed or is_armed) and may_read(context, bearer):
        has = listing(fitting, "or") or "none"
        kinds = listing(lore_of(name).weapons, "or")
        raise Refusal(f"{title(name)} goes on a weapon that can {kinds}. {bearer.name} has {has}.")
    return chosen


def weave(
    context: Context,
    caster: Sheet,
    name: str,
    points: int | None,
    target: Sheet | None,
    *,
    item: str | None = None,
    maintained: bool = False,
    duration: int = 0,
    range: int = 0,
    enchanted: int = 0,
) -> Weaving:
    target = target or _usual_target(caster, name, lasting=maintained or bool(duration))
    return Weaving(
        spell=name,
        points=points or _usual_points(caster, name),
        target=target.id if target else None,
        weapon=_weapon(context, target, name, item) if target and lore_of(name).weapons else None,
        duration=duration,
        range=range,
        enchanted=enchanted,
    )
