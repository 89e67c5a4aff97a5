"""Weapons: the examples that the tiers come with, and those saved on a sheet."""

import re
from collections.abc import Iterable

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules.supers.tables import ABILITIES, COMBAT, EXAMPLES, HARMS, ROLL, TOP_TIER, Weapon
from tablehand.text import code

_EXAMPLE_NAMES: dict[str, str] = {name: name for name in EXAMPLES} | COMBAT.weapon_aliases
_KEYWORDS: dict[str, tuple[str, object]] = {
    "ranged": ("ranged", True),
    "melee": ("ranged", False),
    "area": ("area", True),
    "muscle": ("muscle", True),
    "powered": ("muscle", False),
    **{harm: ("kind", harm) for harm in HARMS},
    **{ability: ("ability", ability) for ability in ABILITIES},
    **{alias: ("ability", ability) for alias, ability in ROLL.ability_aliases.items()},
}


def example_called(name: str) -> Weapon | None:
    found = names.lookup(name, _EXAMPLE_NAMES)
    return EXAMPLES[found] if found else None


def skill_for(weapon: Weapon, skills: Iterable[str]) -> str:
    """The weapon's skill, by the name that a sheet has for it."""
    known = {skill: skill for skill in skills}
    spellings = (weapon.skill, *COMBAT.skill_aliases.get(weapon.skill, ()))
    return next(filter(None, (names.lookup(each, known) for each in spellings)), weapon.skill)


def examples_of(tier: int) -> list[str]:
    return [name for name, weapon in EXAMPLES.items() if weapon.tier == tier]


def _read_detail(detail: str, skills: list[str]) -> tuple[str, object]:
    if tier := re.fullmatch(r"t(?:ier)?[\s:=]*(-?\d{1,9})", detail):
        if not 1 <= int(tier[1]) <= TOP_TIER:
            raise Refusal(f"A weapon's tier is from 1 to {TOP_TIER}, not {tier[1]}.")
        return "tier", int(tier[1])
    field, _, name = detail.partition(" ")
    if field in ("skill", "ability") and name:
        return field, name
    if known := names.lookup(detail, _KEYWORDS):
        return known
    if skill := names.lookup(detail, {skill: skill for skill in skills}):
        return "skill", skill
    if close := names.near_miss(detail, [*skills, *(word for word in _KEYWORDS if word not in ROLL.ability_aliases)]):
        raise Refusal(f"Did you mean {close}? For a skill called {detail}, write {code(f'skill {detail}')}.")
    if re.search(r"\d", detail):
        raise Refusal(f"I cannot read {detail}. A weapon's only number is its tier, as in {code('tier 2')}.")
    return "skill", detail


def read_weapon(name: str, details: tuple[str, ...], skills: list[str]) -> Weapon:
    """From `pistol (tier 3, ranged, guns)`. One named after an example starts as that example."""
    given: dict[str, object] = {}
    for detail in details:
        field, value = _read_detail(detail.lower(), skills)
        if given.setdefault(field, value) != value:
            raise Refusal(f"{name} has {detail} and something else that contradicts it. Keep one.")
    if "melee" in map(str.lower, details) and "melee" in skills:
        given.setdefault("skill", "melee")
    example = example_called(name)
    if example is None and "tier" not in given:
        raise Refusal(f"{name} needs a tier to be a weapon, as in {code(f'{name} (tier 2, ranged, guns)')}.")
    return (example or Weapon(tier=1)).but(**given)


def weapon_details(name: str, weapon: Weapon) -> list[str]:
    """What `read_weapon` would make this weapon from."""
    example = example_called(name)
    details = {
        f"tier {weapon.tier}": True,
        "ranged": weapon.ranged,
        "melee": not weapon.ranged and example and example.ranged,
        "area": weapon.area,
        "muscle": weapon.muscle,
        "powered": weapon.muscle is False,
        f"{weapon.kind}": weapon.kind,
        f"ability {weapon.ability}": weapon.ability != "dexterity",
        f"skill {weapon.skill}": weapon.skill,
    }
    return [detail for detail, applies in details.items() if applies]
