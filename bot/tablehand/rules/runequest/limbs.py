"""A character's locations: which limbs still work, what they can wield, and the armour fitted to them."""

from tablehand import names
from tablehand.refusal import Refusal
from tablehand.rules.runequest.body import WHOLE_BODY
from tablehand.rules.runequest.conditions import is_entangled
from tablehand.rules.runequest.sheet import Sheet
from tablehand.rules.runequest.tables import Customizing
from tablehand.rules.runequest.weapons import grip_of, is_a
from tablehand.text import code


def impairment(sheet: Sheet, limb: str) -> str | None:
    """Why a limb is useless, in a word."""
    if limb in sheet.maimed:
        return sheet.maimed[limb]
    if sheet.hp_in(limb) <= 0:
        return "disabled"
    return "entangled" if is_entangled(sheet, limb) else None


def useless_leg(sheet: Sheet) -> str | None:
    return next((limb for limb in sheet.locations if is_a(limb, "leg") and impairment(sheet, limb)), None)


def weapon_and_off_arm(sheet: Sheet) -> tuple[str, str]:
    return ("left arm", "right arm") if sheet.left_handed != sheet.switched_hands else ("right arm", "left arm")


def arms_for(sheet: Sheet, weapon: str) -> list[str]:
    """The arms that hold a weapon or shield. A body with no such arm has some other way to use it."""
    main, off = weapon_and_off_arm(sheet)
    holding = {"one-handed": [main], "off-hand": [off], "two-handed": [main, off], "natural": []}
    return [arm for arm in holding[grip_of(weapon, sheet.weapons[weapon])] if arm in sheet.locations]


def useless_arm(sheet: Sheet, weapon: str) -> str | None:
    """The arm that keeps a weapon or shield from being used."""
    return next((arm for arm in arms_for(sheet, weapon) if impairment(sheet, arm)), None)


def switching_frees(sheet: Sheet, weapon: str) -> bool:
    """Whether a weapon in a useless arm would serve in the other."""
    others = [arm for arm in weapon_and_off_arm(sheet) if arm not in arms_for(sheet, weapon)]
    return any(arm in sheet.locations and not impairment(sheet, arm) for arm in others)


def places_named(sheet: Sheet, typed: str) -> list[str]:
    """One location, or all of a sort: "arms" is both."""
    if names.lookup(typed, sheet.locations) is None:
        sort = typed.lower().removesuffix("s")
        if several := [name for name in sheet.locations if name.endswith(f" {sort}")]:
            return several
    return [names.spelling(typed, sheet.locations, "hit location")]


def customize(sheet: Sheet, sort: Customizing, typed: str | None) -> list[str]:
    """Fit the armour on the locations named, or all over, and return those that have any."""
    places = places_named(sheet, typed) if typed else list(sheet.locations)
    if not (armored := [place for place in places if sheet.worn_armor(place)]):
        advice = f"Add it to the sheet first, as {code('armor 4')}."
        raise Refusal(f"{sheet.name} has no armour there to customize. {advice}")
    sheet.customizing = sheet.customizing | dict.fromkeys(armored, sort) if typed else {WHOLE_BODY: sort}
    return armored
