"""Reading a stat block into a supers sheet."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.character import SHARED_ITEMS
from tablehand.rules.supers import abilities, current_items
from tablehand.rules.supers.abilities import ABILITIES, MARKS
from tablehand.rules.supers.current_items import CURRENT, MAX_POINTS, number, phrases
from tablehand.rules.supers.sheet import BACKGROUNDS, DENSITY, INFECTION, TELEKINESIS, WILL, Sheet
from tablehand.rules.supers.traits import PRINTED, TraitBook
from tablehand.rules.supers.weapons import COMBAT, EXAMPLES, HARMS, Harm, example_called, read_weapon
from tablehand.text import code
from tablehand_grammar.stat_block import Item

MAX_RATING = 20
MAX_SKILLS = 60
MAX_LISTED = 20

COUNTERS = "prefers counter"
KEVLAR = ("kevlar", "kevlar vest")
LEVELS = ("wealth", "housing", "cult")
SHORTHANDS = (WILL, *KEVLAR)
POWER_NAMES = (TELEKINESIS, DENSITY, INFECTION)
ALIASES = abilities.ALIASES | {
    "armour": "armor",
    "ally": "allies",
    "telekinesis": TELEKINESIS,
    "density": DENSITY,
    "density modulation": DENSITY,
}
FIXED_NAMES = (*ABILITIES, *LEVELS, "armor", "allies", COUNTERS, *POWER_NAMES, *CURRENT, *SHARED_ITEMS)
_PURPOSES: dict[str, Harm] = {harm: harm for harm in HARMS} | COMBAT["purposes"]
_SUPPLY = re.compile(r"(?:(.+?) )??(reserve pool|pool|reserve|pull)")


def known_names(book: TraitBook) -> list[str]:
    """What a new skill must not be a slip of the finger from."""
    return [*FIXED_NAMES, *book.everything, "armour", "agility", "telekinesis"]


def bare_skill(typed: str, sheet: Sheet) -> str:
    """Knowledge [Medicine] is the skill medicine."""
    field = re.fullmatch(r"(?i)knowledge[ (\[]+([^)\]]+)[)\]]?", typed)
    return field[1] if field and names.lookup(typed, sheet.skills) is None else typed


def _as_usually_written(item: Item) -> Item:
    """The game's own text has "Pull [Police] 2", "will" for that pool, "Madness (flaw)" and a Kevlar vest."""
    details = item.details
    if item.name in PRINTED:
        return replace(item, details=tuple(each for each in details if each.lower() != PRINTED[item.name].kind))
    if item.name == WILL:
        return replace(item, name=f"{WILL} pool")
    if item.name == "pull" and len(details) == 1:
        return replace(item, name=f"{details[0].lower()} pull", details=())
    if item.name in KEVLAR:
        tiers = item.value or str(COMBAT["most_armor"])
        return replace(item, name="armor", value=tiers, details=() if item.removed else details or ("ballistic",))
    return item


def apply_items(sheet: Sheet, items: Sequence[Item], book: TraitBook) -> list[str]:
    skills_before = set(sheet.skills)
    # Weapons name skills, and current values depend on maximums, so both wait for the rest of the block.
    for item in sorted(
        map(_as_usually_written, items), key=lambda item: (current_items.is_current(item), item.value is None)
    ):
        with reading.reading(item):
            if current_items.is_current(item):
                current_items.apply_item(sheet, item)
            elif name := reading.recognise(item, [*FIXED_NAMES, *book.everything], ALIASES):
                _apply_known(sheet, name, item)
            else:
                _apply_free(sheet, item, book)
    reading.within_limit(sheet.skills, MAX_SKILLS, "skills")
    for what in ("abilities", "pools", "pull", "traits", "weapons"):
        reading.within_limit(getattr(sheet, what), MAX_LISTED, "industries of Pull" if what == "pull" else what)
    new = [skill for skill in sheet.skills if skill not in skills_before]
    return reading.new_skills_remark(new)


def _apply_known(sheet: Sheet, name: str, item: Item) -> None:
    if name in ABILITIES:
        _set_ability(sheet, name, item)
    elif name in LEVELS:
        reading.set_number(sheet, item, name, 0, BACKGROUNDS["most"])
    elif name == "armor":
        sheet.armor = 0 if item.removed else reading.whole_number(item, 0, COMBAT["most_armor"])
        purposes = (
            names.pick(re.sub(r"(?i)^(for|against|vs) ", "", each), _PURPOSES, "purpose") for each in item.details
        )
        sheet.armor_for = list(dict.fromkeys(purposes))
    elif name == "allies":
        sheet.ally_names = phrases(item)
        uncounted = item.removed or (item.value is None and sheet.ally_names)
        least = len(sheet.ally_names)
        sheet.allies = least if uncounted else reading.whole_number(item, least, MAX_LISTED)
    elif name == COUNTERS:
        sheet.prefers_counter = reading.flag(item)
    elif name in POWER_NAMES:
        _set_power(sheet, name, wanted=reading.flag(item))
    elif reading.flag(replace(item, details=())):
        sheet.traits[name] = current_items.phrase(", ".join(item.details))
    elif name in sheet.traits:
        sheet.lose(name)
    else:
        raise Refusal(f"The sheet has no {name} to remove.")


def _set_power(sheet: Sheet, name: str, *, wanted: bool) -> None:
    sheet.powers = [power for power in POWER_NAMES if (wanted if power == name else power in sheet.powers)]
    if DENSITY not in sheet.powers:
        sheet.phase = "normal"
    if TELEKINESIS not in sheet.powers:
        sheet.holding = ""


def _set_ability(sheet: Sheet, name: str, item: Item) -> None:
    if item.removed:
        sheet.abilities.pop(name, None)
    else:
        mark = MARKS.get(reading.without_details(item).value or "")
        sheet.abilities[name] = mark or number(item, -MAX_RATING, MAX_RATING)


def _spelled(name: str, known: Sequence[str]) -> str | None:
    return names.lookup(name, {each: each for each in known})


def _apply_free(sheet: Sheet, item: Item, book: TraitBook) -> None:
    """A name of the table's own: a pool, an industry, an ability, a weapon or a skill."""
    prefix, _, rest = item.name.partition(" ")
    if prefix == "skill" and rest:
        _set_skill(sheet, item, book)
    elif prefix == "weapon" and rest and item.value is None:
        _set_weapon(sheet, replace(item, name=rest))
    elif prefix == "ability" and rest:
        _set_ability(sheet, names.lookup(rest, abilities.ALIASES) or rest, item)
    elif supply := _SUPPLY.fullmatch(item.name):
        _set_supply(sheet.pull if supply[2] == "pull" else sheet.pools, supply[1], item)
    elif own := _spelled(item.name, list(sheet.abilities)):
        _set_ability(sheet, own, item)
    elif item.value in MARKS:
        if close := names.near_miss(item.name, [*ABILITIES, *sheet.abilities]):
            raise Refusal(f"Did you mean {close}? For a new ability, write {code(f'ability {item}')}.")
        _set_ability(sheet, item.name, item)
    elif prefix == "knowledge" and len(item.details) + bool(rest) == 1:
        _set_skill(sheet, replace(item, name=rest or item.details[0].lower(), details=()), book)
    elif item.value is not None or (item.removed and _spelled(item.name, list(sheet.skills))):
        _set_skill(sheet, item, book)
    else:
        _refuse_unknown(sheet, item, book)
        _set_weapon(sheet, item)


def _refuse_unknown(sheet: Sheet, item: Item, book: TraitBook) -> None:
    has_tier = re.search(r"\d", "".join(item.details))
    if has_tier or item.removed or example_called(item.name) or _spelled(item.name, list(sheet.weapons)):
        return
    if close := names.near_miss(item.name, [*known_names(book), *EXAMPLES]):
        raise Refusal(f"I do not know {item.name}. Did you mean {close}?")
    skill, weapon = code(f"{item.name} 2"), code(f"{item.name} (tier 2)")
    raise Refusal(
        f"I do not know {item.name}. Write a skill as {skill} and a weapon as {weapon}. "
        f"A GM makes a new trait with {code('/trait define')}."
    )


def _set_supply(supplies: dict[str, int], name: str | None, item: Item) -> None:
    if name is None:
        raise Refusal(f"Say which, as in {code('will pool 3')} or {code('police pull 2')}.")
    if item.name.endswith("pull") and (industry := names.near_miss(name, BACKGROUNDS["industries"])):
        name = names.spelling(name, [industry], "industry")
    name = _spelled(name, list(supplies)) or name
    if not item.removed:
        supplies[name] = number(item, 0, MAX_POINTS)
    elif supplies.pop(name, None) is None:
        raise Refusal(f"The sheet has no {item.name} to remove.")


def _set_weapon(sheet: Sheet, item: Item) -> None:
    name = _spelled(item.name, list(sheet.weapons)) or item.name
    if not item.removed:
        sheet.weapons[name] = read_weapon(name, tuple(phrases(item)), list(sheet.skills))
    elif sheet.weapons.pop(name, None) is None:
        raise Refusal(f"The sheet has no {name} to remove.")


def _set_skill(sheet: Sheet, item: Item, book: TraitBook) -> None:
    skill = reading.as_skill(item, known_names(book), sheet.skills)
    if not skill.removed:
        sheet.skills[skill.name] = number(skill, -MAX_RATING, MAX_RATING)
    elif sheet.skills.pop(skill.name, None) is None:
        raise Refusal(f"The sheet has no {skill.name} to remove.")
