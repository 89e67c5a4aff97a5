"""The stat block items about a body: its shape, and each location's armour and wounds."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules import items as reading
from tablehand.rules.runequest.body import BODIES, LOCATION_DIE, WHOLE_BODY, Location, Part
from tablehand.rules.runequest.sheet import Maiming, Sheet
from tablehand.rules.runequest.weapons import Customizing
from tablehand.text import code, listing
from tablehand_grammar.stat_block import Item

MAX_POINTS = 9_999

_LOCATION_EXAMPLE = "location tail (1-4, missile 1-2, hp 1/4, limb)"
_RANGE = re.compile(r"(melee|missile)? ?(\d{1,2})(?: ?- ?(\d{1,2}))?")
_SHARE = re.compile(r"(?:hp |share )?([1-9]\d{0,2}) ?(?:/ ?([1-9]\d{0,2})|%)")
_LAYERS = {"armor": "armor", "armour": "armor", "padding": "padding"}
_LAYERS |= dict.fromkeys(("customizing", "customising"), "customizing")


def is_shape(item: Item) -> bool:
    return item.name == "body" or item.name.startswith("location ") or names.lookup(item.name, BODIES) is not None


def _location(item: Item) -> Location:
    fields: dict[str, Any] = {}
    for text in (each.lower() for each in item.details):
        if found := _RANGE.fullmatch(text):
            fields[found[1] or "melee"] = int(found[2]), int(found[3] or found[2])
        elif found := _SHARE.fullmatch(text):
            fields["share"] = int(found[1]), int(found[2] or 100)
        elif text in get_args(Part):
            fields["part"] = text
    if item.value or len(fields) < len(item.details) or not {"melee", "share"} <= fields.keys():
        raise Refusal(f"Give a d20 range, a share of total HP, and limb, trunk or head: {code(_LOCATION_EXAMPLE)}.")
    if not all(1 <= face <= LOCATION_DIE for use in ("melee", "missile") for face in fields.get(use, ())):
        raise Refusal(f"The ranges of {item.name} must lie between 1 and {LOCATION_DIE}.")
    return Location(**{"missile": fields["melee"]} | fields)


def _require_whole_die(locations: dict[str, Location]) -> None:
    for missile in (False, True):
        for face in range(1, LOCATION_DIE + 1):
            hit = [name for name, location in locations.items() if location.covers(face, missile=missile)]
            if len(hit) != 1:
                roll = f"A {'missile' if missile else 'melee'} roll of {face} hits {listing(hit) or 'nothing'}"
                raise Refusal(f"{roll}. The locations must cover 1 to {LOCATION_DIE}, each number once.")
    reading.within_limit(locations, LOCATION_DIE, "locations")


def set_shape(sheet: Sheet, items: Sequence[Item]) -> None:
    """Change the body. Wounds to locations that it no longer has stay on as lost total hit points."""
    for item in items:
        with reading.reading(item):
            name = item.name.removeprefix("location ")
            if name == item.name:
                typed = " ".join(reading.words(item)) if name == "body" else name
                shape: Any = "humanoid" if item.removed else names.spelling(typed, BODIES, "body")
                sheet.body, sheet.own_locations = shape, {}
            elif item.removed:
                del sheet.own_locations[names.spelling(name, sheet.own_locations, "location of its own")]
            else:
                sheet.own_locations[name] = _location(item)
    _require_whole_die(sheet.locations)
    places = {*sheet.locations, WHOLE_BODY}
    sheet.general_damage += sum(points for place, points in sheet.wounds.items() if place not in places)
    for field in ("armor", "customizing", "wounds", "maimed"):
        setattr(sheet, field, {place: value for place, value in getattr(sheet, field).items() if place in places})
    sheet.padding = [place for place in sheet.padding if place in places]
    sheet.impaled = [place for place in sheet.impaled if place in places]


def places_named(sheet: Sheet, typed: str) -> list[str]:
    """One location, or all of a sort: "arms" is both."""
    if names.lookup(typed, sheet.locations) is None:
        sort = typed.lower().removesuffix("s")
        if several := [name for name in sheet.locations if name.endswith(f" {sort}")]:
            return several
    return [names.spelling(typed, sheet.locations, "hit location")]


def is_layer(item: Item) -> bool:
    return item.name.split()[-1] in _LAYERS and not item.name.startswith(("skill ", "location "))


def set_layer(sheet: Sheet, item: Item) -> None:
    """`armor 4`, `head armor 6`, `padding`, `legs padding`, `chest customizing: iron`."""
    where, _, word = item.name.rpartition(" ")
    layer = _LAYERS[word]
    for place in places_named(sheet, where) if where else [WHOLE_BODY]:
        if layer == "padding":
            sheet.padding = [each for each in sheet.padding if each != place] + [place] * reading.flag(item)
        elif item.removed:
            getattr(sheet, layer).pop(place, None)
        elif layer == "armor":
            sheet.armor[place] = reading.whole_number(reading.without_details(item), 0, MAX_POINTS)
        else:
            sorts = {sort: sort for sort in get_args(Customizing)}
            sheet.customizing[place] = names.pick(" ".join(reading.words(item)) or "normal", sorts, "customizing")


def wounded_place(sheet: Sheet, item: Item) -> str | None:
    """The location whose current hit points an item gives, as `head 2` or `head hp 2`."""
    return names.lookup(item.name.removesuffix(" hp"), {name: name for name in sheet.locations})


def set_wound(sheet: Sheet, place: str, item: Item) -> None:
    """`left arm -5 (severed)`, `chest 1 (impaled)`."""
    most, marks = sheet.max_hp_in(place), {each.lower() for each in item.details}
    if not marks <= {*get_args(Maiming), "impaled"}:
        raise Refusal(f"In brackets, {place} can be severed, crushed or impaled.")
    wound = 0 if item.removed else most - reading.whole_number(item, -MAX_POINTS, most)
    sheet.wounds = {each: points for each, points in (sheet.wounds | {place: wound}).items() if points}
    sheet.impaled = [each for each in sheet.impaled if each != place] + [place] * ("impaled" in marks)
    sheet.maimed.pop(place, None)
    if maiming := next((each for each in get_args(Maiming) if each in marks), None):
        sheet.maimed[place] = maiming


def marks_on(sheet: Sheet, place: str) -> list[str]:
    return [*([sheet.maimed[place]] if place in sheet.maimed else []), *["impaled"] * (place in sheet.impaled)]


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"[^\W\d_]+( [^\W\d_]+)*", name) else f'"{name}"'


def body_block(sheet: Sheet) -> list[str]:
    def layer(place: str, word: str) -> str:
        return word if place == WHOLE_BODY else _quoted(f"{place} {word}")

    items = [f"body: {sheet.body}"] * (sheet.body != "humanoid")
    for name, each in sheet.own_locations.items():
        details = "{}-{}, missile {}-{}, hp {}/{}".format(*each.melee, *each.missile, *each.share)
        items.append(f"{_quoted(f'location {name}')} ({details}, {each.part})")
    items += [f"{layer(place, 'armor')} {points}" for place, points in sheet.armor.items()]
    items += [layer(place, "padding") for place in sheet.padding]
    return items + [f"{layer(place, 'customizing')}: {sort}" for place, sort in sheet.customizing.items()]


def wound_block(sheet: Sheet) -> list[str]:
    items = []
    for place in dict.fromkeys([*sheet.wounds, *sheet.impaled, *sheet.maimed]):
        marks = marks_on(sheet, place)
        items.append(f"{_quoted(f'{place} hp')} {sheet.hp_in(place)}" + f" ({', '.join(marks)})" * bool(marks))
    return items
