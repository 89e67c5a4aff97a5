"""Reads a sheet as people paste it: what is understood, what is only kept, and what needs an answer."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from string import capwords
from textwrap import wrap
from typing import Any

from tablehand import names
from tablehand.engine.context import Context
from tablehand.engine.sheets import apply_items, blank_sheet, built_from, layout_at, reads_its_own_sheets, stat_block
from tablehand.engine.system import system_of
from tablehand.refusal import Refusal
from tablehand.rules.character import Character
from tablehand.rules.descriptions import LONGEST_NOTE
from tablehand.rules.drafts import NOTE, Doubt, Draft, as_note
from tablehand.rules.items import ItemRefusal
from tablehand.rules.layout import Faults, Layout
from tablehand.text import shorten
from tablehand_cogs.shared.characters.rolled import with_dice_set_apart
from tablehand_grammar.pasted_sheet import BIOGRAPHY, Unread, parse_what_can_be, tidy
from tablehand_grammar.reading import ReadError
from tablehand_grammar.stat_block import Item, parse_items, refuse_too_long
from tablehand_grammar.stat_block_layout import shielded_lines

_MOST_TITLES = 3


_LONGEST_TITLE = 200


_LABELLED = re.compile(r'(?:^|(?<=[,;])) *"?(name|system)"? *[:=,;] *([^,;]+)', re.IGNORECASE)


_TITLE_WORDS = re.compile(r"(?:'s)?\W*\b(?:character sheet|stat ?block|character|sheet|stats)\b\W*", re.IGNORECASE)


def require_own_game(context: Context, game: str) -> None:
    system = system_of(context)
    if names.key(game) not in (names.key(system.name), names.key(system.title)):
        raise Refusal(f"That sheet is for {shorten(game, 40)}, and this table plays {system.title}.")


def _is_title(context: Context, line: str) -> bool:
    """A title is short, with no numbers and nothing that a sheet would take."""
    if len(line) > _LONGEST_TITLE or re.search(r"[0-9+]", line):
        return False
    try:
        items = parse_items(line)
    except ReadError:
        return True
    return not any(item.removed or _fits(context, item) for item in items)


def _fits(context: Context, item: Item) -> bool:
    try:
        apply_items(context, blank_sheet(context), [item])
    except Refusal:
        return False
    return True


_OUR_EXPORT = re.compile(r"(?i)\W*name: .*\n+system: ")
_PROSE = re.compile(r"\b(?:a|an|the|at|in|to|is|was|has|had|his|her|their|with|from|for)\b")
_TOTAL = re.compile(r"(?:grand |sub ?)?total(?: (?:points|pts|cost|spent))?|(?:points? )?(?:total|spent)")
_SECTION_WORDS = {"attributes": "attribute", "powers": "attribute", "defects": "defect"}
_MOST_TRIES = 6


@dataclass
class Pasted:
    name: str | None
    items: list[Item]
    """With its notes."""
    remarks: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    """Each has its text, which is among the notes."""
    is_blank: bool = False
    is_export: bool = False


def _take_names(context: Context, lines: list[str], name: str | None) -> tuple[str | None, list[str]]:
    """Take out `Name:`, `System:` and any title. A title that is not the name is reported, in case it was a slip."""
    labels: dict[str, str] = {}
    for number, line in enumerate(lines):
        for label, written in _LABELLED.findall(line):
            value = re.sub(r'^"([^"]+)"$', r"\1", written.strip())
            if labels.setdefault(label.lower(), value) != value:
                raise Refusal(f"Line {number + 1}: that is a second {label.lower()}. Give one character at a time.")
        lines[number] = _LABELLED.sub("", line)
    require_own_game(context, labels.get("system", system_of(context).name))
    called = {names.key(each) for each in (name, labels.get("name")) if each}
    titles = []
    for number in [number for number, line in enumerate(lines) if line.strip(" ,;")][:-1][:_MOST_TITLES]:
        if names.key(lines[number].strip(" ,;")) not in called:
            if not _is_title(context, lines[number]):
                break
            titles.append(lines[number].strip(" ,;"))
        lines[number] = ""
    named = labels.get("name") or (_TITLE_WORDS.sub("", titles[0]).partition(",")[0] if titles else None)
    remarks = [f"Read as a title, not as stats: {shorten(title, 80)}" for title in titles]
    return named, remarks


def _as_far_as_it_goes(context: Context, items: Sequence[Item]) -> Character:
    sheet = blank_sheet(context)
    with suppress(Refusal):
        apply_items(context, sheet, items)
    return sheet


def _name_on_the_stat_line(layout: Layout[Any], items: list[Item]) -> str | None:
    """`HILL CAPTAIN STR 15 CON 13 SIZ 12`. It takes the name off the first item."""
    if len(items) < 3 or items[0].name in layout.reserved or any(each.line != items[0].line for each in items[1:3]):
        return None
    name, _, stat = items[0].name.rpartition(" ")
    if not (name and all(each in layout.reserved for each in (stat, items[1].name, items[2].name))):
        return None
    items[0] = replace(items[0], name=stat)
    return capwords(name.rstrip("."))


def _under_its_heading(layout: Layout[Any], blank: Character, item: Item, section: str) -> Item:
    """A name that the game has no use for is a skill, unless it is a total, a biography or under another heading."""
    item = replace(item, section=section)
    if item.removed or not layout.field_for(blank, item)[0].takes_the_rest or item.name.startswith("skill "):
        return item
    if (BIOGRAPHY.fullmatch(item.name) or _TOTAL.fullmatch(item.name)) and item.value:
        return replace(as_note(replace(item, name=f"{item.name}:")), line=item.line)
    word = _SECTION_WORDS.get(section)
    is_levelled = item.details or (item.value or "").isdecimal()
    return replace(item, name=f"{word} {item.name}") if word and is_levelled else item


def _slip(draft: Draft[Any], layout: Layout[Any], blank: Character, item: Item) -> Sequence[Item]:
    """`mnid 4` is one letter from a stat, and might still be a skill."""
    if (
        not item.value
        or _fits_layout(draft, layout, blank, item)
        or not (close := names.near_miss(item.name, layout.reserved))
    ):
        return [item]
    meant = {close.capitalize(): [replace(item, name=close)], "A skill": [replace(item, name=f"skill {item.name}")]}
    return draft.choose(f"{item}: is that {close}?", {NOTE: [as_note(item)], **meant})


def _fits_layout(draft: Draft[Any], layout: Layout[Any], blank: Character, item: Item) -> bool:
    return not layout.field_for(blank, item)[0].takes_the_rest or draft.build([item]) != blank


def _is_a_sentence(line: str) -> bool:
    """Such as "Bo ran away at 16.", which under Defects would be one of level 16."""
    return bool(re.fullmatch(r"[^():,;]*[.!?]", line) and len(line.split()) > 4 and _PROSE.search(line))


def _as_typed(part: str, line: str) -> str:
    """Part of a line with its capitals back, or with no part the whole line."""
    found = re.search(re.escape(part), line, re.IGNORECASE)
    return (found[0] if found else part) or line


def _notes(texts: Iterable[tuple[int, str]]) -> list[Item]:
    return [Item("note", part, quoted=True, line=0) for _, text in sorted(texts) for part in wrap(text, LONGEST_NOTE)]


def _set_aside(items: list[Item], faults: Sequence[ItemRefusal]) -> tuple[list[Item], list[Unread]]:
    """A line with as many faults as sound items is prose, and is kept whole."""
    unread = []
    for line in dict.fromkeys(fault.line for fault in faults):
        own, there = [fault for fault in faults if fault.line == line], [item for item in items if item.line == line]
        named = [(item, fault) for fault in own for item in there if fault.item and fault.item.name == item.name]
        if len(named) < len(own) or 2 * len(named) >= len(there):
            unread.append(Unread(line, " ".join(map(str, own))))
            items = [item for item in items if item.line != line]
        else:
            unread += [Unread(line, str(fault), str(item)) for item, fault in named]
            items = [item for item in items if all(item is not other for other, _ in named)]
    return items, unread


def _is_our_export(context: Context, text: str) -> bool:
    """A file that the bot wrote means just what it says."""
    if not (found := _OUR_EXPORT.match(text)):
        return False
    try:
        items = text[found.end() :].partition("\n")[2].split("\n")
        return set(filter(None, items)) <= set(stat_block(context, built_from(context, items), current=True))
    except (Refusal, ReadError):
        return False


def read_pasted(
    context: Context, text: str, name: str | None, answers: Mapping[str, str] | None = None, *, strict: bool = False
) -> Pasted:
    """With `strict`, what cannot be read is refused, with all its faults, and not kept as a note."""
    refuse_too_long(text)
    system, layout, blank = system_of(context), layout_at(context), blank_sheet(context)
    if _is_our_export(context, text) or reads_its_own_sheets(system):
        named, remarks = _take_names(context, lines := shielded_lines(text), name)
        items = parse_items("\n".join(lines))
        return Pasted(named, items, remarks, is_blank=not (items or named), is_export=True)
    for own in (each for each, counter in context.rulebook.counters.items() if counter.own_max):
        text = re.sub(rf"(?i)\b{re.escape(own)}\b[ :=]*([0-9]+) ?/ ?([0-9]+)", rf"max {own} \2, {own} \1", text)
    tidied = tidy(text, lambda word: word.lower() in layout.reserved)
    named, remarks = _take_names(context, lines := shielded_lines("\n".join(tidied.lines)), name)
    items, unread = parse_what_can_be(lines)
    on_the_line = None if named or name else _name_on_the_stat_line(layout, items)
    is_blank = not (items or named)
    items = [_under_its_heading(layout, blank, item, tidied.sections.get(item.line, "")) for item in items]
    draft = Draft(with_dice_set_apart(context, items), partial(_as_far_as_it_goes, context), answers or {})
    system.read_paste(draft)
    if not strict:
        draft.rewrite(partial(_slip, draft, layout, blank))
    prose = {
        item.line
        for item in draft.items
        if _PROSE.search(item.name)
        and not item.section
        and not strict
        and layout.field_for(blank, item)[0].takes_the_rest
    }
    prose |= {item.line for item in draft.items if not strict and _is_a_sentence(tidied.typed.get(item.line, ""))}
    items, unread = (
        [item for item in draft.items if item.line not in prose],
        [*unread, *(Unread(line, "") for line in prose)],
    )
    for _ in range(_MOST_TRIES):
        try:
            apply_items(context, blank_sheet(context), items)
        except Faults as faults:
            if strict or not all(fault.line for fault in faults.faults):
                raise _all_faults(text, unread if strict else [], faults.faults) from None
            items, more = _set_aside(items, faults.faults)
            unread += more
        else:
            break
    if strict and unread:
        raise _all_faults(text, unread, [])
    whole = {each.line for each in unread if not each.text}
    unread = sorted(
        each._replace(text=_as_typed(each.text, tidied.typed[each.line]))
        for each in unread
        if not each.text or each.line not in whole
    )
    kept = [*tidied.notes.items(), *((each.line, each.text) for each in unread)]
    called = named or on_the_line or tidied.title or None
    return Pasted(
        called,
        [*items, *_notes(kept)],
        remarks,
        draft.doubts,
        draft.checked,
        unread,
        is_blank or (not items and not named),
    )


def _all_faults(text: str, unread: Sequence[Unread], faults: Sequence[ItemRefusal]) -> Faults:
    every = [*(ItemRefusal(each.why, each.line) for each in unread), *faults]
    return Faults(sorted(every, key=lambda fault: fault.line), numbered="\n" in text.strip())
