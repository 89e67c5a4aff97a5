"""The stat block items about magic: `heal 2 (spirit)`, `crystal 9 (matrix, stored 4)`, `shaman`."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.fields import Block, SheetField, Switches, Words
from tablehand.rules.runequest.magic import limits
from tablehand.rules.runequest.magic.caster import MAX_STORED, Conditions, Enchantment, EnchantmentKind
from tablehand.rules.runequest.magic.casting import regain_divine
from tablehand.rules.runequest.magic.enchantments import MAX_ENCHANTMENTS, all_conditions, discard, set_stored
from tablehand.rules.runequest.magic.limits import add_spell
from tablehand.rules.runequest.magic.spells import MAX_POINTS, TRADITIONS, Spell, lore_of, title
from tablehand.rules.runequest.magic.weapon_spells import weapon_kind
from tablehand.rules.runequest.sheet import MAX_SKILL, Sheet
from tablehand.rules.runequest.tables import MAGIC
from tablehand.text import code, listing
from tablehand_grammar.stat_block import Item

_ENCHANTMENTS: tuple[EnchantmentKind, ...] = get_args(EnchantmentKind)
_CONDITIONS = {f"{each} conditions": each for each in get_args(Conditions)}
_RANKS = ("initiate", "acolyte", "lord", "priest")
_OLDER_NAMES = {"battle": "spirit", "rune": "divine"}
_NOT_ONLY_SPELLS = ("strength", "shield", "repair")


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
    return name in MAGIC.other_spells or (lore.is_known and not lore.family and name not in _NOT_ONLY_SPELLS)


def _brackets(details: dict[str, object]) -> str:
    return f"({', '.join(text for text, applies in details.items() if applies)})"


def _removed(sheet: Sheet, item: Item, held: Iterable[str]) -> str | None:
    """What `no shield` takes away. With nothing in brackets, a skill or weapon of that name comes first."""
    is_meant = _sort(item) or item.name not in sheet.skills | sheet.weapons
    return names.lookup(item.name, {name: name for name in held}) if is_meant else None


class Roles(Switches):
    """One rank takes the place of another, and promotion gives back what an initiate has cast."""

    def read(self, block: Block[Sheet], name: str, item: Item) -> None:
        sheet, was_ordained = block.sheet, block.sheet.is_ordained
        if reading.flag(item) and name in _RANKS:
            sheet.roles = [each for each in sheet.roles if each not in _RANKS]
        super().read(block, name, item)
        if sheet.is_ordained and not was_ordained:
            regain_divine(sheet)

    def values(self, sheet: Sheet) -> dict[str, Any]:
        return {"free int": limits.free_int(sheet), "maintained": limits.maintenance_used(sheet.maintained)}

    def card(self, sheet: Sheet) -> list[str]:
        upkeep = f"Maintaining {limits.maintenance_used(sheet.maintained)}/{limits.maintenance_limit(sheet)}"
        free = [f"Free INT {limits.free_int(sheet)}"] * bool(sheet.spells)
        return [*map(str.capitalize, sheet.roles), *free, *[upkeep] * bool(sheet.maintained)]


class SpellList(Words):
    """Names that may have several words, so they go in brackets: `cult spells (heal, spirit screen)`."""

    def claims(self, sheet: Sheet, item: Item) -> bool:
        return names.key(item.name) == names.key(self.name)

    def read(self, block: Block[Sheet], name: str, item: Item) -> None:
        if not item.removed and (item.value or not item.details):
            raise Refusal(f"List them in brackets, as in {code(f'{self.name} (heal, glamour)')}.")
        super().read(block, name, item)


class Spells(SheetField[Sheet]):
    keeps = ("spells",)

    def claims(self, sheet: Sheet, item: Item) -> bool:
        """`heal 2`, with no brackets, is a spell and not a skill of 2%."""
        if item.removed:
            return bool(_removed(sheet, item, sheet.spells))
        if item.details or item.name in (*_NOT_ONLY_SPELLS, *sheet.all_skills, *sheet.weapons):
            return _sort(item) in TRADITIONS
        return item.name in sheet.spells or is_only_a_spell(item.name)

    def read(self, block: Block[Sheet], name: str, item: Item) -> None:
        sheet = block.sheet
        if not (item.removed or item.details):
            _resize(sheet, item)
        elif not item.removed:
            _set_spell(sheet, item, _sort(item))
        elif spell := _removed(sheet, item, sheet.spells):
            del sheet.spells[spell]
            sheet.divine_used.pop(spell, None)
            sheet.checks = [each for each in sheet.checks if each != spell]

    def write(self, block: Block[Sheet]) -> list[str]:
        return [_spell_text(block.sheet, name, current=block.current) for name in block.sheet.spells]

    def values(self, sheet: Sheet) -> dict[str, Any]:
        return {name: sheet.points_left(name) for name in sheet.spells if name not in sheet.all_skills}

    def card(self, sheet: Sheet) -> list[str]:
        lists: dict[str, list[str]] = {tradition.capitalize(): [] for tradition in TRADITIONS}
        for name, spell in sheet.spells.items():
            left = f"{sheet.points_left(name)}/" * (name in sheet.divine_used)
            remark = " (shelved)" if spell.shelved else " (one-use)" if spell.one_use else ""
            lists[spell.tradition.capitalize()].append(
                f"{title(name)} {left}{spell.level}{'%' * spell.is_skill}{remark}"
            )
        lists["On weapons"] = [
            f"{effect.name} {effect.amount} ({weapon})"
            for weapon in sheet.weapons
            for effect in sheet.effects_of(weapon_kind(weapon))
            if not effect.secret
        ]
        return ["\n".join(f"{heading}: {', '.join(listed)}" for heading, listed in lists.items() if listed)]


def _resize(sheet: Sheet, item: Item) -> None:
    if (spell := sheet.spells.get(item.name)) is None:
        ways = f"{code(f'{item.name} 2 (spirit)')}, {code(f'{item.name} 2 (divine)')}"
        raise Refusal(f"Say what magic it is: {ways} or {code(f'{item.name} 40% (sorcery)')}.")
    sheet.spells[item.name] = spell.model_copy(update={"level": reading.whole_number(item, 1, MAX_POINTS)})
    if sheet.divine_used.get(item.name, 0) > (level := sheet.spells[item.name].level):
        sheet.divine_used[item.name] = level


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


def _spell_text(sheet: Sheet, name: str, *, current: bool) -> str:
    spell, used = sheet.spells[name], sheet.divine_used.get(name, 0)
    level = f"{spell.level}%" if spell.is_skill else spell.level
    details = {"one-use": spell.one_use, "shelved": spell.shelved, f"used {used}": current and used}
    return f"{name} {level} {_brackets({spell.tradition: True, **details})}"


class Enchantments(SheetField[Sheet]):
    keeps = ("enchantments",)

    def claims(self, sheet: Sheet, item: Item) -> bool:
        return bool(_removed(sheet, item, sheet.enchantments)) if item.removed else _sort(item) in _ENCHANTMENTS

    def read(self, block: Block[Sheet], name: str, item: Item) -> None:
        if item.removed:
            discard(block.sheet, _removed(block.sheet, item, block.sheet.enchantments) or name)
        else:
            _set_enchantment(block.sheet, item, _sort(item))

    def write(self, block: Block[Sheet]) -> list[str]:
        return [_enchantment_text(block.sheet, name, current=block.current) for name in block.sheet.enchantments]

    def values(self, sheet: Sheet) -> dict[str, Any]:
        return {"stored mp": sum(sheet.stored_mp.values())}

    def card(self, sheet: Sheet) -> list[str]:
        return [_enchantment_text(sheet, name, current=True) for name in sheet.enchantments]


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


def _enchantment_text(sheet: Sheet, name: str, *, current: bool) -> str:
    made, stored = sheet.enchantments[name], sheet.stored_mp.get(name, 0)
    details = {"shared": made.shared, f"{made.conditions} conditions": made.conditions}
    return f"{name} {made.size} {_brackets({made.kind: True, **details, f'stored {stored}': current and stored})}"
