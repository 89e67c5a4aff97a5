"""The stat block items about magic: `heal 2 (spirit)`, `crystal 9 (matrix, stored 4)`, `shaman`, `vis 12`."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.runequest.magic.caster import ROLES, Conditions, Enchantment, EnchantmentKind, Role
from tablehand.rules.runequest.magic.casting import regain_divine
from tablehand.rules.runequest.magic.enchantments import all_conditions, discard, set_stored
from tablehand.rules.runequest.magic.spells import MAX_POINTS, MAX_SPELLS, TRADITIONS, Spell, lore_of
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.weapon_items import MAX_SKILL
from tablehand.text import code, listing
from tablehand_grammar.stat_block import Item

MAX_ENCHANTMENTS = 30
MAX_STORED = 9_999

_ENCHANTMENTS: tuple[EnchantmentKind, ...] = get_args(EnchantmentKind)
_CONDITIONS = {f"{each} conditions": each for each in get_args(Conditions)}
_LISTS = {"cult spells": "cult_spells", "raised by vis": "raised_by_vis"}
_RANKS = ("initiate", "acolyte", "lord", "priest")
_OLDER_NAMES = {"battle": "spirit", "rune": "divine"}
_NOT_ONLY_SPELLS = ("strength", "shield", "repair")
KNOWN = (*ROLES, *_LISTS, "vis")


def plain_name(typed: str, what: str) -> str:
    """A name that a stat block can hold, as a sheet spells it."""
    name = " ".join(typed.lower().replace("’", "'").split())
    if not re.fullmatch(r"(?!no )[^\W\d_]+([ '/-][^\W\d_]+)*", name):
        raise Refusal(f"Name the {what} in plain words, with no digits or punctuation.")
    return name


def details_of(item: Item, flags: Sequence[str], number: str | None = None) -> dict[str, int]:
    """The flags in an item's brackets, and the one number that it may have there, such as `used 2`."""
    found: dict[str, int] = {}
    for text in item.details:
        if number and (counted := re.fullmatch(rf"{number} ?[:=]? ?(\d{{1,4}})", text.lower())):
            found[number] = int(counted[1])
        elif flag := names.lookup(_usual_word(text), {flag: flag for flag in flags}):
            found[flag] = True
        else:
            choices = listing([*flags, f"{number} 2"] if number else flags, "or")
            raise Refusal(f"I do not know “{text}” in brackets. {item.name} can have {choices}.")
    return found


def _usual_word(detail: str) -> str:
    """Such as "divine" for "Rune magic"."""
    word = detail.lower().removesuffix(" magic")
    return _OLDER_NAMES.get(word, word)


def _sort(item: Item) -> Any:
    """The tradition or kind of enchantment in an item's brackets. A slip counts, so that it gets the right refusal."""
    found = (names.near_miss(_usual_word(text), (*TRADITIONS, *_ENCHANTMENTS)) for text in item.details)
    return next(filter(None, found), None)


def is_only_a_spell(name: str) -> bool:
    lore = lore_of(name)
    return lore.is_known and not lore.family and name not in _NOT_ONLY_SPELLS


def _is_bare_spell(sheet: Sheet, item: Item) -> bool:
    """`heal 2`, with no brackets, is a spell and not a skill of 2%."""
    if item.details or item.name in (*_NOT_ONLY_SPELLS, *sheet.all_skills, *sheet.weapons):
        return False
    return item.name in sheet.spells or is_only_a_spell(item.name)


def _resize(sheet: Sheet, item: Item) -> None:
    if (spell := sheet.spells.get(item.name)) is None:
        ways = f"{code(f'{item.name} 2 (spirit)')}, {code(f'{item.name} 2 (divine)')}"
        raise Refusal(f"Say what magic it is: {ways} or {code(f'{item.name} 40% (sorcery)')}.")
    sheet.spells[item.name] = spell.model_copy(update={"level": reading.whole_number(item, 1, MAX_POINTS)})
    if sheet.divine_used.get(item.name, 0) > (level := sheet.spells[item.name].level):
        sheet.divine_used[item.name] = level


def apply_item(sheet: Sheet, item: Item) -> bool:
    """Apply an item if it is about magic, and say whether it was."""
    known: Any = reading.recognise(item, KNOWN)
    sort = _sort(item)
    if known in ROLES:
        _set_role(sheet, known, held=reading.flag(item))
    elif known in _LISTS:
        if not item.removed and (item.value or not item.details):
            raise Refusal(f"List them in brackets, as in {code(f'{known} (heal, glamour)')}.")
        reading.within_limit(item.details, MAX_SPELLS, known)
        setattr(sheet, _LISTS[known], [] if item.removed else [each.lower() for each in item.details])
    elif known:
        sheet.vis = 0 if item.removed else reading.whole_number(reading.without_details(item), 0, MAX_STORED)
    elif item.removed:
        return bool(sort or item.name not in sheet.skills | sheet.weapons) and _forget(sheet, item.name)
    elif sort in TRADITIONS:
        _set_spell(sheet, item, sort)
    elif sort:
        _set_enchantment(sheet, item, sort)
    elif _is_bare_spell(sheet, item):
        _resize(sheet, item)
    else:
        return False
    return True


def _set_role(sheet: Sheet, role: Role, *, held: bool) -> None:
    """One rank takes the place of another, and promotion gives back what an initiate has cast."""
    was_ordained = sheet.is_ordained
    replaced = _RANKS if held and role in _RANKS else (role,)
    sheet.roles = [each for each in sheet.roles if each not in replaced] + [role] * held
    if sheet.is_ordained and not was_ordained:
        regain_divine(sheet)


def _forget(sheet: Sheet, typed: str) -> bool:
    if spell := names.lookup(typed, {name: name for name in sheet.spells}):
        del sheet.spells[spell]
        sheet.divine_used.pop(spell, None)
        sheet.checks = [each for each in sheet.checks if each != spell]
    elif item := names.lookup(typed, {name: name for name in sheet.enchantments}):
        discard(sheet, item)
    else:
        return False
    return True


def add_spell(sheet: Sheet, name: str, spell: Spell) -> None:
    if spell.is_skill and name in sheet.skills | sheet.weapons:
        raise Refusal(f"The sheet has a skill or weapon called {name}. Remove it first with {code(f'no {name}')}.")
    sheet.spells[name] = spell
    reading.within_limit(sheet.spells, MAX_SPELLS, "spells")


def _set_spell(sheet: Sheet, item: Item, tradition: Any) -> None:
    name = names.lookup(item.name, {each: each for each in sheet.spells}) or plain_name(item.name, "spell")
    extras = {"spirit": (), "divine": ("one-use",)}.get(tradition, ("shelved",))
    given = details_of(item, (tradition, *extras), "used" if tradition == "divine" else None)
    if tradition in ("spirit", "divine"):
        level = 1 if item.value is None else reading.whole_number(item, 1, MAX_POINTS)
    else:
        level = reading.whole_number(item, 0, MAX_SKILL)
    if (used := given.get("used", 0)) > level:
        raise Refusal(f"{name} has {level} points, so {used} cannot have been used.")
    add_spell(
        sheet, name, Spell(tradition=tradition, level=level, one_use="one-use" in given, shelved="shelved" in given)
    )
    sheet.divine_used = {each: points for each, points in (sheet.divine_used | {name: used}).items() if points}


def _set_enchantment(sheet: Sheet, item: Item, kind: EnchantmentKind) -> None:
    name, flags = plain_name(item.name, kind), (kind, *_CONDITIONS)
    given = details_of(item, flags, "stored") if kind == "matrix" else details_of(item, (*flags, "shared"))
    size = reading.whole_number(item, 1, MAX_STORED)
    if (stored := given.get("stored", 0)) > size:
        raise Refusal(f"{name} holds {size} MP, so {stored} cannot be stored in it.")
    conditions = all_conditions(sort for written, sort in _CONDITIONS.items() if written in given)
    sheet.enchantments[name] = Enchantment(kind=kind, size=size, shared="shared" in given, conditions=conditions)
    set_stored(sheet, name, stored)
    reading.within_limit(sheet.enchantments, MAX_ENCHANTMENTS, "enchantments")


def _brackets(details: dict[str, object]) -> str:
    return f"({', '.join(text for text, applies in details.items() if applies)})"


def _spell_text(sheet: Sheet, name: str, *, current: bool) -> str:
    spell, used = sheet.spells[name], sheet.divine_used.get(name, 0)
    level = f"{spell.level}%" if spell.is_skill else spell.level
    details = {"one-use": spell.one_use, "shelved": spell.shelved, f"used {used}": current and used}
    return f"{name} {level} {_brackets({spell.tradition: True, **details})}"


def enchantment_text(sheet: Sheet, name: str, *, current: bool) -> str:
    made, stored = sheet.enchantments[name], sheet.stored_mp.get(name, 0)
    details = {"shared": made.shared, f"{made.conditions} conditions": made.conditions}
    return f"{name} {made.size} {_brackets({made.kind: True, **details, f'stored {stored}': current and stored})}"


def magic_block(sheet: Sheet, *, current: bool) -> list[str]:
    items = [*sheet.roles, *(_spell_text(sheet, name, current=current) for name in sheet.spells)]
    items += [enchantment_text(sheet, name, current=current) for name in sheet.enchantments]
    for name, field in _LISTS.items():
        if (listed := getattr(sheet, field)) and (current or field not in Sheet.not_copied):
            items.append(f"{name} ({', '.join(listed)})")
    return items + [f"vis {sheet.vis}"] * bool(current and sheet.vis)
