"""The rules that a build can break, and the ones that only deserve a warning."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, combinations
from math import ceil

from tablehand.refusal import Refusal
from tablehand.rules.tristat.combat.fighter import Special
from tablehand.rules.tristat.settings import TriStatSettings
from tablehand.rules.tristat.sheet import Sheet
from tablehand.rules.tristat.specials.bill import Bill, Entry, bill_for
from tablehand.rules.tristat.specials.effects import MATERIALS, materials_passed
from tablehand.rules.tristat.specials.reading import PURSES, options_of
from tablehand.rules.tristat.tables import BUILDS, COMBAT
from tablehand.text import code, listing, plural


def _option_faults(bill: Bill, entry: Entry) -> Iterator[str]:
    name, known = entry.feature.name, options_of(entry.feature, bill.special.way)
    options = {each: known[each] for each in entry.taken.options}
    for (first, one), (second, other) in combinations(options.items(), 2):
        if one.group and one.group == other.group:
            yield f"{name} can be {first} or {second}, but not both."
    for each, option in options.items():
        if option.with_option and option.with_option not in options:
            yield f"{name} ({each}) needs {option.with_option} as well."
        if option.needs and not bill.has(option.needs):
            yield f"{name} ({each}) needs {option.needs}."


def _word_faults(entry: Entry) -> Iterator[str]:
    name, words, given = entry.feature.name, entry.feature.words, entry.taken.words
    if words is None:
        return
    if words.needed and not given:
        yield f"{name} needs a tag in brackets, as in {code(f'{name} {entry.level:g} ({words.example})')}."
    if len(given) > words.most:
        yield f"{name} takes at most {plural(words.most, 'word')} in brackets."
    if words.materials and (slots := sum(MATERIALS[each] for each in materials_passed(entry.taken))) > entry.level:
        yield f"{name} needs level {slots} to pass through {listing(given)}."
    if words.level_bands and given and (level := 1 + bisect_left(words.level_bands, len(given))) != entry.level:
        yield f"{name} is level {level} when it is stopped by {plural(len(given), 'kind')} of defence."


def _feature_faults(bill: Bill, entry: Entry) -> Iterator[str]:
    feature = entry.feature
    if feature.needs and not any(map(bill.has, feature.needs)):
        yield f"{feature.name} needs {listing(feature.needs, 'or')}."
    for other in filter(bill.has, feature.excludes):
        yield f"{feature.name} cannot be combined with {other}."
    if feature.level_from == "depth" and entry.taken.level not in (0, entry.level):
        yield f"{feature.name} is level {entry.level:g} here, from its place in the chain. Leave its level out."
    if feature.within_damage:
        per_level = entry.working.figure(feature.within_damage) / entry.level
        if entry.level > (most := ceil(bill.potential / per_level)):
            yield f"{feature.name} cannot negate more damage than the attack does, which allows level {most}."


def _pair_faults(bill: Bill) -> Iterator[str]:
    for first, second in combinations((entry.feature for entry in bill.entries), 2):
        if first.name == second.name and not first.repeats:
            yield f"{first.name} is given twice. Keep one."
        elif (first.family == second.family and first.one_variant) or (first.link and second.link):
            yield f"An attack can have {first.name} or {second.name}, but not both."
    if len(bill.weapon.each("acv_to")) > 1:
        yield "ACV can add to only one kind of damage."


def _link_faults(bill: Bill, arsenal: Sequence[Special]) -> Iterator[str]:
    link = next((entry.feature for entry in bill.entries if entry.feature.link), None)
    if link is None or not bill.earlier:
        if link:
            yield f"{link.name} needs {code('follows:')}, the attack that it comes after."
        elif bill.earlier:
            yield f"To follow {bill.special.follows}, it needs Chained, Linked or Backup."
        return
    parent = bill.earlier[-1]
    if link.parent_needs and not parent.has(link.parent_needs):
        yield f"{link.name} can follow only an attack with {link.parent_needs}, which {parent.special.name} lacks."
    if link.sole_link and parent.link == link.link:
        yield f"A linked attack cannot be attached to another, and {parent.special.name} is linked."
    siblings = [each for each in arsenal if each.follows == bill.special.follows and each.name != bill.special.name]
    for sibling in siblings:
        if link.sole_link and any(taken.name == link.name for taken in sibling.features):
            yield f"A master attack has only one linked attack, and {parent.special.name} has {sibling.name}."
    opener = bill.earlier[0]
    if link.link == "chained" and bill.damage > (most := opener.damage + BUILDS.chain_increment * len(bill.earlier)):
        yield (
            f"A chained attack may outdo its opener by only {BUILDS.chain_increment} for each earlier link: "
            f"its damage can be {most} here, not {bill.damage}."
        )


def faults(bill: Bill, arsenal: Sequence[Special]) -> Iterator[str]:
    yield from _pair_faults(bill)
    yield from _link_faults(bill, arsenal)
    for entry in bill.entries:
        yield from _feature_faults(bill, entry)
        yield from _option_faults(bill, entry)
        yield from _word_faults(entry)
    for purse in PURSES:
        funds = sum(entry.working.figure(purse) for entry in bill.entries if entry.feature.purse == purse)
        if (spent := bill.spent_from(purse)) > funds:
            yield f"The abilities marked ({purse}) cost {spent}, and {purse.capitalize()} provides {funds}."
    if bill.damage < 0:
        unit, each = (
            ("level", BUILDS.damage_per_level) if bill.special.way == "slots" else ("point", BUILDS.damage_per_point)
        )
        more = plural(ceil(-bill.damage / each), f"more {unit}")
        yield f"Its damage would be −{-bill.damage}, and cannot be below 0. It needs {more}, or fewer abilities."


def excess_refund(bill: Bill) -> str | None:
    refunds = sum(entry.price for entry in bill.entries if entry.feature.side == "disability")
    return (
        f"Its disabilities give back {refunds}, more than its base damage of {bill.base}."
        if refunds > bill.base
        else None
    )


def missing_shields(bill: Bill, sheet: Sheet | None) -> str | None:
    if not (sheet and (dropped := bill.weapon["drops_shields"])):
        return None
    has = sheet.force_field // COMBAT.field_per_level
    return f"It drops {plural(dropped, 'level')} of force field, and {sheet.name} has {has}." if dropped > has else None


def warnings(bill: Bill, sheet: Sheet | None = None) -> list[str]:
    found = [excess_refund(bill), missing_shields(bill, sheet)]
    for feature in (entry.feature for entry in bill.entries):
        found += [f"{feature.name} and {other} sit oddly together." for other in filter(bill.has, feature.opposite)]
        found += [f"{feature.name} is meant for a {other} attack." for other in feature.suits if not bill.has(other)]
    return [each for each in found if each]


def _faults_of_a_new_build(bill: Bill) -> Iterator[str]:
    """Release 1.0.0 let these through, so an attack that is saved already is not held to them."""
    weapon, entries = bill.weapon, {entry.feature.family: entry for entry in bill.entries}
    if (low := entries.get("Low Penetration")) and low.taken.level not in (0, low.level) and low.feature.level_from:
        yield f"Low Penetration is level {low.level:g} here, from the attack's damage. Leave its level out."
    if weapon["two_handed_damage"] and (small := entries.get("Smaller Weapon")) and small.level > 1:
        yield "Optional Two-Handed cannot be combined with Smaller Weapon above level 1, which counts as Concealable."
    banned = [
        name for name, has in (("Incapacitating", bill.has("Incapacitating")), ("Quake", weapon["engulfs"])) if has
    ]
    if banned and weapon["no_healing"]:
        others = sum(map(bill.has, ("Burning", "Tangle", "Sensory Blinding", "Vampiric", "Unique Ability")))
        has_a_use = bill.potential or weapon["no_healing_drains"] or weapon["no_healing_break"] or others
        if entries["No Healing"].taken.options.get("other", 0) > others or not has_a_use:
            yield f"No Healing cannot be used on {listing(banned, 'or')}, and has nothing else here to act on."


def require_legal(
    arsenal: Sequence[Special],
    changed: Sequence[Special],
    settings: TriStatSettings,
    sheet: Sheet | None = None,
    *,
    restoring: bool = False,
) -> None:
    """Check the attacks that changed, and those that follow them."""
    for special in sorted(arsenal, key=lambda each: each not in changed):
        bill = bill_for(special, arsenal, settings)
        if not any(each.special in changed for each in (bill, *bill.earlier)):
            continue
        is_new = special in changed and not restoring
        if fault := next(chain(faults(bill, arsenal), _faults_of_a_new_build(bill) if is_new else ()), None):
            raise Refusal(fault if [special] == list(changed) else f"{special.name}: {fault}")
        if settings.strict_builds and is_new and (excess := excess_refund(bill) or missing_shields(bill, sheet)):
            raise Refusal(f"{excess} This table's {code('strict_builds')} forbids that.")
