"""Stat blocks, both ways: the items that every sheet has are handled here, and the rest by the system."""

from collections.abc import Sequence
from dataclasses import replace

from tablehand import names
from tablehand.engine.context import Context
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.character import SHARED_ITEMS, Character
from tablehand_grammar.stat_block import Item, parse_items

MAX_DR = 99


def apply_items(context: Context, character: Character, items: Sequence[Item]) -> list[str]:
    """Merge items into a sheet, and return the system's remarks. In a longer block, a refusal names its line."""
    try:
        reading.refuse_repeats(items)
        shared = {name: item for item in items if (name := reading.recognise(item, SHARED_ITEMS))}
        remarks = context.system.apply(
            context, character, [item for item in items if not reading.recognise(item, SHARED_ITEMS)]
        )
        _apply_shared(character, shared)
    except reading.ItemRefusal as refusal:
        raise Refusal(f"Line {refusal.line}: {refusal}" if items[-1].line > 1 else str(refusal)) from None
    return remarks


def _apply_shared(character: Character, items: dict[str, Item]) -> None:
    if item := items.get("auto defend"):
        character.auto_defend = reading.flag(item)
    if item := items.get("dr"):
        character.dr = 0 if item.removed else reading.whole_number(reading.without_details(item), 0, MAX_DR)
    if item := items.get("dr left"):
        left = 0 if item.removed else reading.whole_number(reading.without_details(item), 0, character.dr)
        character.dr_spent = character.dr - left


def stat_block(context: Context, character: Character, *, current: bool) -> list[str]:
    """The items that would rebuild a sheet. Values that change in play come only with `current`."""
    items = context.system.stat_block(context, character, current=current)
    if character.dr:
        items.append(f"dr {character.dr}")
    if current and character.dr_left < character.dr:
        items.append(f"dr left {character.dr_left}")
    return [*items, *["auto defend"] * character.auto_defend]


def edits(context: Context, character: Character, edited: str) -> list[Item]:
    """The items that turn a sheet's stat block into an edited one. What was left alone is not applied again."""
    old, new = parse_items("\n".join(stat_block(context, character, current=False))), parse_items(edited)
    old_texts, kept = set(map(str, old)), {names.key(item.name.removeprefix("skill ")) for item in new}
    dropped = [item for item in old if names.key(item.name.removeprefix("skill ")) not in kept]
    changed = [item for item in new if str(item) not in old_texts]
    return [*(replace(item, value=None, details=(), removed=True, line=1) for item in dropped), *changed]
